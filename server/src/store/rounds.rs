//! Words for a room's round.

use shared::api::Card;
use shared::message::Code;

use super::query::Sql;
use super::search::{EntryRow, entry_columns};
use super::{Actor, Result, Store, lists};

impl Store {
    /// Some of a list's words at random, and those in `used` only once the rest have run out.
    pub async fn round_words(
        &self,
        host: Actor,
        list: &str,
        count: u32,
        used: &[String],
    ) -> Result<Vec<Card>> {
        let connection = &mut *self.readers.acquire().await?;
        let found = lists::get(connection, list).await?.playable_by(connection, Some(host)).await?;
        let mut sql = Sql::new("WITH used (spelling) AS (");
        // VALUES needs a row, and no word is blank.
        let used = [""].into_iter().chain(used.iter().map(String::as_str));
        sql.push_values(used, |mut row, word| _ = row.push_bind(word));
        sql.push(format!(
            ") SELECT {} FROM list_words AS filed JOIN words ON words.id = filed.word_id
            LEFT JOIN (SELECT spelling, COUNT(*) AS times FROM used GROUP BY spelling) AS met ON spelling = word
            WHERE list_id = ",
            entry_columns(&host.id.to_string())
        ));
        sql.push_bind(found.id)
            .push(" ORDER BY times NULLS FIRST, RANDOM() LIMIT ")
            .push_bind(count);
        let rows: Vec<EntryRow> = sql.build_query_as().fetch_all(connection).await?;
        let mut cards: Vec<_> = rows.into_iter().map(Card::from).collect();
        fastrand::shuffle(&mut cards);
        if cards.is_empty() { Err(Code::ListEmpty.with(list).into()) } else { Ok(cards) }
    }
}
