//! Who is in a room, and how they stand.

use gloo::timers::callback::Interval;
use live::RoomState;
use platform::dom;
use platform::format::{clock, count};
use platform::i18n::{RoomStrings, T, WordStrings, fill, t};
use shared::api::{RoomGame, RoomPlayer, team_scores};
use shared::live::protocol::RoundView;
use shared::run::TICKS_PER_SECOND;
use ui::rows::span;
use ui::{group, icon, on, status, text};
use wordhunter::rooms::hardest;
use yew::prelude::*;

use super::{names, podium};

const CLOCK_CHECK_MS: u32 = 250;
/// On a wide screen, this many players fill a column.
const COLUMN: usize = 12;
const LEADERS: usize = 3;
/// How many of the words missed most are listed beside the podium.
pub const HARDEST: usize = 5;

/// What a host's press on a player does. It is given their seat.
pub type Choose<'a> = Option<&'a Callback<u32>>;

/// The players before any round, in one, or after one.
pub fn panel(state: &RoomState, choose: Choose) -> Html {
    let after = |ms: u32| state.round_at + f64::from(ms);
    let (heading, beside, content) = match &state.round {
        None => (
            fill(T::PlayerCount, &[&count(state.players.len() as u32)]),
            Html::default(),
            waiting_players(state, choose),
        ),
        Some(round) if round.over => {
            let honours = choose.map(|_| {
                group(
                    "honours",
                    [podium::of_room(state), hardest(&state.recap, T::MostMissed, 0..HARDEST)],
                )
            });
            let next =
                round.next_in_ms.map(|it| html! { <Clock starts_at={after(it)} ends_at={0.0} /> });
            let why = names::early_end(&state.players, round).map(|it| text("blurb centred", it));
            let content = html! { <>{ why }{ honours }{ podium::tally(&state.players) }{ table(&state.players, state.seat, round, choose) }{ hint(state, choose) }</> };
            (
                names::duel_result(&state.players, round)
                    .unwrap_or_else(|| fill(T::ResultsOfRound, &[&count(round.number)])),
                next.unwrap_or_default(),
                content,
            )
        }
        Some(round) => {
            let leaders =
                (choose.is_some() && state.players.len() > COLUMN).then(|| leaders(state));
            // In the order of the rows below them.
            let mut teams = team_scores(&state.players);
            teams.sort_unstable();
            let clock = html! { <>{ leaders }<Clock starts_at={after(round.starts_in_ms)} ends_at={after(round.ends_in_ms)} /></> };
            let content = html! { <>{ podium::teams(&teams) }{ table(&state.players, state.seat, round, choose) }</> };
            (fill(T::RoundNumber, &[&count(round.number)]), clock, content)
        }
    };
    html! { <section class="card stage-floor"><header><h2>{ heading }</h2>{ beside }</header>{ content }</section> }
}

/// By the page's clock.
#[derive(PartialEq, Properties)]
struct Times {
    starts_at: f64,
    ends_at: f64,
}

#[component]
fn Clock(&Times { starts_at, ends_at }: &Times) -> Html {
    let redraw = use_force_update();
    use_memo((), |()| Interval::new(CLOCK_CHECK_MS, move || redraw.force_update()));
    match [starts_at, ends_at].map(|it| ((it - dom::now()) / 1000.0).ceil() as u32) {
        [0, 0] => Html::default(),
        [0, left] => span("clock", clock(left * TICKS_PER_SECOND)),
        [seconds, _] => html! { <span class="countdown" key={seconds}>{ seconds }</span> },
    }
}

/// A player's box, which is a button for the host.
fn player(
    it: &RoomPlayer,
    own_seat: Option<u32>,
    choose: Choose,
    style: String,
    content: Html,
) -> Html {
    let (seat, tag) = (it.seat, if choose.is_some() { "button" } else { "div" });
    let onclick = choose.cloned().map(|choose| on(move || choose.emit(seat)));
    let is_me = (own_seat == Some(seat)).then_some("true");
    let away = (!it.online).then(|| span("unseen", t(T::Away)));
    html! {
        <li key={seat} {style} data-rank={it.place().map(count)} data-team={it.team.map(count)} aria-current={is_me}>
            <@{tag} class={if it.online { "entrant" } else { "entrant away" }} {onclick}>{ content }{ away }</@>
        </li>
    }
}

/// A name, with all that sets its player apart.
fn name(it: &RoomPlayer) -> Html {
    let notes = [
        (it.handicap > 0).then(|| fill(T::HandicapLevel, &[&count(it.handicap.into())])),
        it.late.then(|| t(T::Late)),
        if it.left { Some(t(T::HasLeft)) } else { it.quit.then(|| t(T::GaveUp)) },
        it.rating.map(|it| {
            format!("{} ({:+})", names::rating(it.rating, it.provisional), it.change).into()
        }),
    ];
    html! { <>{ it.bot.map(|_| icon("bot")) }{ span("name", names::player(it)) }{ it.team.map(|it| span("tag team", names::team(it))) }{ for notes.into_iter().flatten().map(|it| span("tag", it)) }</> }
}

fn waiting_players(state: &RoomState, choose: Choose) -> Html {
    if state.players.is_empty() {
        return group("status", [status::waiting(), text("blurb", t(T::NobodyYet))]);
    }
    let chip = |it: &RoomPlayer| {
        player(it, state.seat, choose, format!("--hue:{}", it.seat * 67 % 360), name(it))
    };
    let size = if state.players.len() > 2 * COLUMN { "gathering crowded" } else { "gathering" };
    html! { <><ul class={size}>{ for state.players.iter().map(chip) }</ul>{ hint(state, choose) }</> }
}

fn hint(state: &RoomState, choose: Choose) -> Option<Html> {
    let hint = match &state.room.as_ref()?.rules {
        rules if rules.game == RoomGame::Blocks => T::PressForHandicap,
        rules if rules.game == RoomGame::Words && rules.teams > 1 => T::PressForTeam,
        _ => T::PressAName,
    };
    choose.map(|_| text("meaning centred", t(hint)))
}

fn leaders(state: &RoomState) -> Html {
    let leader = |it: &RoomPlayer| {
        let rank = count(it.place()?);
        Some(
            html! { <li data-rank={rank.clone()}>{ span("rank", rank) }{ span("name", it.name.clone()) }</li> },
        )
    };
    html! { <ol class="leaders">{ for state.players.iter().take(LEADERS).filter_map(leader) }</ol> }
}

/// Each row is placed by its style. While they race they keep their order in the page, and so slide
/// past one another. Across several columns that would be a blur, so there they stay where they are.
pub fn table(
    players: &[RoomPlayer],
    own_seat: Option<u32>,
    round: &RoundView,
    choose: Choose,
) -> Html {
    let total = players.len().max(1);
    let columns = total.div_ceil(COLUMN).min(4);
    let rows = total.div_ceil(columns);
    let mut places = Vec::from_iter(players.iter().enumerate());
    if !round.over {
        places.sort_unstable_by_key(|(_, it)| (it.team, it.seat));
    }
    let row = |(index, (place, it)): (usize, (usize, &RoomPlayer))| {
        let [right, answered] = [it.correct, it.answered].map(|it| it * 100 / round.size.max(1));
        let slot = if columns > 1 { index } else { place };
        let (column, row) = (slot / rows, slot % rows);
        let style = format!(
            "--place:{place};--column:{column};--row:{row};--right:{right}%;--answered:{answered}%"
        );
        let mark = it.rank.map(|_| match round.game {
            RoomGame::Words => html! { <>{ icon("check") }{ it.correct }</> },
            game => names::score(it, game, 0).into(),
        });
        let content = html! {
            <>
                { span("rank", it.place().map_or("–".into(), count)) }<span class="who">{ name(it) }</span>
                { span("pace", names::pace(it, round)) }
                if let Some(mark) = mark { <span class="tally-mark">{ mark }</span> }
            </>
        };
        player(it, own_seat, choose, style, content)
    };
    let style = format!("--total:{total};--columns:{columns};--rows:{rows}");
    html! {
        <ul class="standings" data-of={round.game.name()} data-columns={columns.to_string()} {style} aria-label={t(T::Standings)}>
            { for places.into_iter().enumerate().map(row) }
        </ul>
    }
}
