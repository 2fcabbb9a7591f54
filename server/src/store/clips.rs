//! The recordings that a list's owner has made of its words.

use shared::message::Code;

use super::audience::Audience;
use super::db::{Scope, Sql};
use super::error::Result;
use super::{Store, list_words, lists};
use crate::actor::Actor;
use crate::clock::now_ms;
use crate::privacy::Viewer;

pub struct Clip {
    /// A hash of the content, with the extension of its type.
    pub name: String,
    pub content: Vec<u8>,
}

impl Store {
    /// Gives a word of a list this recording, in place of any that it had. With none, it has the built-in one again.
    pub async fn set_clip(
        &self,
        actor: Actor,
        list: &str,
        word: &str,
        clip: Option<Clip>,
    ) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        let db = &*transaction;
        let list = lists::managed(db, actor, list).await?;
        let word = list_words::filed(db, &list, word).await?.id;
        let delete = Sql::new("DELETE FROM clips WHERE list_id = $1 AND word_id = $2");
        delete.bind(list.id).bind(word).execute(db).await?;
        if let Some(Clip { name, content }) = clip {
            let insert = Sql::new(
                "INSERT INTO clips (list_id, word_id, name, created_at, content) VALUES ($1, $2, $3, $4, $5)",
            );
            insert
                .bind(list.id)
                .bind(word)
                .bind(name)
                .bind(now_ms())
                .bind(content)
                .execute(db)
                .await?;
            self.check_clips(db, actor).await?;
        }
        transaction.commit().await
    }

    /// A recording's content, if a list that the viewer can see has it.
    pub async fn clip(&self, viewer: Viewer, name: &str) -> Result<Vec<u8>> {
        let sql = Sql::new(format!(
            "SELECT content FROM clips CROSS JOIN lists ON lists.id = list_id WHERE clips.name = $1 AND {} LIMIT 1",
            Audience::reading(viewer).sees("owner_id")
        ));
        Ok(sql.bind(name).fetch_optional(&self.readers).await?.ok_or(Code::MediaNotFound)?)
    }

    /// Each recording in an account's lists, with the list's name and the word.
    pub async fn clips_of(&self, owner: i64) -> Result<Vec<(String, String, Clip)>> {
        let all = Sql::new(
            "SELECT lists.name, word, clips.name, content FROM lists CROSS JOIN clips ON list_id = lists.id
            CROSS JOIN words ON words.id = word_id WHERE owner_id = $1",
        );
        let all = all.bind(owner).fetch_all(&self.readers).await?.into_iter();
        Ok(all.map(|(list, word, name, content)| (list, word, Clip { name, content })).collect())
    }
}
