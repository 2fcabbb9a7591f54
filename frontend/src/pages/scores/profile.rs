//! What an account has done, in all four games.

use shared::api::{BattleRecord, GameStats, RunOutcome, RunResult, Stats, User};
use shared::run::TICKS_PER_SECOND;
use yew::prelude::*;

use crate::client::remote::use_remote;
use crate::client::{encode, session, with_query};
use crate::engine::title::Title;
use crate::format::{clock, count};
use crate::i18n::{T, t};
use crate::pages::{art, home_button, page};
use crate::ui::account::identity;
use crate::ui::rows::span;
use crate::ui::scores::{boards, figure, mode_name, replay_address};
use crate::ui::{self, Button, facts, group, icon, status, text};
use crate::{games, nav};

/// Of a game's bests, the last few are shown.
const BESTS_SHOWN: usize = 4;

/// Anyone's, or with no `user` in the address one's own.
#[component]
pub fn Profile() -> Html {
    let me = session::user().map(|it| it.username);
    let name = nav::query("user").or(me.clone());
    let path =
        |rest| name.as_ref().map(|it| format!("users/{}{rest}", encode(it))).unwrap_or_default();
    let (user, stats, battles) =
        (use_remote(path("")), use_remote(path("/stats")), use_remote(path("/battles?limit=1")));
    let both =
        user.get::<User>().zip(stats.get::<Stats>()).map(|(user, stats)| Ok((user?, stats?)));
    let content = match name {
        None => status::loaded(session::visit(), |_| {
            group(
                "status",
                [Button::new("primary", "user", T::SignIn).to(&nav::with_return("signin"))],
            )
        }),
        Some(_) => status::loaded(both, |(user, stats)| {
            let is_me = me.as_ref() == Some(&user.username);
            let cards = games::ALL.map(|title| {
                let played = stats.games.iter().find(|it| it.game == title.name);
                card(
                    title.name,
                    title.label,
                    played.map_or_else(
                        || vec![text("blurb", t(T::NotPlayedYet))],
                        |it| game(title, it, is_me),
                    ),
                )
            });
            let cards =
                cards.into_iter().chain([card("words", T::WordHunter, words(&user, battles.ok()))]);
            html! { <>{ group("card padded", [identity(&user)]) }{ group("deeds", cards) }</> }
        }),
    };
    page("scores wide", vec![ui::bar(home_button(), T::Profile, Html::default()), content])
}

fn card(name: &str, label: T, content: Vec<Html>) -> Html {
    html! { <section class="card padded" aria-label={t(label)}><header>{ art(name) }<h2>{ t(label) }</h2></header>{ content }</section> }
}

fn game(title: &Title, stats: &GameStats, is_me: bool) -> Vec<Html> {
    let (label, tally) = title.scoring.tally;
    let totals = [(T::GamesPlayed, stats.runs), (T::Wins, stats.wins), (T::Losses, stats.losses)]
        .map(|it| (it.0, count(it.1)));
    let bests = boards(title).into_iter().filter_map(|(mode, name)| {
        let best = stats.bests.iter().find(|it| it.mode == mode)?;
        let ticks = if title.scoring.timed == Some(&mode) { best.ticks? } else { 0 };
        Some(
            html! { <li>{ span("", name) }<b>{ figure(title, &mode, best.score, ticks) }</b></li> },
        )
    });
    let mut bests = Vec::from_iter(bests);
    let latest = stats.recent.last().filter(|it| is_me || it.ranked).map(|it| {
        html! { <a class="button" href={replay_address(title.name, it.run)}>{ icon("play") }{ t(T::WatchLatest) }</a> }
    });
    vec![
        facts(&totals),
        facts(&[
            (label, count(tally(stats))),
            (T::PlayTime, clock(stats.seconds.saturating_mul(TICKS_PER_SECOND))),
        ]),
        html! { <ul class="bests" aria-label={t(T::Bests)}>{ bests.split_off(bests.len().saturating_sub(BESTS_SHOWN)) }</ul> },
        chart(title, stats),
        latest.unwrap_or_default(),
    ]
}

/// A bar for each recent run, as tall as its share of the best in its mode. A loss is hollow.
fn chart(title: &Title, stats: &GameStats) -> Html {
    let bar = |run: &RunResult| {
        let best = stats.bests.iter().find(|it| it.mode == run.mode);
        let (part, whole) = match best {
            Some(best) if title.scoring.timed == Some(&run.mode) => {
                (best.ticks.filter(|_| run.outcome == RunOutcome::Win).unwrap_or(0), run.ticks)
            }
            _ => (run.score, best.map_or(0, |it| it.score)),
        };
        let label = format!(
            "{} · {}",
            mode_name(title, &run.mode),
            figure(title, &run.mode, run.score, run.ticks)
        );
        let style = format!("height:{}%", u64::from(part) * 100 / u64::from(whole.max(1)));
        html! { <li class={<&str>::from(run.outcome)} {style} title={label.clone()}>{ span("unseen", label) }</li> }
    };
    html! { <figure class="chart"><ol>{ for stats.recent.iter().map(bar) }</ol><figcaption>{ t(T::RecentResults) }</figcaption></figure> }
}

fn words(user: &User, battles: Option<BattleRecord>) -> Vec<Html> {
    let figures = |all: [(T, u32); 3]| facts(&all.map(|it| (it.0, count(it.1))));
    vec![
        figures([(T::Level, user.level), (T::Xp, user.xp), (T::Stages, user.stages)]),
        battles
            .map(|it| figures([(T::Wins, it.wins), (T::Losses, it.losses), (T::Draws, it.draws)]))
            .unwrap_or_default(),
        Button::new("", "versus", T::RecentBattles)
            .to(&with_query("words/profile", &[("user", &user.username)])),
    ]
}
