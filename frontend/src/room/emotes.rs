//! The few things that players can say to each other.

use live::RoomState;
use platform::dom;
use platform::i18n::{RoomStrings, T, t};
use shared::live::protocol::{Emote, FromPlayer};
use ui::rows::span;
use ui::{Button, group, icon, on};
use yew::prelude::*;

use super::context::Rooms;
use super::names;

/// In the order of [`Emote`].
const EMOTES: [(Emote, &str, T); 5] = [
    (Emote::Hello, "people", T::EmoteHello),
    (Emote::WellPlayed, "trophy", T::EmoteWellPlayed),
    (Emote::Wow, "star", T::EmoteWow),
    (Emote::Oops, "bomb", T::EmoteOops),
    (Emote::Again, "restart", T::EmoteAgain),
];

pub fn buttons(rooms: &'static Rooms) -> Html {
    let button = |(emote, icon, label)| {
        Button::new("", icon, label).on(on(move || rooms.client.send(&FromPlayer::Emote { emote })))
    };
    group("emotes", EMOTES.map(button))
}

/// What has just been said. Each fades by itself.
pub fn bubbles(state: &RoomState) -> Html {
    let bubble = |&(seat, emote, at): &(u32, Emote, f64)| {
        let ((_, picture, words), name) =
            (EMOTES[emote as usize], names::player(state.player(seat)?));
        Some(
            html! { <p key={format!("{seat} {}", at as u32)}>{ icon(picture) }{ span("name", name) }{ t(words) }</p> },
        )
    };
    html! { <div class="bubbles" role="log">{ for state.emotes(dom::now()).filter_map(bubble) }</div> }
}
