//! Past matches: their list, and one with its answers or its replay.

use api::remote::use_remote;
use js_sys::Date;
use live::guest;
use platform::format::count;
use platform::i18n::{self, RoomStrings, T, WordStrings, fill, t};
use platform::route::RoomRoute;
use platform::url::encode;
use platform::{json, nav};
use shared::api::{FinishedMatch, MatchDetail, RoomGame, RoomPlayer, team_scores};
use shared::live::protocol::{Recap, RoundView};
use ui::collection::collection;
use ui::page::game_name;
use ui::rows::{item, lines, span};
use ui::{Button, follow, group, on, status, text};
use wordhunter::rooms::{answers, hardest};
use yew::prelude::*;

use super::context::Rooms;
use super::entrance::{back_button, subpage};
use super::replay::Replay;
use super::{address, names, podium, requests, standings};

pub fn page(rooms: &'static Rooms) -> Html {
    match nav::query("id") {
        Some(id) => html! { <Report {rooms} {id} /> },
        None => subpage(
            T::PastMatches,
            vec![
                collection(guest::path("matches"), T::NoMatches, row),
                text("meaning", t(T::MatchesKept)),
            ],
        ),
    }
}

fn title(finished: &FinishedMatch) -> AttrValue {
    match (finished.game, t(game_name(finished.game))) {
        (_, name) if finished.list.is_empty() => name,
        (RoomGame::Words, _) => finished.list.clone().into(),
        (_, name) => format!("{name} · {}", finished.list).into(),
    }
}

fn about(finished: &FinishedMatch) -> String {
    let style = json::object(&[("dateStyle", "medium".into()), ("timeStyle", "short".into())]);
    let date = String::from(
        Date::new(&(finished.ended_at as f64).into()).to_locale_string(i18n::language(), &style),
    );
    let [round, players] =
        [(T::RoundNumber, finished.round), (T::PlayerCount, finished.players.len() as u32)]
            .map(|(text, it)| fill(text, &[&count(it)]));
    format!("{date} · {round} · {players}")
}

fn row(finished: FinishedMatch) -> Html {
    let own = finished
        .players
        .iter()
        .find(|it| Some(it.seat) == finished.seat)
        .and_then(RoomPlayer::place);
    let place = own.map(|it| span("tag", fill(T::Place, &[&count(it)]))).unwrap_or_default();
    let content =
        vec![lines([span("name", title(&finished)), span("meaning", about(&finished))]), place];
    item(content, follow(&address::finished_match(&finished.id)), None)
}

#[derive(PartialEq, Properties)]
struct Props {
    rooms: &'static Rooms,
    id: String,
}

#[component]
fn Report(&Props { rooms, ref id }: &Props) -> Html {
    let (answer, is_watching) = (
        use_remote(guest::path(&format!("matches/{}", encode(id)))).get::<FinishedMatch>(),
        use_state(|| true),
    );
    let show = |it: bool| {
        let is_watching = is_watching.setter();
        on(move || is_watching.set(it))
    };
    if let Some(Ok(finished)) = answer.clone().filter(|_| *is_watching)
        && finished.detail.as_ref().is_some_and(|it| it.setup.is_some())
    {
        return html! { <Replay {rooms} {finished} close={show(false)} /> };
    }
    let content = status::loaded(answer, |finished| {
        let detail = finished.detail.clone().unwrap_or_default();
        let round = RoundView {
            game: finished.game,
            size: detail.words.len() as u32,
            over: true,
            teams: team_scores(&finished.players),
            ..RoundView::default()
        };
        let players = Vec::from_iter(
            finished.players.iter().map(|it| RoomPlayer { online: true, ..it.clone() }),
        );
        let actions = [
            detail.setup.as_ref().map(|_| Button::new("primary", "play", T::Replay).on(show(true))),
            finished.hosted.then(|| requests::download(id, T::DownloadRound, false)),
            finished.hosted.then(|| requests::download(id, T::DownloadAllRounds, true)),
        ];
        let heading = html! { <div class="room-about"><h2>{ title(&finished) }</h2>{ text("blurb", about(&finished).into()) }</div> };
        let parts = [
            group(
                "card padded",
                [
                    heading,
                    podium::podium(&players, &round),
                    group("actions", actions.into_iter().flatten()),
                ],
            ),
            group("card stage-floor", [standings::table(&players, finished.seat, &round, None)]),
            if finished.hosted {
                hardest(&recap(&detail), T::MostMissed, 0..usize::MAX)
            } else {
                Html::default()
            },
            everyones_answers(&finished, &detail),
        ];
        group("stack", parts)
    });
    let back = back_button().to(RoomRoute::Matches);
    ui::page::page("", vec![ui::bar(back, T::Results, Html::default()), content])
}

/// How each word fared.
fn recap(detail: &MatchDetail) -> Vec<Recap> {
    let word = |(index, card): (u32, &_)| {
        let answers = detail.plays.iter().flat_map(|it| &it.answers).filter(|it| it.word == index);
        let misses = answers.clone().filter(|it| !it.correct).count() as u32;
        Recap { card: Clone::clone(card), answers: answers.count() as u32, misses, typed: None }
    };
    (0..).zip(&detail.words).map(word).collect()
}

fn everyones_answers(finished: &FinishedMatch, detail: &MatchDetail) -> Html {
    let of_player = |player: &RoomPlayer| {
        let play =
            detail.plays.iter().find(|it| it.seat == player.seat && !it.answers.is_empty())?;
        Some(html! {
            <details class="card seat-answers" open={finished.seat == Some(player.seat)}>
                <summary>{ fill(T::AnswersOf, &[&names::player(player)]) }</summary>
                { answers(&detail.words, &play.answers) }
            </details>
        })
    };
    group("stack", finished.players.iter().filter_map(of_player))
}
