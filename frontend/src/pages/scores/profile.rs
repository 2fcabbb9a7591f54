//! What an account has done, in all four games.

use api::remote::use_remote;
use api::use_api;
use engine::game_info::GameInfo;
use platform::format::{clock, count};
use platform::i18n::{T, fill, t};
use platform::nav;
use platform::route::{Route, WordsRoute};
use platform::url::{encode, with_query};
use shared::api::{BattleRecord, GameStats, RunOutcome, RunResult, Stats, User};
use shared::run::TICKS_PER_SECOND;
use ui::account::identity;
use ui::page::{art, home_button, page};
use ui::rows::span;
use ui::{Button, facts, group, icon, status, text};
use yew::prelude::*;

use crate::boards::{boards, figure, replay_address};

/// Of a game's bests, the last few are shown.
const BESTS_SHOWN: usize = 4;
const CHARTS_SHOWN: usize = 2;

/// Anyone's, or with no `user` in the address one's own.
#[component]
pub fn Profile() -> Html {
    let api = use_api();
    let me = api.user().map(|it| it.username);
    let name = nav::query("user").or(me.clone());
    let path =
        |rest| name.as_ref().map(|it| format!("users/{}{rest}", encode(it))).unwrap_or_default();
    let (user, stats, battles) =
        (use_remote(path("")), use_remote(path("/stats")), use_remote(path("/battles?limit=1")));
    let both =
        user.get::<User>().zip(stats.get::<Stats>()).map(|(user, stats)| Ok((user?, stats?)));
    let content = match name {
        None => status::loaded(api.visit(), |_| {
            group(
                "status",
                [Button::new("primary", "user", T::SignIn).to(nav::with_return(Route::SignIn))],
            )
        }),
        Some(_) => status::loaded(both, |(user, stats)| {
            let is_me = me.as_ref() == Some(&user.username);
            let cards = games::ALL.map(|info| {
                let played = stats.games.iter().find(|it| it.game == info.name);
                card(
                    info.name,
                    info.label,
                    played.map_or_else(
                        || vec![text("blurb", t(T::NotPlayedYet))],
                        |it| game(info, it, is_me),
                    ),
                )
            });
            let cards = cards.into_iter().chain([card(
                wordhunter::NAME,
                T::WordHunter,
                words(&user, battles.ok()),
            )]);
            html! { <>{ group("card padded", [identity(api, &user)]) }{ group("deeds", cards) }</> }
        }),
    };
    page("scores wide", vec![ui::bar(home_button(), T::Profile, Html::default()), content])
}

fn card(name: &str, label: T, content: Vec<Html>) -> Html {
    html! { <section class="card padded" aria-label={t(label)}><header>{ art(name) }<h2>{ t(label) }</h2></header>{ content }</section> }
}

fn game(info: &GameInfo, stats: &GameStats, is_me: bool) -> Vec<Html> {
    let (label, tally) = info.scoring.tally;
    let totals = [(T::GamesPlayed, stats.runs), (T::Wins, stats.wins), (T::Losses, stats.losses)]
        .map(|it| (it.0, count(it.1)));
    let bests = boards(info).into_iter().filter_map(|(mode, name)| {
        let best = stats.bests.iter().find(|it| it.mode == mode)?;
        let ticks = if info.scoring.timed == Some(&mode) { best.ticks? } else { 0 };
        Some(html! { <li>{ span("", name) }<b>{ figure(info, &mode, best.score, ticks) }</b></li> })
    });
    let mut bests = Vec::from_iter(bests);
    let latest = stats.recent.last().filter(|it| is_me || it.ranked).map(|it| {
        html! { <a class="button" href={replay_address(info.name, it.run)}>{ icon("play") }{ t(T::WatchLatest) }</a> }
    });
    vec![
        facts(&totals),
        facts(&[
            (label, count(tally(stats))),
            (T::PlayTime, clock(stats.seconds.saturating_mul(TICKS_PER_SECOND))),
        ]),
        html! { <ul class="bests" aria-label={t(T::Bests)}>{ bests.split_off(bests.len().saturating_sub(BESTS_SHOWN)) }</ul> },
        Html::from_iter(charts(info, stats)),
        latest.unwrap_or_default(),
    ]
}

/// One for each of the modes played last that has results to compare.
fn charts(info: &GameInfo, stats: &GameStats) -> impl Iterator<Item = Html> {
    let mut modes = boards(info);
    modes.sort_by_key(|(mode, _)| stats.recent.iter().rposition(|it| it.mode == *mode));
    let chart = |(mode, name): (String, AttrValue)| {
        // An unfinished Sprint has no time.
        let is_timed = info.scoring.timed == Some(&mode);
        let counts =
            |run: &&RunResult| run.mode == mode && (!is_timed || run.outcome == RunOutcome::Win);
        let runs = Vec::from_iter(stats.recent.iter().filter(counts));
        (runs.len() > 1).then(|| chart(info, &name, &runs, is_timed))
    };
    modes.into_iter().rev().filter_map(chart).take(CHARTS_SHOWN)
}

/// A bar for each run, and the best of them the tallest. A loss is hollow.
fn chart(info: &GameInfo, name: &str, runs: &[&RunResult], is_timed: bool) -> Html {
    let merit =
        |run: &RunResult| u64::from(if is_timed { u32::MAX / run.ticks.max(1) } else { run.score });
    let best = runs.iter().map(|run| merit(run)).max().unwrap_or_default().max(1);
    let bar = |run: &&RunResult| {
        let label = figure(info, &run.mode, run.score, run.ticks);
        let style = format!("height:{}%", merit(run) * 100 / best);
        html! { <li class={<&str>::from(run.outcome)} {style} title={label.clone()}>{ span("unseen", label) }</li> }
    };
    html! { <figure class="chart"><ol>{ for runs.iter().map(bar) }</ol><figcaption>{ fill(T::RecentResultsIn, &[name]) }</figcaption></figure> }
}

fn words(user: &User, battles: Option<BattleRecord>) -> Vec<Html> {
    let figures = |all: [(T, u32); 3]| facts(&all.map(|it| (it.0, count(it.1))));
    vec![
        figures([(T::Level, user.level), (T::Xp, user.xp), (T::Stages, user.stages)]),
        battles
            .map(|it| figures([(T::Wins, it.wins), (T::Losses, it.losses), (T::Draws, it.draws)]))
            .unwrap_or_default(),
        Button::new("", "versus", T::RecentBattles)
            .to(with_query(WordsRoute::Profile.as_ref(), &[("user", &user.username)])),
    ]
}
