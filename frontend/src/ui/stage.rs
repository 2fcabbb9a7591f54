//! Parts that a game's screen can include.

use yew::prelude::*;

use super::keycaps::keycap;
use super::{Button, group, icon, on, text};
use crate::engine::driver::{self, Driver};
use crate::engine::input::Device;
use crate::engine::input::bindings::{Bindings, is_gamepad};
use crate::engine::settings::Setting;
use crate::engine::title::{Lesson, Title};
use crate::i18n::{T, t};

pub fn pause_button() -> Html {
    group(
        "pause",
        [Button::new("round", "pause", T::Pause).on(on(|| driver::with(Driver::interrupt)))],
    )
}

/// A figure under its name, for a [`Readout`](crate::engine::hud::Readout) to fill.
pub fn stat(name: &'static str, label: T) -> Html {
    html! { <div class={format!("stat {name}")}><dt>{ t(label) }</dt><dd /></div> }
}

/// An on-screen button that holds an action down for as long as it is touched.
pub fn action_button(title: &Title, id: &'static str) -> Html {
    let label = title.actions.iter().find(|action| action.id == id).map(|action| t(action.label));
    html! { <button class="button" data-action={id} tabindex="-1">{ icon(id) }<span>{ label }</span></button> }
}

/// The controls for the device in hand, during the first moments of a first game.
pub fn lesson(title: &Title) -> Html {
    driver::view().lesson.map(|device| group("lesson", lessons(title, device))).unwrap_or_default()
}

/// A row for each of a game's lessons.
pub fn lessons(title: &Title, device: Device) -> Vec<Html> {
    let bindings = Bindings::load(title);
    let first_control = |action: &&str| {
        let mut controls = bindings.controls(action).iter();
        controls.find(|it| is_gamepad(it) == (device == Device::Gamepad)).map(|it| keycap(it))
    };
    let row = |lesson: &Lesson| {
        let how = match device {
            _ if device == Device::Touch || lesson.actions.is_empty() => {
                vec![text("", t(lesson.gesture)), icon(lesson.icon)]
            }
            _ => {
                let click = (lesson.has_click && device == Device::Keyboard)
                    .then(|| text("", t(T::ClickOr)));
                click.into_iter().chain(lesson.actions.iter().filter_map(first_control)).collect()
            }
        };
        group("row", [text("label", t(lesson.label)), group("keys", how)])
    };
    let applies = |it: &&Lesson| device != Device::Touch || it.needs.is_none_or(Setting::is_on);
    title.lessons.iter().filter(applies).map(row).collect()
}
