//! The pages of teachers (`/teach`) and pupils (`/class`, `/card`), the projector's (`/present`), worksheets (`/print`) and `/send`.

mod app;
mod home_link;
mod list_picture;
mod present;
mod print;
mod pupil;
mod send;
mod teach;
mod widgets;
mod words;

use platform::{appearance, settings};
use yew::prelude::*;

/// Shows these pages.
pub fn start() {
    ui::start::start(&["lang", "homes/lang", "messages/lang", "school/lang"], async |_| {
        settings::watch(appearance::apply);
        Ok(html! { <app::App /> }.into())
    });
}
