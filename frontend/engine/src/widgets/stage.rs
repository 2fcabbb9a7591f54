//! Parts that a game's screen can include.

use platform::i18n::{T, t};
use platform::settings::Setting;
use ui::{Button, group, icon, text};
use yew::prelude::*;

use super::keycaps::keycap;
use crate::driver::DriverHandle;
use crate::game_info::{GameInfo, Lesson};
use crate::input::bindings::is_gamepad;
use crate::input::{Device, Devices};
use crate::request::Request;

/// What a game's screen is given, in solo play or in a match.
#[derive(Clone)]
pub struct ScreenParts {
    pub devices: &'static Devices,
    pub pause: Html,
    /// A match goes on, so there that button opens a menu.
    pub can_pause: bool,
    /// The controls for the device in hand, during the first moments of a first game.
    pub lesson: Html,
    pub is_teaching: bool,
}

impl ScreenParts {
    /// `lesson` is the device whose controls are being taught.
    pub fn new(
        info: &GameInfo,
        devices: &'static Devices,
        pause: Html,
        lesson: Option<Device>,
    ) -> Self {
        let lesson = lesson.map(|device| group("lesson", lessons(info, devices, device)));
        Self {
            devices,
            pause: group("pause", [pause]),
            can_pause: false,
            is_teaching: lesson.is_some(),
            lesson: lesson.unwrap_or_default(),
        }
    }

    pub fn solo(driver: &'static DriverHandle) -> Self {
        let pause = Button::new("round", "pause", T::Pause).on(driver.on_click(Request::Pause));
        Self {
            can_pause: true,
            ..Self::new(driver.info, driver.devices, pause, driver.view().lesson)
        }
    }
}

/// A figure under its name, for a [`Readout`](crate::hud::Readout) to fill.
pub fn stat(name: &'static str, label: T) -> Html {
    html! { <div class={format!("stat {name}")}><dt>{ t(label) }</dt><dd /></div> }
}

/// An on-screen button that holds an action down for as long as it is touched.
pub fn action_button(info: &GameInfo, id: &'static str) -> Html {
    let label = info.actions.iter().find(|action| action.id == id).map(|action| t(action.label));
    html! { <button class="button" data-action={id} tabindex="-1">{ icon(id) }<span>{ label }</span></button> }
}

/// A row for each of a game's lessons.
pub fn lessons(info: &GameInfo, devices: &Devices, device: Device) -> Vec<Html> {
    let bindings = info.action_set().bindings();
    let first_control = |action: &&str| {
        let mut controls = bindings.controls(action).iter();
        controls
            .find(|it| is_gamepad(it) == (device == Device::Gamepad))
            .map(|it| keycap(devices, it))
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
    info.lessons.iter().filter(applies).map(row).collect()
}
