//! Picking words from a list: by their places, or at random.

use std::ops::Range;

use shared::message::Code;
use sqlx::SqliteConnection;

use super::error::Result;
use super::lists::{self, StoredList};
use super::query::json;

/// The words at these places of a list.
pub(super) async fn in_range(
    connection: &mut SqliteConnection,
    list: &StoredList,
    range: Range<u32>,
) -> Result<Vec<i64>> {
    let words = sqlx::query_scalar(
        "SELECT word_id FROM list_words WHERE list_id = $1 ORDER BY position, word_id LIMIT $2 OFFSET $3",
    );
    Ok(words
        .bind(list.id)
        .bind(range.end - range.start)
        .bind(range.start)
        .fetch_all(connection)
        .await?)
}

/// Up to `count` of a list's words: at random those that are not in `met`, and then those, in their
/// order. Also gives how many of the list's words are not in `met`.
pub(super) async fn unmet_first(
    connection: &mut SqliteConnection,
    list: &StoredList,
    met: &[i64],
    count: u32,
) -> Result<(Vec<i64>, u32)> {
    let met = json(met);
    let fresh = sqlx::query_scalar(
        "SELECT word_id FROM list_words WHERE list_id = $1 AND word_id NOT IN (SELECT value FROM json_each($2))
        ORDER BY RANDOM() LIMIT $3",
    );
    let mut words = fresh.bind(list.id).bind(&met).bind(count).fetch_all(&mut *connection).await?;
    let old = sqlx::query_scalar(
        "SELECT word_id FROM json_each($2) AS met CROSS JOIN list_words ON list_id = $1 AND word_id = met.value
        ORDER BY met.key",
    );
    let old: Vec<i64> = old.bind(list.id).bind(&met).fetch_all(&mut *connection).await?;
    let unmet = lists::size(connection, list.id).await? - old.len() as u32;
    words.extend(old);
    words.truncate(count as usize);
    if words.is_empty() { Err(Code::ListEmpty.with(&list.name).into()) } else { Ok((words, unmet)) }
}
