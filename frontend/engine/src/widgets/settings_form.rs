//! The settings form, on its own page or over a game.

use platform::i18n::T;
use platform::refresh::use_refresh;
use platform::settings::{self, Group};
use ui::{Button, group, on, section, setting_row};
use yew::prelude::*;

use super::controls::controls;
use crate::game_info::GameInfo;
use crate::input::Devices;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub devices: &'static Devices,
    /// The games whose settings and controls it offers.
    pub games: Vec<&'static GameInfo>,
}

#[component]
pub fn SettingsForm(&Props { devices, ref games }: &Props) -> Html {
    use_refresh();
    use_effect_with((), move |()| move || devices.rebind(None));
    let open = use_state(|| T::General);

    let tabs = games.iter().filter(|it| !it.settings.is_empty()).map(|it| it.label);
    let labels = [T::General].into_iter().chain(tabs).chain([T::Controls]);
    let tabs = labels.map(|label| {
        let (is_pressed, open) = (Some(*open == label), open.clone());
        let choose = on(move || {
            devices.rebind(None);
            open.set(label);
        });
        Button { is_pressed, ..Button::new("option", "", label) }.on(choose)
    });
    let sections: Vec<_> = match games.iter().find(|info| info.label == *open) {
        Some(info) => info.settings.iter().map(form).collect(),
        None if *open == T::Controls => games.iter().map(|info| controls(devices, info)).collect(),
        None => settings::GENERAL.iter().map(form).collect(),
    };
    html! { <>{ group("options tabs", tabs) }<div class="sections" key={open.0}>{ sections }</div></> }
}

fn form(group: &Group) -> Html {
    section(group.label, group.settings.iter().copied().map(setting_row::row).collect())
}
