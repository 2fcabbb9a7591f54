//! Words, one at a time.

use axum::Json;
use axum::http::StatusCode;
use shared::api::{BankWord, NewWord, Page, WordChange};
use shared::words::Entry;
use utoipa_axum::routes;

use super::replies::{Created, created};
use crate::http::app::{App, Routes};
use crate::http::caller::Setter;
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::privacy::Viewer;
use crate::store::{Paging, WordFilter};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_words, add_word)).routes(routes!(
        get_word,
        edit_word,
        delete_word
    ))
}

/// List or search words
///
/// A hidden word is there only for its author and for admins.
#[utoipa::path(get, path = "/words", tag = "Words", params(WordFilter, Paging),
    responses((status = 200, description = "The words", body = Page<BankWord>)))]
async fn list_words(
    app: App,
    viewer: Viewer,
    Query(filter): Query<WordFilter>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<BankWord>>> {
    Ok(Json(app.store.words(viewer, &filter, paging).await?))
}

/// Add a word
///
/// One that the bank has, in any case or width, gets 409.
#[utoipa::path(post, path = "/words", tag = "Words", security(("token" = ["setter"])), request_body = NewWord,
    responses((status = 201, description = "The word", body = BankWord)))]
async fn add_word(
    app: App,
    Setter(author): Setter,
    Body(new): Body<NewWord>,
) -> Reply<Created<BankWord>> {
    let entry = Entry::parse(
        &new.word,
        [new.phonetic, new.meaning_zh, new.meaning_en, new.example, new.example_zh],
    )?;
    app.store.add_word(author.actor, &entry).await?;
    Ok(created(app.store.word(author.viewer(), entry.word.as_str(), None).await?))
}

/// See a word
#[utoipa::path(get, path = "/words/{word}", tag = "Words",
    responses((status = 200, description = "The word", body = BankWord)))]
async fn get_word(app: App, viewer: Viewer, Path(word): Path<String>) -> Reply<Json<BankWord>> {
    Ok(Json(app.store.word(viewer, &word, None).await?))
}

/// Change a word
///
/// A setter can change only their own. Lists that had it just as the bank did get the change too.
/// An added word that is respelt as another word of the bank becomes that word.
#[utoipa::path(patch, path = "/words/{word}", tag = "Words", security(("token" = ["setter"])),
    request_body = WordChange, responses((status = 200, description = "The word", body = BankWord)))]
async fn edit_word(
    app: App,
    Setter(caller): Setter,
    Path(word): Path<String>,
    Body(change): Body<WordChange>,
) -> Reply<Json<BankWord>> {
    let word = app.store.edit_word(caller.actor, &word, change).await?;
    Ok(Json(app.store.word(caller.viewer(), word.as_str(), None).await?))
}

/// Delete a word
///
/// It leaves every list. A setter can delete only their own, and none that is in someone else's list.
#[utoipa::path(delete, path = "/words/{word}", tag = "Words", security(("token" = ["setter"])),
    responses((status = 204, description = "It is gone")))]
async fn delete_word(
    app: App,
    Setter(caller): Setter,
    Path(word): Path<String>,
) -> Reply<StatusCode> {
    app.store.delete_word(caller.actor, &word).await?;
    Ok(StatusCode::NO_CONTENT)
}
