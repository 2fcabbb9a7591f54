//! Who is in a room, and how they stand.

use gloo::timers::callback::Interval;
use shared::live::protocol::{RoundView, Standing};
use yew::prelude::*;

use super::super::live::{self, Race};
use super::{Visit, results};
use crate::engine::dom;
use crate::format::{count, tenths};
use crate::i18n::{T, fill, t};
use crate::ui::rows::span;
use crate::ui::{group, icon, on, text};

const CLOCK_CHECK_MS: u32 = 250;
/// On a wide screen, this many players fill a column.
const COLUMN: usize = 12;
/// The ranks on the podium, and the most players who fit there when some are level.
const PODIUM: u32 = 3;
const ROOM_ON_THE_PODIUM: usize = 6;
/// How many of the words missed most stand beside it.
pub const HARDEST: usize = 5;

/// What a host's press on a player does.
pub type Choose<'a> = Option<&'a Callback<Standing>>;

/// The players before any round, in one, or after one.
pub fn stage(visit: &Visit, choose: Choose) -> Html {
    let (heading, beside, content) = match &visit.round {
        None => {
            let players = fill(T::PlayerCount, &[&count(visit.players.len() as u32)]);
            (players, Html::default(), gathering(visit, choose))
        }
        Some(round) if round.over => {
            let has_winner = visit.players.iter().any(|it| it.correct > 0);
            let honours = choose.map(|_| {
                let hardest = results::hardest(visit, T::MostMissed, 0..HARDEST);
                if has_winner { group("honours", [podium(visit), hardest]) } else { hardest }
            });
            let content = html! { <>{ honours }{ table(visit, round, choose) }</> };
            (fill(T::ResultsOfRound, &[&count(round.number)]), Html::default(), content)
        }
        Some(round) => {
            let leaders =
                (choose.is_some() && visit.players.len() > COLUMN).then(|| leaders(visit));
            let clock = html! { <>{ leaders }<Clock race={visit.race.clone()} /></> };
            (fill(T::RoundNumber, &[&count(round.number)]), clock, table(visit, round, choose))
        }
    };
    html! { <section class="card stage-floor"><header><h2>{ heading }</h2>{ beside }</header>{ content }</section> }
}

#[derive(PartialEq, Properties)]
struct Props {
    race: Race,
}

#[component]
fn Clock(Props { race }: &Props) -> Html {
    let redraw = use_force_update();
    use_memo((), |()| Interval::new(CLOCK_CHECK_MS, move || redraw.force_update()));
    match race.clock(dom::now()) {
        (true, _) => live::clock(race),
        (false, seconds) => html! { <span class="countdown" key={seconds}>{ seconds }</span> },
    }
}

/// A player's box, which is a button for the host.
fn player(visit: &Visit, it: &Standing, choose: Choose, style: String, content: Html) -> Html {
    let onclick = choose.map(|choose| {
        let (choose, standing) = (choose.clone(), it.clone());
        on(move || choose.emit(standing.clone()))
    });
    let tag = if choose.is_some() { "button" } else { "div" };
    let title = choose.map(|_| t(T::Remove));
    let is_me = (visit.seat == Some(it.seat)).then_some("true");
    let rank = it.rank.filter(|_| it.correct > 0).map(count);
    let away = (!it.online).then(|| span("unseen", t(T::Away)));
    html! {
        <li key={it.seat} {style} data-rank={rank} aria-current={is_me}>
            <@{tag} class={if it.online { "entrant" } else { "entrant away" }} {title} {onclick}>{ content }{ away }</@>
        </li>
    }
}

fn gathering(visit: &Visit, choose: Choose) -> Html {
    let chip = |it: &Standing| {
        player(
            visit,
            it,
            choose,
            format!("--hue:{}", it.seat * 67 % 360),
            span("name", it.name.clone()),
        )
    };
    if visit.players.is_empty() {
        let dots = html! { <div class="hop" aria-hidden="true"><i/><i/><i/><i/></div> };
        return group("status", [dots, text("blurb", t(T::NobodyYet))]);
    }
    let size = if visit.players.len() > 2 * COLUMN { "gathering crowded" } else { "gathering" };
    html! { <ul class={size}>{ for visit.players.iter().map(chip) }</ul> }
}

/// The time of one who has finished, or else how many words they have left.
fn pace(it: &Standing, round: &RoundView) -> AttrValue {
    match it.rank {
        None => t(T::NotInRound),
        Some(_) if it.answered == round.size => fill(T::Seconds, &[&tenths(it.time_ms)]),
        Some(_) => fill(T::WordsLeft, &[&count(round.size - it.answered)]),
    }
}

fn leaders(visit: &Visit) -> Html {
    let leader = |it: &Standing| {
        let rank = count(it.rank.filter(|_| it.correct > 0)?);
        Some(
            html! { <li data-rank={rank.clone()}>{ span("rank", rank) }{ span("name", it.name.clone()) }</li> },
        )
    };
    html! { <ol class="leaders">{ for visit.players.iter().take(PODIUM as usize).filter_map(leader) }</ol> }
}

/// Each row is placed by its style. While they race they keep their order in the page, and so slide
/// past one another. Across several columns that would be a blur, so there they stay where they are.
fn table(visit: &Visit, round: &RoundView, choose: Choose) -> Html {
    let total = visit.players.len().max(1);
    let columns = total.div_ceil(COLUMN).min(4);
    let rows = total.div_ceil(columns);
    let mut places: Vec<_> = visit.players.iter().enumerate().collect();
    if !round.over {
        places.sort_unstable_by_key(|(_, it)| it.seat);
    }
    let row = |(index, (place, it)): (usize, (usize, &Standing))| {
        let [right, answered] = [it.correct, it.answered].map(|it| it * 100 / round.size);
        let slot = if columns > 1 { index } else { place };
        let (column, row) = (slot / rows, slot % rows);
        let style = format!(
            "--place:{place};--column:{column};--row:{row};--right:{right}%;--answered:{answered}%"
        );
        let rank = it.rank.filter(|_| it.correct > 0).map_or("–".into(), count);
        let content = html! {
            <>
                { span("rank", rank) }{ span("name", it.name.clone()) }{ span("pace", pace(it, round)) }
                if it.rank.is_some() { <span class="tally-mark">{ icon("check") }{ it.correct }</span> }
            </>
        };
        player(visit, it, choose, style, content)
    };
    let style = format!("--total:{total};--columns:{columns};--rows:{rows}");
    html! { <ul class="standings" data-columns={columns.to_string()} {style} aria-label={t(T::Standings)}>{ for places.into_iter().enumerate().map(row) }</ul> }
}

/// The first three, once a round is over.
pub fn podium(visit: &Visit) -> Html {
    let Some(round) = visit.round.as_ref().filter(|it| it.over) else { return Html::default() };
    let step = |it: &Standing| {
        let rank = it.rank.filter(|&rank| rank <= PODIUM && it.correct > 0)?;
        let score = format!("{}/{}", it.correct, round.size);
        let time = (it.answered == round.size).then(|| span("pace", pace(it, round)));
        Some(html! {
            <li data-rank={count(rank)}>
                { icon("trophy") }{ span("name", it.name.clone()) }
                <span class="step"><b>{ rank }</b>{ span("", score) }{ time }</span>
            </li>
        })
    };
    html! { <ol class="podium" key={round.number}>{ for visit.players.iter().take(ROOM_ON_THE_PODIUM).filter_map(step) }</ol> }
}
