//! Every leaderboard. The address says which, so that one can be shared.

use shared::accounts::Role;
use shared::api::{DAILY, Dailies, Placing};
use yew::prelude::*;

use crate::client::remote::{use_polling, use_remote};
use crate::client::{session, with_query};
use crate::engine::title::Title;
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::pages::{home_button, page};
use crate::ui::account::avatar_of;
use crate::ui::collection::paged;
use crate::ui::rows::{lines, removal, span};
use crate::ui::scores::{boards, figure, profile_address, replay_address};
use crate::ui::search::select;
use crate::ui::{self, Button, follow, group, icon, on};
use crate::{games, nav};

const REFRESH_MS: u32 = 10_000;
/// A row further down than this is pinned as well.
const ROWS_IN_VIEW: u32 = 3;
const YESTERDAY: &str = "yesterday";

fn show(game: &str, mode: &str, period: &str) {
    nav::replace(&with_query(
        "leaderboards",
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
    let title = games::named(&asked("game")).unwrap_or(games::ALL[0]);
    let modes = boards(title);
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

    let (me, path) = (session::user(), format!("leaderboards/{}", title.name));
    let mine = use_remote(
        me.as_ref().map(|_| with_query(&format!("{path}/me"), &which)).unwrap_or_default(),
    );
    let table = Table {
        title,
        mode: mode.clone(),
        is_admin: me.as_ref().is_some_and(|it| it.role == Role::Admin),
        me: me.map(|it| it.username),
    };
    let mine = mine.ok::<Placing>().filter(|it| it.rank > ROWS_IN_VIEW).map(|it| html! { <ol class="card items board mine" aria-label={t(T::MyRank)}>{ table.row(&it) }</ol> });
    let rows = paged(with_query(&path, &which), T::NoScores, move |rows: Vec<Placing>, _| {
        html! { <ol class="card items board" aria-label={t(T::Leaderboard)}>{ for rows.iter().map(|it| table.row(it)) }</ol> }
    });

    let games = games::ALL.map(|it| tab(it.label, it == title, move || show(it.name, "", period)));
    let periods = periods.iter().map(|&(name, label)| {
        let mode = mode.clone();
        tab(label, name == period, move || show(title.name, &mode, name))
    });
    let choice = select(T::Mode, &mode, modes, move |mode: String| show(title.name, &mode, period));
    let content = vec![
        ui::bar(
            home_button(),
            T::Leaderboards,
            Button::new("round", "play", T::Play).to(title.name),
        ),
        group("options tabs", games),
        html! { <div class="which" key={title.name}>{ choice }{ group("options tabs", periods) }</div> },
        html! { <div key={format!("{path} {mode} {period}")}>{ rows }</div> },
        mine.unwrap_or_default(),
    ];
    page("scores", content.into_iter().map(|it| group("part", [it])).collect())
}

struct Table {
    title: &'static Title,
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
            (profile_address(username), figure(self.title, &self.mode, score, ticks));
        let remove = self.is_admin.then(|| {
            removal(fill(T::RemoveRunQuestion, &[nickname, &figure]), format!("runs/{run}"))
        });
        html! {
            <li key={run} aria-current={(self.me.as_ref() == Some(username)).then_some("true")} data-rank={count(rank)}>
                { span("rank", count(rank)) }
                <a class="item who" onclick={follow(&profile)} href={profile.clone()}>{ avatar_of(username, nickname) }{ lines([span("name", nickname.clone()), span("meaning", username.clone())]) }</a>
                <a class="item watch" href={replay_address(self.title.name, run)} title={t(T::Replay)}><b>{ figure }</b>{ icon("play") }{ span("unseen", t(T::Replay)) }</a>
                { remove }
            </li>
        }
    }
}
