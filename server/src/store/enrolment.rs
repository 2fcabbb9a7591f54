//! How pupils come into a class: from a roster, with an account that they have, or by its join code.

use shared::accounts::{Nickname, Role, Username};
use shared::api::PICTURES;
use shared::message::Code;
use shared::text;

use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::users::{self, NewUser};
use super::{Store, classes, membership, pupils, tokens};
use crate::actor::Actor;
use crate::auth::{PasswordHash, Secret, code};

/// A pupil who needs an account.
pub struct Newcomer {
    pub name: Nickname,
    pub number: String,
    pub password_hash: PasswordHash,
}

impl Store {
    /// Makes a class with its pupils, all or none. Returns its id and their usernames.
    pub async fn add_class(
        &self,
        actor: Actor,
        name: &str,
        newcomers: &[Newcomer],
    ) -> Result<(u32, Vec<String>)> {
        let transaction = self.begin(Scope::Editing).await?;
        let id = classes::create(&transaction, actor.id, name).await?;
        let usernames = enrol(&transaction, id, newcomers, self.today()).await?;
        transaction.commit().await?;
        Ok((id, usernames))
    }

    /// Returns the newcomers' usernames, and the ids of the `known`. A teacher can add only pupils of their own.
    pub async fn add_pupils(
        &self,
        actor: Actor,
        class: u32,
        newcomers: &[Newcomer],
        known: &[String],
    ) -> Result<(Vec<String>, Vec<i64>)> {
        let (transaction, mut added) = (self.begin(Scope::Everything).await?, Vec::new());
        let db = &*transaction;
        classes::taught_and_open(db, actor, class).await?;
        for username in known {
            let find = Sql::new(
                "SELECT id, nickname FROM users WHERE key = $1 AND role = 'player' AND ($3 OR EXISTS (
                    SELECT 1 FROM class_pupils AS pupil CROSS JOIN class_teachers AS teacher USING (class_id)
                    WHERE pupil.user_id = users.id AND pupil.approved AND teacher.user_id = $2))",
            );
            let find = find.bind(text::key(username)).bind(actor.id).bind(actor.is_admin());
            let (user, name): (i64, String) =
                find.fetch_optional(db).await?.ok_or(Code::NotAPupil.with(username))?;
            seat(db, class, user, [&name, ""], true, self.today()).await?;
            added.push(user);
        }
        let usernames = enrol(db, class, newcomers, self.today()).await?;
        transaction.commit().await?;
        Ok((usernames, added))
    }

    /// The id of the class that has this join code.
    pub async fn class_to_join(&self, join_code: &str) -> Result<u32> {
        let find = Sql::new("SELECT id FROM classes WHERE join_code = $1 AND NOT archived");
        Ok(find
            .bind(code::tidy(join_code))
            .fetch_optional(&self.readers)
            .await?
            .ok_or(Code::CodeWrong)?)
    }

    /// Puts a player before a class's teachers.
    pub async fn apply(&self, class: u32, user: i64, name: &Nickname) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        seat(&transaction, class, user, [name.as_str(), ""], false, self.today()).await?;
        transaction.commit().await
    }

    /// Like [`Self::apply`], for a guest. Makes their account, and returns its sign-in.
    pub async fn apply_as_guest(&self, class: u32, newcomer: &Newcomer) -> Result<Secret> {
        let transaction = self.begin(Scope::Editing).await?;
        let (user, _) = make_account(&transaction, newcomer).await?;
        seat(&transaction, class, user, [newcomer.name.as_str(), ""], false, self.today()).await?;
        // It is kept, since they have no other way in until they get a card.
        let secret = tokens::add_sign_in(&transaction, user, true, true).await?;
        transaction.commit().await?;
        Ok(secret)
    }
}

async fn enrol(db: &Db, class: u32, newcomers: &[Newcomer], today: u32) -> Result<Vec<String>> {
    let mut usernames = Vec::new();
    for newcomer in newcomers {
        let (user, username) = make_account(db, newcomer).await?;
        seat(db, class, user, [newcomer.name.as_str(), &newcomer.number], true, today).await?;
        usernames.push(username.as_str().into());
    }
    Ok(usernames)
}

/// A namesake, anywhere on the server, is someone else, and gets a numbered username.
async fn make_account(db: &Db, newcomer: &Newcomer) -> Result<(i64, Username)> {
    let mut number = 1;
    let username = loop {
        let username = Username::from_name(newcomer.name.as_str(), number)?;
        let find = Sql::new("SELECT 1 FROM users WHERE key = $1").bind(username.key());
        if !find.has_rows(db).await? {
            break username;
        }
        number += 1;
    };
    let (nickname, password_hash) = (newcomer.name.clone(), newcomer.password_hash.clone());
    let user = NewUser { username, nickname, role: Role::Player, listed: false, password_hash };
    let id = users::insert(db, &user, true).await?;
    Sql::new("UPDATE users SET managed = TRUE WHERE id = $1").bind(id).execute(db).await?;
    Ok((id, user.username))
}

async fn seat(
    db: &Db,
    class: u32,
    user: i64,
    [name, number]: [&str; 2],
    is_approved: bool,
    today: u32,
) -> Result<()> {
    let picture = pupils::free_picture(db, class, user as u32 % PICTURES).await?;
    let insert = Sql::new(
        "INSERT INTO class_pupils VALUES ($1, $2, $3, $4, $5, $6, $7)
        ON CONFLICT (class_id, user_id) DO UPDATE SET approved = class_pupils.approved OR $6,
            joined_on = IIF(class_pupils.approved, class_pupils.joined_on, $7)",
    );
    let insert = insert.bind(class).bind(user).bind(name).bind(number).bind(picture);
    insert.bind(is_approved).bind(today).execute(db).await?;
    pupils::refuse_if_overfull(db, class).await?;
    membership::refresh(db, &[user]).await
}
