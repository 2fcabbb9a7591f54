//! Links by which someone becomes a teacher. Each works once, within a week.

use shared::accounts::Role;
use shared::message::Code;

use super::Store;
use super::classes::add_teacher;
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::trust::TrustBefore;
use super::users::{self, NewUser};
use crate::actor::Actor;
use crate::auth::{Secret, SecretHash};
use crate::clock::now_ms;

const LASTS_MS: i64 = 7 * 24 * 60 * 60 * 1000;

impl Store {
    pub async fn invite(&self) -> Result<Secret> {
        let (transaction, secret) = (self.begin(Scope::Editing).await?, Secret::generate());
        Sql::new("DELETE FROM invitations WHERE expires_at <= $1")
            .bind(now_ms())
            .execute(&transaction)
            .await?;
        let insert = Sql::new("INSERT INTO invitations VALUES ($1, $2)");
        insert.bind(secret.hash().as_str()).bind(now_ms() + LASTS_MS).execute(&transaction).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// Refuses a code that would not work, before a password is hashed for it.
    pub async fn check_invitation(&self, code: &SecretHash) -> Result<()> {
        let find = Sql::new("SELECT 1 FROM invitations WHERE hash = $1 AND expires_at > $2");
        let works = find.bind(code.as_str()).bind(now_ms()).has_rows(&self.readers).await?;
        if works { Ok(()) } else { Err(Code::InvitationSpent.into()) }
    }

    pub async fn add_invited_teacher(&self, code: &SecretHash, user: &NewUser) -> Result<i64> {
        let transaction = self.begin(Scope::Everything).await?;
        spend(&transaction, code).await?;
        let id = users::insert(&transaction, user, true).await?;
        join_family(&transaction, id).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// One who can teach already leaves the invitation for whoever it was meant for.
    pub async fn promote_invited(&self, code: &SecretHash, actor: Actor) -> Result<()> {
        if actor.role < Role::Teacher {
            let transaction = self.begin(Scope::Everything).await?;
            spend(&transaction, code).await?;
            let trust = TrustBefore::note(&transaction, Some(actor.id)).await?;
            users::set_role(&transaction, actor.id, Role::Teacher).await?;
            trust.apply_changes(&transaction).await?;
            join_family(&transaction, actor.id).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

/// On a family's server, whoever is invited is another parent of the admin's children.
async fn join_family(db: &Db, user: i64) -> Result<()> {
    let find = Sql::new(
        "SELECT id FROM classes WHERE (SELECT family FROM instance) AND NOT archived
        AND 'admin' IN (SELECT role FROM class_teachers CROSS JOIN users ON users.id = user_id WHERE class_id = classes.id)",
    );
    for class in find.fetch_all::<u32>(db).await? {
        add_teacher(db, class, user).await?;
    }
    Ok(())
}

async fn spend(db: &Db, code: &SecretHash) -> Result<()> {
    let delete = Sql::new("DELETE FROM invitations WHERE hash = $1 AND expires_at > $2");
    let deleted = delete.bind(code.as_str()).bind(now_ms()).execute(db).await?;
    if deleted == 1 { Ok(()) } else { Err(Code::InvitationSpent.into()) }
}
