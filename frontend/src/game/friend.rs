//! A result screen's part in challenges between friends.

use engine::challenges;
use engine::driver::DriverHandle;
use platform::i18n::T;
use platform::json;
use ui::{on, text};
use yew::prelude::*;

/// What the friend got, if this game was their challenge.
pub fn theirs(driver: &DriverHandle) -> Option<(T, String)> {
    let theirs = challenges::answered_by(&driver.run()?)?;
    let label = json::to_rust(json::get(&theirs, "label")).map(T);
    label.zip(json::get(&theirs, "figure").as_string())
}

pub fn comparison((own_label, own): &(T, String), (label, figure): &(T, String)) -> Html {
    text("best", challenges::compare((*own_label, own), (*label, figure)))
}

pub fn challenge_button(
    driver: &'static DriverHandle,
    (label, figure): (T, String),
    is_reply: bool,
) -> Html {
    let send = on(move || driver.run().map(|run| challenges::send(&run, label, &figure)));
    challenges::button(is_reply, send)
}
