//! Renaming, moving and removing a pupil. Each method returns the accounts whose classes have changed.

use shared::accounts::Nickname;
use shared::api::{MemberChange, PICTURES, check_range};
use shared::message::Code;
use shared::text;
use unicode_normalization::UnicodeNormalization;

use super::db::{Scope, Sql};
use super::error::{Result, if_taken};
use super::pupils::{self, PupilRow};
use super::{Store, classes, membership};
use crate::actor::Actor;

const MAX_NUMBER_CHARS: usize = 20;

impl Store {
    pub async fn change_pupil(
        &self,
        actor: Actor,
        class: u32,
        username: &str,
        change: &MemberChange,
    ) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        let db = &*transaction;
        classes::taught(db, actor, class).await?;
        let pupil = pupils::find(db, class, username).await?;
        let to = match change.class {
            Some(other) => classes::taught_and_open(db, actor, other).await?.id,
            None => class,
        };
        let name: Nickname = change.name.as_ref().unwrap_or(&pupil.name).parse()?;
        let (number, picture) = (
            text::tidy(change.number.as_ref().unwrap_or(&pupil.number)).nfkc().collect::<String>(),
            change.picture.unwrap_or(pupil.picture),
        );
        check_range("picture", picture, 0..=PICTURES - 1)?;
        let picture = match to != class || picture != pupil.picture {
            true => pupils::free_picture(db, to, picture).await?,
            false => picture,
        };
        if change.picture.is_some_and(|it| it != picture) && to == class {
            return Err(Code::PictureTaken.into());
        }
        if number.chars().count() > MAX_NUMBER_CHARS {
            return Err(Code::Invalid
                .with(format!("a number has at most {MAX_NUMBER_CHARS} characters"))
                .into());
        }
        let update = Sql::new(
            "UPDATE class_pupils SET class_id = $3, name = $4, number = $5, picture = $6, approved = approved OR $7,
                joined_on = IIF($3 = $1 AND approved, joined_on, $8)
            WHERE class_id = $1 AND user_id = $2",
        );
        let update = update
            .bind(class)
            .bind(pupil.id)
            .bind(to)
            .bind(name.as_str())
            .bind(number)
            .bind(picture);
        update
            .bind(change.approved)
            .bind(self.today())
            .execute(db)
            .await
            .map_err(if_taken(Code::AlreadyInClass.into()))?;
        let rename = Sql::new(
            "UPDATE users SET nickname = $2, nickname_key = $3 WHERE id = $1 AND managed AND NOT listed AND $4",
        );
        let rename = rename.bind(pupil.id).bind(name.as_str()).bind(text::key(name.as_str()));
        rename.bind(name.as_str() != pupil.name).execute(db).await?;
        pupils::refuse_if_overfull(db, to).await?;
        // A teacher who is left behind knows their card.
        let now = membership::teachers(db, to).await?;
        if pupil.approved
            && membership::teachers(db, class).await?.iter().any(|it| !now.contains(it))
        {
            membership::revoke_cards(db, &[pupil.id]).await?;
        }
        membership::refresh(db, &[pupil.id]).await?;
        transaction.commit().await?;
        Ok(vec![pupil.id])
    }

    /// Their marks in the class go too.
    pub async fn remove_pupil(&self, actor: Actor, class: u32, username: &str) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        classes::taught(&transaction, actor, class).await?;
        let PupilRow { id, approved, .. } = pupils::find(&transaction, class, username).await?;
        for statement in [
            "DELETE FROM class_pupils WHERE class_id = $1 AND user_id = $2",
            "DELETE FROM work WHERE user_id = $2 AND assignment_id IN (SELECT id FROM assignments WHERE class_id = $1)",
        ] {
            Sql::new(statement).bind(class).bind(id).execute(&transaction).await?;
        }
        // Its teachers know the card of one whom they had let in.
        membership::revoke_cards(&transaction, &Vec::from_iter(approved.then_some(id))).await?;
        membership::after_leaving(&transaction, &[id]).await?;
        transaction.commit().await?;
        Ok(vec![id])
    }
}
