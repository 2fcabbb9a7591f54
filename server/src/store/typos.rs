//! When a file replaces a list, finds which of the removed words were typos for added ones.

use std::collections::HashSet;

use shared::message::{Code, Message};
use shared::words::Entry;

use super::db::{Db, Sql};
use super::error::Result;
use super::lists::StoredList;
use super::{corrections, list_words};
use crate::actor::Actor;
use serde::Deserialize;

/// With more words than this leaving or arriving, the file is another list and not a corrected one.
const MAX_CHANGES: usize = 200;

/// A word that is leaving a list, and the one that corrects it.
pub(super) struct Typo<'a> {
    id: i64,
    word: String,
    correction: &'a Entry,
}

impl Typo<'_> {
    pub fn notice(&self) -> Message {
        Code::TypoCorrected.with(&self.word).and(self.correction.word.as_str())
    }
}

/// What replacing a list's words with some entries would do.
pub(super) struct Replacement<'a> {
    /// How many of the list's words are not among the entries.
    pub leaving: u32,
    pub typos: Vec<Typo<'a>>,
}

#[derive(Deserialize)]
struct OldWord {
    id: i64,
    key: String,
    word: String,
    meaning_zh: Option<String>,
    meaning_en: Option<String>,
    /// Whether the actor or the list's owner added it to the bank. A built-in word is no typo.
    is_own: bool,
}

impl OldWord {
    fn has_meaning(&self) -> bool {
        self.meaning_zh.is_some() || self.meaning_en.is_some()
    }

    /// The meanings must be equal. The spellings may differ by two edits, or by one if there is no
    /// meaning.
    fn is_typo_for(&self, entry: &Entry) -> bool {
        let max_edits = if self.has_meaning() { 2 } else { 1 };
        (&self.meaning_zh, &self.meaning_en) == (&entry.meaning_zh, &entry.meaning_en)
            && strsim::osa_distance(&self.key, &entry.word.key()) <= max_edits
    }
}

pub(super) async fn plan_replacement<'a>(
    db: &Db,
    actor: Actor,
    list: &StoredList,
    entries: &'a [Entry],
) -> Result<Replacement<'a>> {
    let filed = Sql::new(
        "SELECT id, key, word, filed.meaning_zh, filed.meaning_en, (author_id IN ($2, $3)) IS TRUE AS is_own
        FROM list_words AS filed CROSS JOIN words ON id = word_id WHERE list_id = $1",
    );
    let mut leaving: Vec<OldWord> =
        filed.bind(list.id).bind(actor.id).bind(list.owner_id).fetch_all(db).await?;
    let had = HashSet::<_>::from_iter(leaving.iter().map(|it| it.key.as_str()));
    let arriving =
        Vec::from_iter(entries.iter().filter(|it| !had.contains(it.word.key().as_str())));
    let staying = HashSet::<_>::from_iter(entries.iter().map(|it| it.word.key()));
    let size = leaving.len();
    leaving.retain(|it| !staying.contains(&it.key));

    // Next week's list may be a letter away from this week's, as cats is from hats.
    let (is_mostly_kept, is_one_change) = (leaving.len() * 2 <= size, leaving.len() == 1);
    let typo = |old: &OldWord| {
        let correction = *arriving.iter().find(|entry| old.is_typo_for(entry))?;
        let is_likely = old.has_meaning() || is_mostly_kept || is_one_change;
        is_likely.then(|| Typo { id: old.id, word: old.word.clone(), correction })
    };
    let is_correction = leaving.len().max(arriving.len()) <= MAX_CHANGES;
    let typos = leaving.iter().filter(|it| is_correction && it.is_own).filter_map(typo).collect();
    Ok(Replacement { leaving: leaving.len() as u32, typos })
}

/// Moves each typo's reviews to its correction, once the list has its new words. The typos stay in
/// the bank, since they are only a guess.
pub(super) async fn correct(db: &Db, list: &StoredList, typos: &[Typo<'_>]) -> Result<()> {
    for Typo { id, correction, .. } in typos {
        let new = list_words::filed(db, list, correction.word.as_str()).await?.id;
        corrections::move_answers(db, list, *id, new).await?;
    }
    Ok(())
}
