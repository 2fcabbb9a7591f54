//! The settings form, on its own page or over a game.

use yew::prelude::*;

use super::controls::controls;
use super::{Button, group, on, section, setting_row};
use crate::engine::input::rebind;
use crate::engine::options;
use crate::engine::refresh::use_refresh;
use crate::engine::settings::Group;
use crate::engine::title::Title;
use crate::i18n::T;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The games whose settings and controls it offers.
    pub titles: Vec<&'static Title>,
}

#[component]
pub fn SettingsForm(Props { titles }: &Props) -> Html {
    use_refresh();
    use_effect_with((), |()| || rebind::wait_for(None));
    let open = use_state(|| T::General);

    let games = titles.iter().filter(|it| !it.settings.is_empty()).map(|it| it.label);
    let labels = [T::General].into_iter().chain(games).chain([T::Controls]);
    let tabs = labels.map(|label| {
        let (is_pressed, open) = (Some(*open == label), open.clone());
        let choose = on(move || {
            rebind::wait_for(None);
            open.set(label);
        });
        Button { is_pressed, ..Button::new("option", "", label) }.on(choose)
    });
    let sections: Vec<_> = match titles.iter().find(|title| title.label == *open) {
        Some(title) => title.settings.iter().map(form).collect(),
        None if *open == T::Controls => titles.iter().copied().map(controls).collect(),
        None => options::GROUPS.iter().map(form).collect(),
    };
    html! { <>{ group("options tabs", tabs) }<div class="sections" key={open.0}>{ sections }</div></> }
}

fn form(group: &Group) -> Html {
    section(group.label, group.settings.iter().copied().map(setting_row::row).collect())
}
