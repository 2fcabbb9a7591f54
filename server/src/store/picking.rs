//! Picking words from a list: by their places, or at random.

use std::ops::Range;

use shared::message::Code;

use super::db::{Db, Sql};
use super::error::Result;
use super::lists::StoredList;

/// The words at these places of a list.
pub(super) async fn in_range(db: &Db, list: &StoredList, range: Range<u32>) -> Result<Vec<i64>> {
    let words = Sql::new(
        "SELECT word_id FROM list_words WHERE list_id = $1 ORDER BY position, word_id LIMIT $2 OFFSET $3",
    );
    words.bind(list.id).bind(range.end - range.start).bind(range.start).fetch_all(db).await
}

/// Up to `count` of a list's words: at random those that are not in `met`, and then those, in their
/// order. Also gives how many of the list's words are not in `met`.
pub(super) async fn unmet_first(
    db: &Db,
    list: &StoredList,
    met: &[i64],
    count: u32,
) -> Result<(Vec<i64>, u32)> {
    // One pass over the list, as one value, is several times quicker than having the database shuffle it.
    let read = Sql::new(
        "SELECT '[' || COALESCE(STRING_AGG(CAST(word_id AS TEXT), ','), '') || ']' FROM list_words WHERE list_id = $1",
    );
    let mut all: Vec<i64> = read.bind(list.id).fetch_one(db).await?;
    all.sort_unstable();
    let mut is_new = vec![true; all.len()];
    let old = Vec::from_iter(met.iter().filter_map(|it| all.binary_search(it).ok()));
    old.iter().for_each(|&place| is_new[place] = false);
    let new = all.iter().zip(is_new).filter_map(|(&word, is_new)| is_new.then_some(word));
    let (unmet, mut words) =
        ((all.len() - old.len()) as u32, fastrand::choose_multiple(new, count as usize));
    fastrand::shuffle(&mut words);
    words.extend(old.into_iter().map(|place| all[place]));
    words.truncate(count as usize);
    if words.is_empty() { Err(Code::ListEmpty.with(&list.name).into()) } else { Ok((words, unmet)) }
}
