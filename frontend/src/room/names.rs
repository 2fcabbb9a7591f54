//! How games, players, teams and rules are put into words.

use platform::format::{clock, count, hundredths, tenths};
use platform::i18n::{RoomStrings, T, fill, t};
use shared::api::{RoomGame, RoomPlayer, RoomRules, last_one_left};
use shared::live::protocol::RoundView;
use shared::run::ticks;
use wordhunter::rooms;
use yew::AttrValue;

const BOTS: [T; 5] = [T::BotSnail, T::BotRabbit, T::BotFox, T::BotTiger, T::BotDragon];
const TEAMS: [T; 4] = [T::TeamRed, T::TeamBlue, T::TeamGreen, T::TeamYellow];

/// How a match of it is won.
pub fn blurb(game: RoomGame) -> T {
    match game {
        RoomGame::Blocks => T::BlocksMatchBlurb,
        RoomGame::Link => T::LinkMatchBlurb,
        RoomGame::Garden => T::GardenMatchBlurb,
        RoomGame::Words => T::WordsMatchBlurb,
    }
}

/// How words come into a match of it.
pub fn with_words(game: RoomGame) -> T {
    match game {
        RoomGame::Blocks => T::BlocksWordsMatchBlurb,
        RoomGame::Link => T::LinkWordsMatchBlurb,
        RoomGame::Garden => T::GardenWordsMatchBlurb,
        RoomGame::Words => T::WordsMatchBlurb,
    }
}

pub fn bot(level: u8) -> AttrValue {
    t(BOTS[usize::from(level).clamp(1, BOTS.len()) - 1])
}

pub fn player(player: &RoomPlayer) -> AttrValue {
    let translated = |level| player.name.replace(&format!("Bot {level}"), &bot(level));
    player.bot.map_or_else(|| player.name.clone(), translated).into()
}

pub fn team(team: u32) -> AttrValue {
    t(TEAMS[(team as usize - 1) % TEAMS.len()])
}

/// The next round's rules in one line.
pub fn rules(rules: &RoomRules) -> String {
    let (game, name) = (rules.game, t(ui::page::game_name(rules.game)));
    match game {
        RoomGame::Words => format!("{} · {}", rooms::list_name(rules), rooms::summary(rules)),
        _ if rules.with_words => {
            format!("{name} · {} · {}", rooms::list_name(rules), t(with_words(game)))
        }
        _ if game.is_rated() && rules.wins > 1 => {
            format!("{name} · {} {}", t(blurb(game)), fill(T::DuelRule, &[&count(rules.wins)]))
        }
        _ => format!("{name} · {}", t(blurb(game))),
    }
}

/// What a player scored in a round of `size` words, or of another game.
pub fn score(player: &RoomPlayer, game: RoomGame, size: u32) -> AttrValue {
    let score = count(player.figures.map_or(0, |it| it.score));
    match game {
        RoomGame::Words => format!("{}/{size}", player.correct).into(),
        RoomGame::Blocks => clock(ticks(player.time_ms)).into(),
        RoomGame::Link if score == "1" => t(T::OnePair),
        RoomGame::Link => fill(T::PairCount, &[&score]),
        RoomGame::Garden => score.into(),
    }
}

/// The [`score`], with what it measures, for a podium.
pub fn feat(player: &RoomPlayer, game: RoomGame, size: u32) -> AttrValue {
    let score = score(player, game, size);
    match game {
        RoomGame::Words => fill(T::RightCount, &[&score]),
        RoomGame::Blocks => fill(T::Lasted, &[&score]),
        RoomGame::Link => score,
        RoomGame::Garden => fill(T::PointCount, &[&score]),
    }
}

/// A player's speed and attack, or their right answers in a game with words. In a word race it is their time, or the
/// words that they have left.
pub fn pace(player: &RoomPlayer, &RoundView { game, size, untimed, .. }: &RoundView) -> AttrValue {
    let figures = player.figures.unwrap_or_default();
    let [speed, attack] = [hundredths(figures.speed), count(figures.attack)];
    match game {
        _ if player.absent => t(T::Absent),
        _ if player.rank.is_none() => t(T::NotInRound),
        RoomGame::Words if player.answered == size && untimed => AttrValue::default(),
        RoomGame::Words if player.answered == size => fill(T::Seconds, &[&tenths(player.time_ms)]),
        RoomGame::Words => fill(T::WordsLeft, &[&count(size - player.answered)]),
        _ if player.answered > 0 => {
            fill(T::RoundOver, &[&count(player.correct), &count(player.answered)])
        }
        RoomGame::Blocks => fill(T::PiecesAndRows, &[&speed, &attack]),
        RoomGame::Link if figures.attack == 0 => {
            fill(T::PairsAMinute, &[&count(figures.speed * 60 / 100)])
        }
        RoomGame::Link => fill(T::PairsAndItems, &[&count(figures.speed * 60 / 100), &attack]),
        RoomGame::Garden => clock(ticks(player.time_ms)).into(),
    }
}

/// Who has won a duel of several rounds, once it is over.
pub fn duel_result(players: &[RoomPlayer], round: &RoundView) -> Option<AttrValue> {
    let [first, second, ..] = players else { return None };
    let is_won = round.over && round.next_in_ms.is_none() && first.wins > second.wins;
    is_won.then(|| fill(T::DuelWon, &[&player(first), &count(first.wins), &count(second.wins)]))
}

/// Why a match of Garden ended while its winner was still playing.
pub fn early_end(players: &[RoomPlayer], round: &RoundView) -> Option<AttrValue> {
    let winner = last_one_left(players).filter(|_| round.game == RoomGame::Garden)?;
    Some(fill(T::LastOneAhead, &[&player(winner)]))
}

/// A rating, with a question mark while it is provisional.
pub fn rating(rating: i32, is_provisional: bool) -> String {
    format!("{rating}{}", if is_provisional { "?" } else { "" })
}
