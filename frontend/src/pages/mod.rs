//! The arcade's pages, one for each route.

pub mod account;
mod home;
mod homework;
pub mod scores;

use engine::input::Devices;
use engine::widgets::settings_form::SettingsForm;
use platform::i18n::T;
use ui::page::{home_button, page};
use yew::prelude::*;

pub use home::home;

pub fn settings(devices: &'static Devices) -> Html {
    let form = html! { <SettingsForm {devices} games={games::ALL.to_vec()} /> };
    page("settings", vec![ui::bar(home_button(), T::Settings, Html::default()), form])
}
