//! Signing a pupil in with no password: by their card, or by their picture on a family's device.

use shared::api::{Member, SignInCard};
use shared::message::Code;
use sqlx::SqliteConnection;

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
        let (mut transaction, mut cards) = (self.begin().await?, Vec::new());
        classes::taught_and_open(&mut transaction, actor, class).await?;
        for mut pupil in
            pupils::of(&mut transaction, class).await?.into_iter().filter(|it| it.approved)
        {
            let code = pupil.card.get_or_insert_with(|| code::generate(code::CARD_LENGTH)).clone();
            sqlx::query("UPDATE users SET card = $2 WHERE id = $1")
                .bind(pupil.id)
                .bind(&code)
                .execute(&mut *transaction)
                .await?;
            cards.push(SignInCard { pupil: pupil.into(), code });
        }
        transaction.commit().await?;
        Ok(cards)
    }

    /// Returns the pupil's id.
    pub async fn revoke_card(&self, actor: Actor, class: u32, username: &str) -> Result<Vec<i64>> {
        let mut transaction = self.begin().await?;
        classes::taught(&mut transaction, actor, class).await?;
        let pupil = pupils::find(&mut transaction, class, username).await?;
        let ids = Vec::from_iter(pupil.approved.then_some(pupil.id));
        membership::revoke_cards(&mut transaction, &ids).await?;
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
        let mut transaction = self.begin().await?;
        classes::taught_and_open(&mut transaction, actor, class).await?;
        if !is_family {
            return Err(Code::FamiliesOnly.into());
        }
        let forget = sqlx::query("DELETE FROM devices WHERE hash = $1");
        forget.bind(earlier.as_ref().map(SecretHash::as_str)).execute(&mut *transaction).await?;
        let insert = sqlx::query("INSERT INTO devices VALUES ($1, $2)");
        insert.bind(secret.hash().as_str()).bind(class).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// It signs the children out too. Returns their ids.
    pub async fn forget_devices(&self, actor: Actor, class: u32) -> Result<Vec<i64>> {
        let mut transaction = self.begin().await?;
        classes::taught(&mut transaction, actor, class).await?;
        for statement in [
            "DELETE FROM devices WHERE class_id = $1",
            "DELETE FROM tokens WHERE by_card AND user_id IN (SELECT user_id FROM class_pupils WHERE class_id = $1 AND approved)",
        ] {
            sqlx::query(statement).bind(class).execute(&mut *transaction).await?;
        }
        let everyone = membership::everyone(&mut transaction, class).await?;
        transaction.commit().await?;
        Ok(everyone)
    }

    /// Those who can sign in by their pictures on a device.
    pub async fn children(&self, device: &SecretHash) -> Result<Vec<Member>> {
        Ok(children(&mut *self.readers.begin().await?, device)
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }

    /// Returns the account's id and its sign-in.
    pub async fn sign_in_by(&self, pass: Pass<'_>, is_kept: bool) -> Result<(i64, Secret)> {
        // A wrong guess never takes the write lock.
        let user = holder(&mut *self.readers.begin().await?, &pass).await?;
        let mut transaction = self.begin().await?;
        holder(&mut transaction, &pass).await?;
        let secret = tokens::add_sign_in(&mut transaction, user, is_kept, true).await?;
        transaction.commit().await?;
        Ok((user, secret))
    }
}

async fn holder(connection: &mut SqliteConnection, pass: &Pass<'_>) -> Result<i64> {
    let user = match pass {
        Pass::Card(typed) => {
            let find = sqlx::query_scalar(
                "SELECT id FROM users WHERE card = $1 AND NOT banned AND classes <> '[]'",
            );
            find.bind(code::tidy(typed)).fetch_optional(connection).await?
        }
        Pass::Picture(device, username) => children(connection, device)
            .await?
            .iter()
            .find(|it| it.is_called(username))
            .map(|it| it.id),
    };
    Ok(user.ok_or(Code::CodeWrong)?)
}

async fn children(connection: &mut SqliteConnection, device: &SecretHash) -> Result<Vec<PupilRow>> {
    let find = sqlx::query_scalar(
        "SELECT class_id FROM devices CROSS JOIN classes ON id = class_id WHERE hash = $1 AND NOT archived AND (SELECT family FROM instance)",
    );
    let Some(class) = find.bind(device.as_str()).fetch_optional(&mut *connection).await? else {
        return Ok(Vec::new());
    };
    Ok(pupils::of(connection, class).await?.into_iter().filter(|it| it.approved).collect())
}
