//! How to play: the controls, with the device in hand first, then the rules.

use yew::prelude::*;

use crate::engine::input::bindings::Bindings;
use crate::engine::input::{self, Device};
use crate::engine::title::Title;
use crate::i18n::{T, t};
use crate::ui::keycaps::keycap;
use crate::ui::{self, stage};

const SHORTCUTS: [(T, &str); 3] =
    [(T::Help, "F1"), (T::ShowStats, "Ctrl/⌘ P"), (T::DeveloperPanel, "Ctrl/⌘ D")];

pub fn help(title: &Title) -> Html {
    let row = |label, keys: Vec<Html>| {
        ui::group("row", [ui::text("label", t(label)), ui::group("keys", keys)])
    };
    let bindings = Bindings::load(title);
    let keycaps = |action| bindings.controls(action).iter().map(|it| keycap(it)).collect();
    let mut keys: Vec<_> = title.actions.iter().map(|it| row(it.label, keycaps(it.id))).collect();
    keys.extend(SHORTCUTS.map(|(label, chord)| row(label, vec![keycap(chord)])));

    let mut sections = vec![
        ui::section(T::KeysAndGamepad, keys),
        ui::section(T::TouchAndMouse, stage::lessons(title, Device::Touch)),
        ui::section(title.label, title.guide.iter().map(|&it| ui::text("row", t(it))).collect()),
    ];
    if input::device() == Device::Touch {
        sections.swap(0, 1);
    }
    html! { <div class="sections" tabindex="0" data-scrolls="" data-autofocus="">{ sections }</div> }
}
