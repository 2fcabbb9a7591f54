//! The form for remapping a game's keys and buttons.

use platform::i18n::{T, fill, t};
use ui::{Button, group, icon, on, section, text};
use yew::prelude::*;

use super::keycaps::{self, keycap};
use crate::game_info::GameInfo;
use crate::input::Devices;
use crate::input::bindings::{Action, Bindings};

pub fn controls(devices: &'static Devices, info: &'static GameInfo) -> Html {
    let bindings = info.action_set().bindings();
    let mut rows = vec![text("row hint", t(T::ControlsHint))];
    rows.extend(info.actions.iter().map(|action| row(devices, info, &bindings, action)));
    let reset = on(|| {
        info.action_set().reset();
        devices.bindings_changed();
    });
    rows.push(group("row", [Button::new("", "restart", T::ResetControls).on(reset)]));
    section(info.label, rows)
}

fn row(
    devices: &'static Devices,
    info: &'static GameInfo,
    bindings: &Bindings,
    action: &'static Action,
) -> Html {
    let (mut chips, mut warnings) = (Vec::new(), Vec::new());
    for control in bindings.controls(action.id) {
        let name = keycaps::name(devices, control);
        let rival = bindings.actions(control).find(|other| other.id != action.id);
        warnings.extend(
            rival.map(|rival| text("conflict", fill(T::Conflict, &[&name, &t(rival.label)]))),
        );

        let (class, unwanted) =
            (if rival.is_some() { "chip clash" } else { "chip" }, control.clone());
        let onclick = on(move || {
            info.action_set().set_bound(action.id, &unwanted, false);
            devices.bindings_changed();
        });
        let label = fill(T::RemoveControl, &[&name]);
        chips.push(html! { <button {class} {onclick} aria-label={label}>{ keycap(devices, control) }{ icon("close") }</button> });
    }
    let add = if devices.rebinding() == Some(action.id) {
        Button::new("waiting", "", T::PressAControl).on(on(|| devices.rebind(None)))
    } else {
        Button::new("round", "plus", T::AddControl)
            .on(on(|| devices.rebind(Some((info.action_set(), action.id)))))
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
