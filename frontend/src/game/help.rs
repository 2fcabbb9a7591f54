//! How to play: the controls, with the device in hand first, then the rules.

use engine::driver::DriverHandle;
use engine::input::Device;
use engine::widgets::keycaps::keycap;
use engine::widgets::stage;
use platform::i18n::{T, t};
use yew::prelude::*;

const SHORTCUTS: [(T, &str); 3] =
    [(T::Help, "F1"), (T::ShowStats, "Ctrl/⌘ P"), (T::DeveloperPanel, "Ctrl/⌘ D")];

pub fn help(driver: &DriverHandle) -> Html {
    let (info, devices) = (driver.info, driver.devices);
    let row = |label, keys: Vec<Html>| {
        ui::group("row", [ui::text("label", t(label)), ui::group("keys", keys)])
    };
    let bindings = info.action_set().bindings();
    let keycaps = |action| bindings.controls(action).iter().map(|it| keycap(devices, it)).collect();
    let mut keys: Vec<_> = info.actions.iter().map(|it| row(it.label, keycaps(it.id))).collect();
    keys.extend(SHORTCUTS.map(|(label, chord)| row(label, vec![keycap(devices, chord)])));

    let mut sections = vec![
        ui::section(T::KeysAndGamepad, keys),
        ui::section(T::TouchAndMouse, stage::lessons(info, devices, Device::Touch)),
        ui::section(info.label, info.guide.iter().map(|&it| ui::text("row", t(it))).collect()),
    ];
    if devices.in_hand() == Device::Touch {
        sections.swap(0, 1);
    }
    html! { <div class="sections" tabindex="0" data-scrolls="" data-autofocus="">{ sections }</div> }
}
