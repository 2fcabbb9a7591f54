//! A result screen's part in challenges between friends.

use std::cmp::Ordering;

use engine::challenges;
use engine::driver::DriverHandle;
use platform::i18n::{T, fill, t};
use platform::route::ShareRoute;
use platform::{json, nav};
use ui::{Button, on, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// What the friend got, if this game was their challenge.
pub fn their_result(driver: &DriverHandle, (own_label, own): &(T, String)) -> Html {
    let (theirs, run) = (challenges::received().read_object(), driver.run().unwrap_or_default());
    let facts = |run: &JsValue| {
        json::text(&json::object(&["game", "seed", "config"].map(|it| (it, json::get(run, it)))))
    };
    let label =
        json::to_rust(json::get(&theirs, "label")).map(T).filter(|_| facts(&theirs) == facts(&run));
    let Some((label, figure)) = label.zip(json::get(&theirs, "figure").as_string()) else {
        return Html::default();
    };
    // Figures of one kind are written alike, so the longer is the larger.
    let order = (own.len(), own).cmp(&(figure.len(), &figure));
    let verdict = match if label == T::Time { order.reverse() } else { order } {
        // A time is for finishing, and lines are for a Sprint that was not finished.
        _ if label != *own_label => {
            if label == T::Lines || *own_label == T::WavesCleared {
                T::YouBeatThem
            } else {
                T::TheyWon
            }
        }
        Ordering::Greater => T::YouBeatThem,
        Ordering::Equal => T::YouTied,
        Ordering::Less => T::TheyWon,
    };
    text("best", fill(T::FriendGot, &[&t(label), &figure, &t(verdict)]))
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
    Button::new("to-friend", "versus", T::ChallengeAFriend).on(on(send))
}
