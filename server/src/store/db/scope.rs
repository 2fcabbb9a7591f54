//! What a transaction may change, and so which others it waits for.

/// On SQLite all writers take turns. On PostgreSQL they run at once, as far as their scopes allow.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// Changes nothing, and sees the database as it stood at one moment.
    Reading,
    /// A moment's work on what belongs to these accounts. On SQLite, many share one commit.
    Play(&'a [i64]),
    /// Like `Play`, but may take long.
    Players(&'a [i64]),
    /// Changes only rows that it locks itself, in tables that nothing else depends on.
    Apart,
    /// Adds or edits what people share, such as words, lists and accounts. These run one at a time, while play goes on.
    /// So it must not delete a row that play refers to, or change more than one account that exists.
    Editing,
    /// Runs alone: it may delete anything, or change who is trusted.
    Everything,
}
