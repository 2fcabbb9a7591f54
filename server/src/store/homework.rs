//! Homework: the words that a pupil has left, and what their answers, from anywhere, count for.

use shared::api::{AssignmentKind, RoomGame, Way};
use shared::message::Code;

use super::assigned::Assigned;
use super::cards::{DealtCard, WordAnswer};
use super::db::{Db, Sql};
use super::error::Result;
use super::query::json;
use super::sheet::Tries;
use crate::actor::Actor;

/// The strength at which mixed practice has a word typed from memory.
const TYPING: u8 = 3;

/// Where and when some answers were given.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'a> {
    /// The id of the round, the run or the match.
    pub round: &'a str,
    pub game: RoomGame,
    pub day: u32,
}

pub(super) struct WordToPlay {
    pub dealt: DealtCard,
    /// How hard to ask it. `None` is for a word that is new.
    pub strength: Option<u8>,
    pub is_met: bool,
}

/// An assignment's title and words. Those that are furthest from its goal come first.
pub(super) async fn words_to_play(
    db: &Db,
    actor: Actor,
    id: u32,
    today: u32,
) -> Result<(String, Vec<WordToPlay>)> {
    let (assigned, teaches) = Assigned::seen(db, actor, id).await?;
    if assigned.is_secret(today) && !teaches {
        return Err(Code::AssignmentNotFound.into());
    }
    let (goal, mut tries) = (assigned.view(today), assigned.sheet(db, actor.id).await?.words);
    tries.resize(assigned.size as usize, Tries::default());
    let mut words = Vec::from_iter(assigned.words(db).await?.into_iter().zip(tries));
    words.sort_by_key(|(_, tries)| (tries.meets(&goal), tries.rounds));
    let to_play = |(dealt, tries): (DealtCard, Tries)| {
        let strength =
            if tries.rounds > 0 { Some(TYPING) } else { (tries.misses > 0).then_some(0) };
        WordToPlay { dealt, strength, is_met: tries.meets(&goal) }
    };
    Ok((assigned.title, words.into_iter().map(to_play).collect()))
}

/// Counts answers towards each of an account's open assignments that has their words.
pub(super) async fn credit(
    db: &Db,
    user: i64,
    answers: &[WordAnswer],
    Occasion { round, game, day }: Occasion<'_>,
) -> Result<()> {
    let answers = Vec::from_iter(answers.iter().filter(|it| it.way != Way::Learn));
    let open = Sql::new(
        "SELECT assignments.* FROM class_pupils CROSS JOIN classes ON classes.id = class_id CROSS JOIN assignments USING (class_id)
        WHERE user_id = $1 AND approved AND NOT archived AND closes > $2 AND kind = $3 AND COALESCE(game, $4) = $4
            AND NOT EXISTS (SELECT 1 FROM work WHERE assignment_id = assignments.id AND work.user_id = $1 AND done)",
    );
    let open =
        open.bind(user).bind(day).bind(<&str>::from(AssignmentKind::Homework)).bind(game.name());
    let open: Vec<Assigned> = open.fetch_all(db).await?;
    for assigned in open {
        let find = Sql::new(
            "SELECT key, position, is_bare FROM assignment_words WHERE assignment_id = $1 AND key IN (SELECT atom FROM json_each($2))",
        );
        let keys = json(&Vec::from_iter(answers.iter().map(|it| &it.key)));
        let found: Vec<(String, u32, bool)> =
            find.bind(assigned.id).bind(keys).fetch_all(db).await?;
        if found.is_empty() {
            continue;
        }
        let (goal, mut sheet) = (assigned.view(day), assigned.sheet(db, user).await?);
        sheet.words.resize(assigned.size as usize, Tries::default());
        for answer in &answers {
            for &(_, position, is_bare) in found.iter().filter(|it| it.0 == answer.key) {
                let is_typed = matches!(answer.way, Way::Meaning | Way::Ear | Way::Gap)
                    || (is_bare && answer.way == Way::Flash);
                match answer.is_right {
                    true => sheet.words[position as usize].add_right(round, is_typed),
                    false => sheet.words[position as usize].add_miss(&answer.typed),
                }
            }
        }
        sheet.done_on = sheet.words.iter().all(|it| it.meets(&goal)).then_some(day);
        assigned.keep(db, user, &sheet).await?;
    }
    Ok(())
}
