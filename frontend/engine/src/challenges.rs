//! How a game's page and the pages of `/share` and `/challenge` hand a challenge to each other.
//!
//! A challenge is a run without its inputs, and what the sender got, as their result showed it: a `figure`, and the
//! number of the string that is its `label`.

use std::cmp::Ordering;

use platform::i18n::{T, fill, t};
use platform::route::ShareRoute;
use platform::storage::Slot;
use platform::{json, nav};
use ui::{Button, Click};
use wasm_bindgen::JsValue;
use yew::{AttrValue, Html};

/// In a game's address, it starts the challenge that was received.
pub const FRAGMENT: &str = "challenge";

pub fn is_in_address() -> bool {
    nav::fragment().is_some_and(|it| it == FRAGMENT)
}

/// The game that the player has just finished, and wants to send.
pub fn to_send() -> Slot {
    Slot::new("challenge.out", 1)
}

/// The challenge that the player has taken up.
pub fn received() -> Slot {
    Slot::new("challenge.in", 1)
}

/// `is_reply` says that the game was a friend's challenge.
pub fn button(is_reply: bool, send: Click) -> Html {
    let label = if is_reply { T::SendMineBack } else { T::ChallengeAFriend };
    Button::new("to-friend", "versus", label).on(send)
}

/// Goes to the page that makes a link of this run.
pub fn send(run: &JsValue, label: T, figure: &str) {
    json::set(run, "inputs", &JsValue::UNDEFINED);
    json::set(run, "figure", &figure.into());
    json::set(run, "label", &label.0.into());
    to_send().write(run);
    nav::load(ShareRoute::Share.as_ref());
}

/// The challenge that was received, if this run is the same game.
pub fn answered_by(run: &JsValue) -> Option<JsValue> {
    let facts = |run: &JsValue| {
        json::text(&json::object(&["game", "seed", "config"].map(|it| (it, json::get(run, it)))))
    };
    received().read().filter(|it| facts(it) == facts(run))
}

/// Says what the friend got, and who has won.
pub fn compare(own: (T, &str), theirs @ (label, figure): (T, &str)) -> AttrValue {
    fill(T::FriendGot, &[&t(label), figure, &t(verdict(own, theirs))])
}

pub fn verdict((own_label, own): (T, &str), (label, figure): (T, &str)) -> T {
    // Figures of one kind are written alike, so the longer is the larger.
    let order = (own.len(), own).cmp(&(figure.len(), figure));
    match if label == T::Time { order.reverse() } else { order } {
        // A time is for finishing, and lines are for a Sprint that was not finished.
        _ if label != own_label && (label == T::Lines || own_label == T::WavesCleared) => {
            T::YouBeatThem
        }
        _ if label != own_label => T::TheyWon,
        Ordering::Greater => T::YouBeatThem,
        Ordering::Equal => T::YouTied,
        Ordering::Less => T::TheyWon,
    }
}
