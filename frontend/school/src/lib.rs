//! The pages of teachers (`/teach`) and pupils (`/class`, `/card`), the projector's (`/present`), and worksheets (`/print`).

mod app;
mod present;
mod print;
mod pupil;
mod tab;
mod teach;
mod widgets;
mod words;

use platform::{appearance, settings};
use yew::prelude::*;

/// Shows these pages.
pub fn start() {
    ui::start::start(&["lang", "school/lang"], async |_| {
        settings::watch(appearance::apply);
        Ok(html! { <app::App /> }.into())
    });
}
