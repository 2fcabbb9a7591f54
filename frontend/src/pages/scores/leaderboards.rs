//! Every leaderboard. The address says which, so that one can be shared.

use api::remote::{use_polling, use_remote};
use api::use_api;
use engine::game_info::GameInfo;
use platform::format::count;
use platform::i18n::{T, fill, t};
use platform::nav;
use platform::route::{RoomRoute, Route};
use platform::url::with_query;
use shared::accounts::Role;
use shared::api::{DAILY, Dailies, Placing, RoomGame};
use ui::account::avatar_of;
use ui::collection::paged;
use ui::page::{home_button, page};
use ui::rows::{names, removal, span};
use ui::search::select;
use ui::{Button, follow, group, icon, on};
use yew::prelude::*;

use crate::boards::{boards, figure, profile_address, replay_address};

const REFRESH_MS: u32 = 10_000;
/// A row further down than this is pinned as well.
const ROWS_IN_VIEW: u32 = 3;
const YESTERDAY: &str = "yesterday";

fn show(game: &str, mode: &str, period: &str) {
    nav::replace(&with_query(
        Route::Leaderboards.as_ref(),
        &[("game", game), ("mode", mode), ("period", period)],
    ));
}

fn tab(label: T, is_open: bool, choose: impl Fn() + 'static) -> Html {
    Button { is_pressed: Some(is_open), ..Button::new("option", "", label) }.on(on(choose))
}

#[component]
pub fn Leaderboards() -> Html {
    use_polling(REFRESH_MS);
    let asked = |name| nav::query(name).unwrap_or_default();
    let info = games::named(&asked("game")).unwrap_or(games::ALL[0]);
    let modes = boards(info);
    let mode = modes.iter().find(|it| it.0 == asked("mode")).unwrap_or(&modes[0]).0.clone();
    let periods: &[_] = match mode == DAILY {
        true => &[("today", T::Today), (YESTERDAY, T::Yesterday)],
        false => &[("all", T::AllTime), ("week", T::ThisWeek), ("today", T::Today)],
    };
    let period = periods.iter().find(|it| it.0 == asked("period")).unwrap_or(&periods[0]).0;
    let dailies = use_remote(if mode == DAILY { "dailies" } else { "" }.into()).ok::<Dailies>();
    let day = dailies.map(|it| it.yesterday).unwrap_or_default();
    let which =
        [("mode", &*mode), if period == YESTERDAY { ("day", &*day) } else { ("period", period) }];

    let (me, path) = (use_api().user(), format!("leaderboards/{}", info.name));
    let mine = use_remote(
        me.as_ref().map(|_| with_query(&format!("{path}/me"), &which)).unwrap_or_default(),
    );
    let table = Table {
        info,
        mode: mode.clone(),
        is_admin: me.as_ref().is_some_and(|it| it.role == Role::Admin),
        me: me.map(|it| it.username),
    };
    let mine = mine.ok::<Placing>().filter(|it| it.rank > ROWS_IN_VIEW).map(|it| html! { <ol class="card items board mine" aria-label={t(T::MyRank)}>{ table.row(&it) }</ol> });
    let rows = paged(with_query(&path, &which), T::NoScores, move |rows: Vec<Placing>, _| {
        html! { <ol class="card items board" aria-label={t(T::Leaderboard)}>{ for rows.iter().map(|it| table.row(it)) }</ol> }
    });

    let games = games::ALL.map(|it| tab(it.label, it == info, move || show(it.name, "", period)));
    let periods = periods.iter().map(|&(name, label)| {
        let mode = mode.clone();
        tab(label, name == period, move || show(info.name, &mode, name))
    });
    let choice = select(T::Mode, &mode, modes, move |mode: String| show(info.name, &mode, period));
    let is_rated = info.name.parse().is_ok_and(RoomGame::is_rated);
    let ratings = is_rated
        .then(|| Button::new("", "versus", T::Ratings).to(RoomRoute::Ratings.of_game(info.name)));
    let content = vec![
        ui::bar(
            home_button(),
            T::Leaderboards,
            Button::new("round", "play", T::Play).to(info.name),
        ),
        group("options tabs", games),
        html! { <div class="which" key={info.name}>{ choice }{ group("options tabs", periods) }</div> },
        html! { <div key={format!("{path} {mode} {period}")}>{ rows }</div> },
        ratings.unwrap_or_default(),
        mine.unwrap_or_default(),
    ];
    page("scores", content.into_iter().map(|it| group("part", [it])).collect())
}

struct Table {
    info: &'static GameInfo,
    mode: String,
    me: Option<String>,
    is_admin: bool,
}

impl Table {
    fn row(
        &self,
        &Placing { rank, ref username, ref nickname, score, ticks, run }: &Placing,
    ) -> Html {
        let (profile, figure) =
            (profile_address(username), figure(self.info, &self.mode, score, ticks));
        let remove = self.is_admin.then(|| {
            removal(fill(T::RemoveRunQuestion, &[nickname, &figure]), format!("runs/{run}"))
        });
        html! {
            <li key={run} aria-current={(self.me.as_ref() == Some(username)).then_some("true")} data-rank={count(rank)}>
                { span("rank", count(rank)) }
                <a class="item who" onclick={follow(&profile)} href={profile.clone()}>{ avatar_of(username, nickname) }{ names(username, nickname) }</a>
                <a class="item watch" href={replay_address(self.info.name, run)} title={t(T::Replay)}><b>{ figure }</b>{ icon("play") }{ span("unseen", t(T::Replay)) }</a>
                { remove }
            </li>
        }
    }
}
