//! Who missed what, for a spreadsheet.

use shared::api::Performance;
use shared::live::{Placing, Room, Round};

use crate::export;

const HEADER: [&str; 10] = [
    "round",
    "list",
    "rank",
    "name",
    "username",
    "correct",
    "words",
    "seconds",
    "missed",
    "not_reached",
];

/// A row for each player of each round that is over.
pub fn csv(room: &Room) -> Vec<u8> {
    let rounds = (1..).zip(room.rounds()).filter(|(_, round)| round.is_over());
    let rows = rounds.flat_map(|(number, round)| {
        round.placings().into_iter().map(move |placing| row(room, number, round, placing))
    });
    export::table(HEADER, rows)
}

fn row(room: &Room, number: u32, round: &Round, placing: Placing) -> [String; 10] {
    let (member, Performance { correct, time_ms, typed, marks }) =
        (room.member(placing.seat), placing.performance);
    let words = round.words().iter().map(|card| card.word.as_str());
    let misses = words.clone().zip(typed).zip(&marks).filter(|&(_, is_right)| !is_right);
    let misses = misses.map(|((word, typed), _)| match shared::text::tidy(&typed).as_str() {
        "" => word.to_owned(),
        typed => format!("{word} ({typed})"),
    });
    // Only one who scored has a place, and only one who finished has a time.
    let rank = (correct > 0).then(|| placing.rank.to_string());
    let seconds =
        (marks.len() == round.words().len()).then(|| format!("{:.1}", f64::from(time_ms) / 1000.0));
    [
        number.to_string(),
        round.rules().list.clone(),
        rank.unwrap_or_default(),
        member.name.clone(),
        member.username.clone().unwrap_or_default(),
        correct.to_string(),
        round.words().len().to_string(),
        seconds.unwrap_or_default(),
        misses.collect::<Vec<_>>().join("; "),
        words.skip(marks.len()).collect::<Vec<_>>().join("; "),
    ]
}
