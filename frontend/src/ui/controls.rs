//! The form for remapping a game's keys and buttons.

use yew::prelude::*;

use super::keycaps::{self, keycap};
use super::{Button, group, icon, on, section, text};
use crate::engine::input::bindings::{Action, Bindings};
use crate::engine::input::rebind;
use crate::engine::title::Title;
use crate::i18n::{T, fill, t};

pub fn controls(title: &'static Title) -> Html {
    let bindings = Bindings::load(title);
    let mut rows = vec![text("row hint", t(T::ControlsHint))];
    rows.extend(title.actions.iter().map(|action| row(title, &bindings, action)));
    rows.push(group(
        "row",
        [Button::new("", "restart", T::ResetControls).on(on(|| rebind::reset(title)))],
    ));
    section(title.label, rows)
}

fn row(title: &'static Title, bindings: &Bindings, action: &'static Action) -> Html {
    let (mut chips, mut warnings) = (Vec::new(), Vec::new());
    for control in bindings.controls(action.id) {
        let name = keycaps::name(control);
        let rival = bindings.actions(control).find(|other| other.id != action.id);
        warnings.extend(
            rival.map(|rival| text("conflict", fill(T::Conflict, &[&name, &t(rival.label)]))),
        );

        let (class, unwanted) =
            (if rival.is_some() { "chip clash" } else { "chip" }, control.clone());
        let onclick = on(move || rebind::unbind(title, action.id, &unwanted));
        let label = fill(T::RemoveControl, &[&name]);
        chips.push(html! { <button {class} {onclick} aria-label={label}>{ keycap(control) }{ icon("close") }</button> });
    }
    let add = if rebind::waiting() == Some(action.id) {
        Button::new("waiting", "", T::PressAControl).on(on(|| rebind::wait_for(None)))
    } else {
        Button::new("round", "plus", T::AddControl)
            .on(on(|| rebind::wait_for(Some((title, action.id)))))
    };
    html! {
        <div class="row binding" role="group" aria-label={t(action.label)}>
            { text("label", t(action.label)) }
            { group("chips", chips) }
            { add }
            { group("conflicts", warnings) }
        </div>
    }
}
