//! A result screen's part in challenges between friends.

use engine::challenges;
use engine::driver::DriverHandle;
use platform::i18n::T;
use platform::json;
use ui::{on, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// What the friend got, if this game was their challenge.
fn theirs(driver: &DriverHandle) -> Option<(T, String)> {
    let (theirs, run) = (challenges::received().read_object(), driver.run().unwrap_or_default());
    let facts = |run: &JsValue| {
        json::text(&json::object(&["game", "seed", "config"].map(|it| (it, json::get(run, it)))))
    };
    let label =
        json::to_rust(json::get(&theirs, "label")).map(T).filter(|_| facts(&theirs) == facts(&run));
    label.zip(json::get(&theirs, "figure").as_string())
}

pub fn their_result(driver: &DriverHandle, (own_label, own): &(T, String)) -> Html {
    let Some((label, figure)) = theirs(driver) else { return Html::default() };
    text("best", challenges::compare((*own_label, own), (label, &figure)))
}

pub fn challenge_button(driver: &'static DriverHandle, (label, figure): (T, String)) -> Html {
    let send = on(move || driver.run().map(|run| challenges::send(&run, label, &figure)));
    challenges::button(theirs(driver).is_some(), send)
}
