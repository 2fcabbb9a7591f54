//! What has to follow when an author comes to be trusted, or all their words are removed.

use std::collections::HashSet;

use shared::api::{Card, Contribution, Page, Removal};
use shared::words::ListName;

use super::audience::{Audience, is_trusted};
use super::cards::CardRow;
use super::credit::{self, LevelRule, WordTotals};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::glosses::{self, NAMES};
use super::query::{Paging, json};
use super::{Store, lists};
use crate::actor::Actor;
use serde::Deserialize;

/// The tables of what has been recorded about a word, each with the other half of its key.
pub(super) const KEPT_BY_WORD: [(&str, &str); 3] =
    [("reviews", "user_id"), ("list_answers", "list_id"), ("clips", "list_id")];

/// Who was trusted before a change.
pub(super) struct TrustBefore {
    /// The one account that the change is about, or else it may affect any setter.
    account: Option<i64>,
    trusted: HashSet<i64>,
}

impl TrustBefore {
    pub async fn note(db: &Db, account: Option<i64>) -> Result<Self> {
        let find = match account {
            Some(id) => Sql::new("SELECT id FROM trusted_authors WHERE id = $1").bind(id),
            None => Sql::new("SELECT id FROM trusted_authors WHERE role = 'setter'"),
        };
        Ok(Self { account, trusted: find.fetch_all(db).await?.into_iter().collect() })
    }

    /// Merges the words and lists of newly trusted authors into the bank. Returns the authors who
    /// lost trust.
    pub async fn apply_changes(self, db: &Db) -> Result<Vec<i64>> {
        let after = Self::note(db, self.account).await?.trusted;
        let newcomers = Vec::from_iter(after.difference(&self.trusted).copied());
        if !newcomers.is_empty() {
            let twins = twins_of(db, &newcomers).await?;
            keep_glosses_in_lists(db, &twins).await?;
            merge(db, &twins, LevelRule::Stays).await?;
            number_duplicate_names(db, &newcomers).await?;
        }
        Ok(self.trusted.difference(&after).copied().collect())
    }
}

#[derive(Deserialize)]
struct ContributionRow {
    card: CardRow,
    list: Option<String>,
}

impl From<ContributionRow> for Contribution {
    fn from(ContributionRow { card, list }: ContributionRow) -> Self {
        Self { card: Card::from(card), list }
    }
}

impl Store {
    /// All that an account has written, for an admin to look over: its lists, and then whatever
    /// they do not show of its words.
    pub async fn contributions(&self, author: i64, paging: Paging) -> Result<Page<Contribution>> {
        let from = |sql: &mut Sql| {
            let in_list = glosses::of("filed");
            sql.push(format!(
                "FROM (SELECT name AS list, lists.id AS list_id, position, COALESCE(spelling, word) AS word, {in_list},
                    (SELECT name FROM clips WHERE clips.list_id = lists.id AND clips.word_id = words.id) AS clip
                FROM lists JOIN list_words AS filed ON filed.list_id = lists.id JOIN words ON words.id = word_id
                WHERE owner_id = "
            ));
            sql.push_bind(author).push(format!(
                " UNION ALL SELECT NULL, NULL, id, word, {NAMES}, NULL FROM words
                WHERE NOT EXISTS (
                    SELECT 1 FROM list_words AS filed CROSS JOIN lists ON lists.id = filed.list_id
                    WHERE filed.word_id = words.id AND owner_id = author_id AND ({in_list}) IS NOT DISTINCT FROM ({}))
                AND author_id = ",
                glosses::of("words")
            ));
            sql.push_bind(author).push(") AS written");
        };
        let order = |sql: &mut Sql| _ = sql.push("list_id DESC NULLS LAST, position");
        self.page::<ContributionRow, _>("*", from, order, paging).await
    }

    pub async fn remove_words_by(&self, author: i64) -> Result<Removal> {
        let transaction = self.begin(Scope::Everything).await?;
        let removal = remove_all_by(&transaction, author).await?;
        transaction.commit().await?;
        Ok(removal)
    }
}

/// Pairs each of these authors' words with its twin: the same word by a trusted author. The twin is
/// the one that was already public, and is the one to keep.
async fn twins_of(db: &Db, authors: &[i64]) -> Result<Vec<(i64, i64)>> {
    let sql = Sql::new(format!(
        "SELECT id, kept FROM (
            SELECT id, (
                SELECT twin.id FROM words AS twin WHERE twin.key = words.key AND {}
                ORDER BY twin.author_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1)), twin.id LIMIT 1) AS kept
            FROM words WHERE author_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1))
                AND EXISTS (SELECT 1 FROM words AS other WHERE other.key = words.key AND other.id <> words.id)
        ) AS twins WHERE kept <> id",
        is_trusted("twin.author_id")
    ));
    sql.bind(json(authors)).fetch_all(db).await
}

/// Before words are merged, copies their glosses into their author's lists. The surviving word does
/// not get them, or they would stay visible after their author is stopped.
pub(super) async fn keep_glosses_in_lists(db: &Db, twins: &[(i64, i64)]) -> Result<()> {
    let sql = Sql::new(format!(
        "UPDATE list_words AS filed SET ({NAMES}) = (SELECT {} FROM words WHERE id = word_id)
        WHERE word_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($1))
            AND (SELECT owner_id FROM lists WHERE id = list_id) = (SELECT author_id FROM words WHERE id = word_id)",
        glosses::each(|column| glosses::inherited(column, "TRUE"))
    ));
    sql.bind(json(twins)).execute(db).await?;
    Ok(())
}

/// Deletes the first word of each pair, once lists and reviews have the second in its place.
pub(super) async fn merge(db: &Db, twins: &[(i64, i64)], level: LevelRule) -> Result<()> {
    let pairs = json(twins);
    for (table, owner) in [("list_words", "list_id")].into_iter().chain(KEPT_BY_WORD) {
        // An owner who has the second word already keeps that row. Of several that would become it, one does.
        let sql = Sql::new(format!(
"WITH pairs AS MATERIALIZED (SELECT CAST(value ->> 0 AS BIGINT) AS gone, CAST(value ->> 1 AS BIGINT) AS kept FROM json_each($1) AS pair),
            moves AS MATERIALIZED (
                SELECT {owner} AS owner, MIN(gone) AS gone, kept FROM pairs CROSS JOIN {table} AS own ON word_id = gone
                WHERE NOT EXISTS (SELECT 1 FROM {table} WHERE {owner} = own.{owner} AND word_id = kept) GROUP BY 1, 3)
            UPDATE {table} SET word_id = kept FROM moves WHERE {owner} = +owner AND word_id = +gone"
        ));
        sql.bind(&pairs).execute(db).await?;
    }
    let delete = Sql::new(
        "DELETE FROM words WHERE id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($1)) RETURNING author_id, LENGTH(word)",
    );
    let deleted = delete.bind(pairs).fetch_all(db).await?;
    for (author, words) in WordTotals::by_author(deleted) {
        credit::count_words(db, Some(author), -words, level).await?;
    }
    Ok(())
}

/// Gives a number to each of these owners' lists whose name someone else has taken meanwhile.
async fn number_duplicate_names(db: &Db, owners: &[i64]) -> Result<()> {
    let sql = Sql::new(format!(
        "SELECT id, name, owner_id FROM lists WHERE owner_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1)) AND EXISTS (
            SELECT 1 FROM lists AS twin WHERE twin.key = lists.key AND twin.id <> lists.id AND {}
                AND (twin.id < lists.id OR COALESCE(twin.owner_id, 0) NOT IN (SELECT CAST(atom AS BIGINT) FROM json_each($1))))",
        is_trusted("twin.owner_id")
    ));
    let duplicates: Vec<(i64, String, i64)> = sql.bind(json(owners)).fetch_all(db).await?;
    for (id, name, owner) in duplicates {
        for name in (2..).map(|number| ListName::numbered(&name, number)) {
            if lists::find(db, Audience::Author(owner), name.as_str()).await?.is_none() {
                lists::rename(db, id, &name).await?;
                break;
            }
        }
    }
    Ok(())
}

/// Makes an account's words and lists the built-in admin's, and so everyone's.
pub(super) async fn adopt_all_by(db: &Db, author: i64) -> Result<()> {
    let trust = TrustBefore::note(db, Some(author)).await?;
    let vouch =
        Sql::new("UPDATE users SET role = 'admin', approved = TRUE, banned = FALSE WHERE id = $1");
    vouch.bind(author).execute(db).await?;
    trust.apply_changes(db).await?;

    let note = Sql::new("INSERT INTO adopted_authors SELECT id, removals FROM users WHERE id = $1");
    note.bind(author).execute(db).await?;
    let new_author = Actor::BUILT_IN.id;
    let lists = Sql::new("UPDATE lists SET owner_id = $2 WHERE owner_id = $1");
    lists.bind(author).bind(new_author).execute(db).await?;
    let words = Sql::new("UPDATE words SET author_id = $2 WHERE author_id = $1");
    let count = words.bind(author).bind(new_author).execute(db).await?;
    let words = WordTotals { count: count as i32, characters: 0 };
    credit::count_words(db, Some(new_author), words, LevelRule::Stays).await
}

/// Removes an account's lists and words. A word in someone else's trusted list passes to that list's
/// owner, who would have added it anyway, and takes that list's meanings.
pub(super) async fn remove_all_by(db: &Db, author: i64) -> Result<Removal> {
    let count = Sql::new("UPDATE users SET removals = removals + 1 WHERE id = $1");
    count.bind(author).execute(db).await?;
    // The built-in admin's lists include the exams'.
    let lists = Sql::new("DELETE FROM lists WHERE owner_id = $1 AND $1 <> $2");
    let lists = lists.bind(author).bind(Actor::BUILT_IN.id).execute(db).await? as u32;
    let twins = twins_of(db, &[author]).await?;
    merge(db, &twins, LevelRule::Falls).await?;

    let all =
        Sql::new("SELECT COUNT(*), COALESCE(SUM(LENGTH(word)), 0) FROM words WHERE author_id = $1");
    let (count, characters) = all.bind(author).fetch_one(db).await?;
    credit::count_words(db, Some(author), -WordTotals { count, characters }, LevelRule::Falls)
        .await?;

    let pass_on = Sql::new(format!(
        "WITH used AS NOT MATERIALIZED (
            SELECT filed.*, owner_id FROM list_words AS filed CROSS JOIN lists ON lists.id = list_id
            CROSS JOIN trusted_authors ON trusted_authors.id = owner_id WHERE owner_id <> $1)
        UPDATE words SET (author_id, {NAMES}) = (
            SELECT owner_id, {} FROM used
            WHERE word_id = words.id ORDER BY list_id LIMIT 1)
        WHERE author_id = $1 AND EXISTS (SELECT 1 FROM used WHERE word_id = words.id)
        RETURNING author_id, LENGTH(word)",
        glosses::of("used")
    ));
    let kept: Vec<_> = pass_on.bind(author).fetch_all(db).await?;
    let removal = Removal { kept: kept.len() as u32, removed: twins.len() as u32, lists };
    for (new_author, words) in WordTotals::by_author(kept) {
        credit::count_words(db, Some(new_author), words, LevelRule::Stays).await?;
    }
    let delete = Sql::new("DELETE FROM words WHERE author_id = $1").bind(author);
    let removed = removal.removed + delete.execute(db).await? as u32;
    Ok(Removal { removed, ..removal })
}
