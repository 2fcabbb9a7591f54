//! Who won: the first three of a round, its teams, and the tally over all rounds.

use live::RoomState;
use platform::format::{count, hundredths};
use platform::i18n::{RoomStrings, T, fill, t};
use shared::api::{RoomGame, RoomPlayer};
use shared::live::protocol::RoundView;
use ui::icon;
use ui::rows::span;
use yew::prelude::*;

use super::names;

/// The ranks on the podium, and the most players who fit there when some are level.
const PLACES: u32 = 3;
const MOST_ON_PODIUM: usize = 6;
const MOST_IN_TALLY: usize = 5;

/// The podium of the latest round, once that is over.
pub fn of_room(state: &RoomState) -> Html {
    let round = state.round.as_ref().filter(|it| it.over);
    let podium =
        round.map(|it| html! { <div key={it.number}>{ podium(&state.players, it) }</div> });
    ui::group("", podium)
}

pub fn podium(players: &[RoomPlayer], round: &RoundView) -> Html {
    let &RoundView { game, size, .. } = round;
    // In a word race, one who gives up keeps what they have answered.
    let step_of = |it: &RoomPlayer| {
        it.place().filter(|&rank| rank <= PLACES && (!it.quit || game == RoomGame::Words))
    };
    let step = |it: &RoomPlayer| {
        let rank = step_of(it)?;
        let time = (game == RoomGame::Words && it.answered == size)
            .then(|| span("pace", names::pace(it, round)));
        Some(html! {
            <li data-rank={count(rank)}>
                { icon(if it.bot.is_some() { "bot" } else { "trophy" }) }{ span("name", names::player(it)) }
                <span class="step"><b>{ rank }</b>{ span("", names::feat(it, game, size)) }{ time }</span>
            </li>
        })
    };
    let left_out = players.iter().skip(MOST_ON_PODIUM).filter(|it| step_of(it).is_some()).count();
    if players.iter().any(|it| it.scoreless) {
        return ui::text("question centred", t(T::NobodyWon));
    }
    let others = (left_out > 0)
        .then(|| ui::text("centred", fill(T::MoreOnThePodium, &[&count(left_out as u32)])));
    html! { <>{ teams(&round.teams) }<ol class="podium">{ for players.iter().take(MOST_ON_PODIUM).filter_map(step) }</ol>{ others }</> }
}

/// Each team with its average of right answers, and a trophy for the leader.
pub fn teams(scores: &[(u32, u32)]) -> Html {
    let best =
        scores.iter().map(|it| it.1).max().filter(|&best| scores.iter().any(|it| it.1 < best));
    let team = |(team, score): (u32, u32)| html! { <li data-team={count(team)}>{ (Some(score) == best).then(|| icon("trophy")) }{ span("name", names::team(team)) }{ span("", fill(T::TeamAverage, &[&hundredths(score)])) }</li> };
    html! { <ol class="teams" aria-label={t(T::Teams)}>{ for scores.iter().copied().map(team) }</ol> }
}

/// The wins of a duel, or else who leads over all of the room's rounds.
pub fn tally(players: &[RoomPlayer]) -> Html {
    let is_duel = players.iter().any(|it| it.wins > 0);
    let figure = |it: &RoomPlayer| if is_duel { it.wins } else { it.points };
    let shows_zero =
        is_duel || players.len() <= MOST_IN_TALLY && players.iter().any(|it| it.points > 0);
    let mut leaders = Vec::from_iter(
        players.iter().filter(|it| figure(it) > 0 || shows_zero && it.rank.is_some()),
    );
    leaders.sort_by_key(|it| u32::MAX - figure(it));
    let leader = |it: &RoomPlayer| html! { <li>{ span("name", names::player(it)) }<b>{ figure(it) }</b></li> };
    html! {
        if !leaders.is_empty() {
            <div class="room-tally">
                { icon("star") }{ span("meaning", t(if is_duel { T::Wins } else { T::Tally })) }
                <ol>{ for leaders.into_iter().take(MOST_IN_TALLY).map(leader) }</ol>
            </div>
        }
    }
}
