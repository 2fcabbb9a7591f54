//! A stored match, with its boards side by side.

use live::Playback;
use platform::i18n::{T, WordStrings, t};
use platform::refresh::{refresh, use_refresh};
use shared::api::FinishedMatch;
use ui::page::game_name;
use ui::{Button, group, on, status, text};
use yew::prelude::*;

use super::context::Rooms;
use super::{arena, names};
use crate::transport::Transport;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rooms: &'static Rooms,
    pub finished: FinishedMatch,
    pub close: ui::Click,
}

#[component]
pub fn Replay(&Props { rooms, ref finished, ref close }: &Props) -> Html {
    use_refresh();
    let (client, stored) = (rooms.client, finished.clone());
    use_effect_with(finished.id.clone(), move |_| {
        client.watch(&stored);
        || rooms.close()
    });
    let change = move |change: &dyn Fn(&mut Playback)| {
        client.with_playback(change);
        refresh();
    };
    let transport = client.with_playback(|it| {
        let is_playing = it.is_playing;
        Transport {
            is_playing,
            seconds: it.seconds(),
            speed_in_halves: it.speed_in_halves(),
            toggle: on(move || change(&|it| it.set_playing(!is_playing))),
            seek: Callback::from(move |second| change(&|it| it.seek(second))),
            change_speed: on(move || change(&Playback::change_speed)),
        }
    });
    let Some((view, transport)) = client.arena().zip(transport) else { return status::waiting() };
    let winner = finished
        .players
        .first()
        .map(|it| text("blurb", format!("1. {}", names::player(it)).into()));
    let about =
        group("names", [text("name", t(game_name(finished.game)))].into_iter().chain(winner));
    arena::screen(
        rooms,
        view,
        Vec::new(),
        transport
            .html(vec![Button::new("round", "back", T::Results).back().on(close.clone()), about]),
    )
}
