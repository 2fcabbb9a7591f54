//! Signing a pupil in with no password: by their card, or by their picture on a family's device.

use shared::api::{Member, SignInCard};
use shared::message::Code;

use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::pupils::{self, PupilRow};
use super::{Store, classes, membership, tokens};
use crate::actor::Actor;
use crate::auth::{Secret, SecretHash, code};

/// What a browser shows in place of a password.
pub enum Pass<'a> {
    Card(&'a str),
    /// A device's secret, and the username of the child whose picture was tapped.
    Picture(SecretHash, &'a str),
}

impl Store {
    /// Every pupil's card. Whoever has none gets a new one.
    pub async fn cards(&self, actor: Actor, class: u32) -> Result<Vec<SignInCard>> {
        let (transaction, mut cards) = (self.begin(Scope::Everything).await?, Vec::new());
        classes::taught_and_open(&transaction, actor, class).await?;
        for mut pupil in pupils::of(&transaction, class).await?.into_iter().filter(|it| it.approved)
        {
            let code = pupil.card.get_or_insert_with(|| code::generate(code::CARD_LENGTH)).clone();
            Sql::new("UPDATE users SET card = $2 WHERE id = $1")
                .bind(pupil.id)
                .bind(&code)
                .execute(&transaction)
                .await?;
            cards.push(SignInCard { pupil: pupil.into(), code });
        }
        transaction.commit().await?;
        Ok(cards)
    }

    /// Returns the pupil's id.
    pub async fn revoke_card(&self, actor: Actor, class: u32, username: &str) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        classes::taught(&transaction, actor, class).await?;
        let pupil = pupils::find(&transaction, class, username).await?;
        let ids = Vec::from_iter(pupil.approved.then_some(pupil.id));
        membership::revoke_cards(&transaction, &ids).await?;
        transaction.commit().await?;
        Ok(ids)
    }

    /// Returns the secret for the browser to keep, in place of any `earlier` one.
    pub async fn approve_device(
        &self,
        actor: Actor,
        class: u32,
        earlier: Option<SecretHash>,
    ) -> Result<Secret> {
        let (is_family, secret) = (self.settings().await?.family, Secret::generate());
        let transaction = self.begin(Scope::Editing).await?;
        classes::taught_and_open(&transaction, actor, class).await?;
        if !is_family {
            return Err(Code::FamiliesOnly.into());
        }
        let forget = Sql::new("DELETE FROM devices WHERE hash = $1");
        forget.bind(earlier.as_ref().map(SecretHash::as_str)).execute(&transaction).await?;
        let insert = Sql::new("INSERT INTO devices VALUES ($1, $2)");
        insert.bind(secret.hash().as_str()).bind(class).execute(&transaction).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// It signs the children out too. Returns their ids.
    pub async fn forget_devices(&self, actor: Actor, class: u32) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        classes::taught(&transaction, actor, class).await?;
        for statement in [
            "DELETE FROM devices WHERE class_id = $1",
            "DELETE FROM tokens WHERE by_card AND user_id IN (SELECT user_id FROM class_pupils WHERE class_id = $1 AND approved)",
        ] {
            Sql::new(statement).bind(class).execute(&transaction).await?;
        }
        let everyone = membership::everyone(&transaction, class).await?;
        transaction.commit().await?;
        Ok(everyone)
    }

    /// Those who can sign in by their pictures on a device.
    pub async fn children(&self, device: &SecretHash) -> Result<Vec<Member>> {
        Ok(children(&*self.begin(Scope::Reading).await?, device)
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }

    /// Returns the account's id and its sign-in.
    pub async fn sign_in_by(&self, pass: Pass<'_>, is_kept: bool) -> Result<(i64, Secret)> {
        // A wrong guess never takes the write lock.
        let user = holder(&*self.begin(Scope::Reading).await?, &pass).await?;
        let transaction = self.begin(Scope::Play(&[user])).await?;
        holder(&transaction, &pass).await?;
        let secret = tokens::add_sign_in(&transaction, user, is_kept, true).await?;
        transaction.commit().await?;
        Ok((user, secret))
    }
}

async fn holder(db: &Db, pass: &Pass<'_>) -> Result<i64> {
    let user = match pass {
        Pass::Card(typed) => {
            let find =
                Sql::new("SELECT id FROM users WHERE card = $1 AND NOT banned AND classes <> '[]'");
            find.bind(code::tidy(typed)).fetch_optional(db).await?
        }
        Pass::Picture(device, username) => {
            children(db, device).await?.iter().find(|it| it.is_called(username)).map(|it| it.id)
        }
    };
    Ok(user.ok_or(Code::CodeWrong)?)
}

async fn children(db: &Db, device: &SecretHash) -> Result<Vec<PupilRow>> {
    let find = Sql::new(
        "SELECT class_id FROM devices CROSS JOIN classes ON id = class_id WHERE hash = $1 AND NOT archived AND (SELECT family FROM instance)",
    );
    let Some(class) = find.bind(device.as_str()).fetch_optional(db).await? else {
        return Ok(Vec::new());
    };
    let banned = Sql::new(
        "SELECT id FROM class_pupils CROSS JOIN users ON id = user_id WHERE class_id = $1 AND banned",
    );
    let banned: Vec<i64> = banned.bind(class).fetch_all(db).await?;
    let pupils = pupils::of(db, class).await?.into_iter();
    Ok(pupils.filter(|it| it.approved && !banned.contains(&it.id)).collect())
}
