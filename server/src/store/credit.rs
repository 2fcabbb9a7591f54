//! XP and the counts that rank an account. Every change to them is made here.

use std::collections::BTreeMap;
use std::ops::Neg;

use shared::level::Experience;

use super::db::{Db, Sql};
use super::error::Result;

/// Returns the XP really gained or lost, which stops at zero.
pub(super) async fn add_xp(db: &Db, user: i64, change: i32) -> Result<i32> {
    update(db, user, |it| it.plus(change)).await
}

/// Awards a stage, unless it is not the player's next. Returns the XP gained.
pub(super) async fn pass_stage(db: &Db, user: i64, stage: u32, xp: u32) -> Result<i32> {
    let advance = Sql::new(
        "UPDATE users SET stages = stages + 1 WHERE id = $1 AND stages + guest_stages = $2 - 1",
    );
    match advance.bind(user).bind(stage).execute(db).await? {
        0 => Ok(0),
        _ => add_xp(db, user, xp as i32).await,
    }
}

/// Words that an author has gained or, if negative, lost.
#[derive(Clone, Copy, Default)]
pub(super) struct WordTotals {
    pub count: i32,
    /// Their length in all, which is what a setter earns.
    pub characters: i32,
}

impl WordTotals {
    /// Adds up words, each given as its author and its length.
    pub fn by_author(words: Vec<(i64, i32)>) -> BTreeMap<i64, Self> {
        let mut totals = BTreeMap::<_, Self>::new();
        for (author, length) in words {
            let total = totals.entry(author).or_default();
            *total = Self { count: total.count + 1, characters: total.characters + length };
        }
        totals
    }
}

impl Neg for WordTotals {
    type Output = Self;

    fn neg(self) -> Self {
        Self { count: -self.count, characters: -self.characters }
    }
}

/// What losing XP does to the level.
#[derive(Clone, Copy)]
pub(super) enum LevelRule {
    Stays,
    /// The level falls to match the XP, as when an admin removes junk words.
    Falls,
}

/// Credits an author with a change in their words. Only a setter earns XP by them.
pub(super) async fn count_words(
    db: &Db,
    author: Option<i64>,
    WordTotals { count, characters }: WordTotals,
    level: LevelRule,
) -> Result<()> {
    let count =
        Sql::new("UPDATE users SET words = words + $2 WHERE id = $1 RETURNING id, role = 'setter'")
            .bind(author)
            .bind(count);
    if let Some((setter, true)) = count.fetch_optional(db).await? {
        let change = |it: Experience| match level {
            LevelRule::Stays => it.plus(characters),
            LevelRule::Falls => it.plus(characters).reassessed(),
        };
        update(db, setter, change).await?;
    }
    Ok(())
}

async fn update(db: &Db, user: i64, change: impl FnOnce(Experience) -> Experience) -> Result<i32> {
    // Reading by an update locks the row in any database.
    let read = Sql::new("UPDATE users SET xp = xp WHERE id = $1 RETURNING xp, level");
    let (xp, level) = read.bind(user).fetch_one(db).await?;
    let after = change(Experience { xp, level });
    let write = Sql::new("UPDATE users SET xp = $2, level = $3 WHERE id = $1");
    write.bind(user).bind(after.xp).bind(after.level).execute(db).await?;
    Ok(after.xp.wrapping_sub(xp) as i32)
}
