//! Picking words from a list: by their places, or at random.

use std::ops::Range;

use shared::message::Code;

use super::db::{Db, Sql};
use super::error::Result;
use super::lists::{self, StoredList};
use super::query::json;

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
    let met = json(met);
    let fresh = Sql::new(
        "SELECT word_id FROM list_words WHERE list_id = $1 AND word_id NOT IN (SELECT CAST(atom AS BIGINT) FROM json_each($2))
        ORDER BY RANDOM() LIMIT $3",
    );
    let mut words = fresh.bind(list.id).bind(&met).bind(count).fetch_all(db).await?;
    let old = Sql::new(
        "SELECT word_id FROM json_each($2) AS met CROSS JOIN list_words ON list_id = $1 AND word_id = CAST(met.atom AS BIGINT)
        ORDER BY met.key",
    );
    let old: Vec<i64> = old.bind(list.id).bind(&met).fetch_all(db).await?;
    let unmet = lists::size(db, list.id).await? - old.len() as u32;
    words.extend(old);
    words.truncate(count as usize);
    if words.is_empty() { Err(Code::ListEmpty.with(&list.name).into()) } else { Ok((words, unmet)) }
}
