//! A result screen's part in challenges between friends.

use engine::challenges;
use engine::driver::DriverHandle;
use platform::i18n::{T, fill, t};
use platform::route::ShareRoute;
use platform::{json, nav};
use ui::{Button, on, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// What the friend got, if this game was their challenge.
pub fn their_result(driver: &DriverHandle) -> Html {
    let (theirs, own) = (challenges::received().read_object(), driver.run().unwrap_or_default());
    let facts = |run: &JsValue| {
        ["game", "seed", "config"].map(|it| json::text(&json::object(&[(it, json::get(run, it))])))
    };
    let figure = json::get(&theirs, "figure").as_string().filter(|_| facts(&theirs) == facts(&own));
    let label = json::to_rust(json::get(&theirs, "label")).map(T).map(t).unwrap_or_default();
    figure.map(|it| text("best", fill(T::FriendGot, &[&label, &it]))).unwrap_or_default()
}

pub fn challenge_button(driver: &'static DriverHandle, (label, figure): (T, String)) -> Html {
    let send = move || {
        let run = driver.run()?;
        json::set(&run, "inputs", &JsValue::UNDEFINED);
        json::set(&run, "figure", &figure.as_str().into());
        json::set(&run, "label", &label.0.into());
        challenges::to_send().write(&run);
        nav::load(ShareRoute::Share.as_ref());
        Some(())
    };
    Button::new("", "versus", T::ChallengeAFriend).on(on(send))
}
