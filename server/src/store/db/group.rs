//! One SQLite connection, on which short transactions can share a commit.
//!
//! A group is one real transaction, and each of its members is a savepoint in it. A member that fails is undone alone.
//! The others hear of success only once the group is on disk.

use tokio::sync::oneshot;

use crate::store::error::Result;

pub struct Connection {
    pub sqlite: rusqlite::Connection,
    /// While a group is open, the members that wait for its commit.
    group: Option<Vec<oneshot::Sender<Result<()>>>>,
    has_member: bool,
}

impl Connection {
    pub fn new(sqlite: rusqlite::Connection) -> Self {
        Self { sqlite, group: None, has_member: false }
    }

    pub fn run(&self, command: &str) -> Result<()> {
        Ok(self.sqlite.prepare_cached(command)?.execute([]).map(drop)?)
    }

    /// SQLite ends a transaction by itself when the disk fills.
    pub fn has_open_group(&self) -> bool {
        self.group.is_some() && !self.sqlite.is_autocommit()
    }

    /// Takes the write lock at once: a transaction that asks for it midway is refused, not queued.
    pub fn begin_writing(&mut self) -> Result<()> {
        self.commit_group();
        self.run("BEGIN IMMEDIATE")
    }

    pub fn open_group(&mut self) -> Result<()> {
        self.begin_writing()?;
        self.group = Some(Vec::new());
        Ok(())
    }

    pub fn begin_member(&mut self) -> Result<()> {
        self.run("SAVEPOINT member")?;
        self.has_member = true;
        Ok(())
    }

    /// The receiver gets the outcome of the group's commit.
    pub fn finish_member(&mut self) -> Result<oneshot::Receiver<Result<()>>> {
        self.run("RELEASE member")?;
        self.has_member = false;
        let (sender, outcome) = oneshot::channel();
        self.group.get_or_insert_default().push(sender);
        Ok(outcome)
    }

    pub fn commit_group(&mut self) {
        if let Some(members) = self.group.take() {
            let outcome = self.run("COMMIT");
            self.undo_unfinished();
            members.into_iter().for_each(|it| _ = it.send(outcome.clone()));
        }
    }

    /// Undoes the member or the transaction that is under way, if there is one.
    pub fn undo_unfinished(&mut self) {
        let is_in_doubt = match std::mem::take(&mut self.has_member) {
            true => self.sqlite.execute_batch("ROLLBACK TO member; RELEASE member").is_err(),
            false => self.group.is_none(),
        };
        if is_in_doubt && !self.sqlite.is_autocommit() {
            let _ = self.run("ROLLBACK");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_three_members(harm: &str) -> (Connection, Vec<oneshot::Receiver<Result<()>>>) {
        let mut connection = Connection::new(rusqlite::Connection::open_in_memory().unwrap());
        connection.run("CREATE TABLE kept (number)").unwrap();
        connection.open_group().unwrap();
        let mut outcomes = Vec::new();
        for number in 1..=3 {
            connection.begin_member().unwrap();
            connection.run(&format!("INSERT INTO kept VALUES ({number})")).unwrap();
            match number {
                2 => connection.undo_unfinished(),
                _ => outcomes.push(connection.finish_member().unwrap()),
            }
        }
        assert!(outcomes.iter_mut().all(|it| it.try_recv().is_err()), "none is told too soon");
        connection.sqlite.execute_batch(harm).unwrap();
        connection.commit_group();
        (connection, outcomes)
    }

    #[test]
    fn a_member_that_fails_is_undone_alone_and_a_lost_group_fails_every_member() {
        for (harm, is_stored, kept) in [("", true, Some("1,3")), ("ROLLBACK", false, None)] {
            let (connection, mut outcomes) = with_three_members(harm);
            assert!(outcomes.iter_mut().all(|it| it.try_recv().unwrap().is_ok() == is_stored));
            let read = "SELECT GROUP_CONCAT(number) FROM kept";
            let stored: Option<String> =
                connection.sqlite.query_row(read, [], |it| it.get(0)).unwrap();
            assert_eq!(stored.as_deref(), kept);
        }
    }
}
