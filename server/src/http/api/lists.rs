//! Lists, and the words in them. A setter can change only their own lists.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use shared::api::{BankWord, Glosses, List, Name, Page};
use shared::words::Entry;
use utoipa_axum::routes;

use super::{Created, Routes, created};
use crate::http::App;
use crate::http::caller::{Caller, Setter};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::store::{ListFilter, Paging};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_lists, add_list))
        .routes(routes!(get_list, rename_list, delete_list))
        .routes(routes!(get_filed_word, file_word, unfile_word))
}

/// List the lists
#[utoipa::path(get, path = "/lists", tag = "Lists", params(ListFilter, Paging),
    responses((status = 200, description = "Newest first", body = Page<List>)))]
async fn list_lists(
    State(app): State<App>,
    caller: Option<Caller>,
    Query(filter): Query<ListFilter>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<List>>> {
    Ok(Json(app.store.lists(&filter, caller.map(|it| it.actor.id), paging).await?))
}

/// Make an empty list
#[utoipa::path(post, path = "/lists", tag = "Lists", security(("token" = ["setter"])), request_body = Name,
    responses((status = 201, description = "The list", body = List)))]
async fn add_list(
    State(app): State<App>,
    Setter(owner): Setter,
    Body(Name { name }): Body<Name>,
) -> Reply<Created<List>> {
    Ok(created(app.store.add_list(owner, &name.parse()?).await?))
}

/// See a list
///
/// Its words are at `/words?list=NAME`.
#[utoipa::path(get, path = "/lists/{name}", tag = "Lists",
    responses((status = 200, description = "The list", body = List)))]
async fn get_list(State(app): State<App>, Path(name): Path<String>) -> Reply<Json<List>> {
    Ok(Json(app.store.list(&name).await?))
}

/// Rename a list
#[utoipa::path(patch, path = "/lists/{name}", tag = "Lists", security(("token" = ["setter"])),
    request_body = Name, responses((status = 200, description = "The list", body = List)))]
async fn rename_list(
    State(app): State<App>,
    Setter(actor): Setter,
    Path(name): Path<String>,
    Body(new): Body<Name>,
) -> Reply<Json<List>> {
    Ok(Json(app.store.rename_list(actor, &name, &new.name.parse()?).await?))
}

/// Delete a list
///
/// Its words stay in the bank.
#[utoipa::path(delete, path = "/lists/{name}", tag = "Lists", security(("token" = ["setter"])),
    responses((status = 204, description = "It is gone")))]
async fn delete_list(
    State(app): State<App>,
    Setter(actor): Setter,
    Path(name): Path<String>,
) -> Reply<StatusCode> {
    app.store.delete_list(actor, &name).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See a word as a list has it
#[utoipa::path(get, path = "/lists/{name}/words/{word}", tag = "Lists",
    responses((status = 200, description = "The word", body = BankWord)))]
async fn get_filed_word(
    State(app): State<App>,
    Path((name, word)): Path<(String, String)>,
) -> Reply<Json<BankWord>> {
    Ok(Json(app.store.word(&word, Some(&name)).await?))
}

/// Put a word in a list, or set the list's meanings for it
///
/// A word that the bank lacks is added to it. The body may be left out.
#[utoipa::path(put, path = "/lists/{name}/words/{word}", tag = "Lists", security(("token" = ["setter"])),
    request_body = Glosses, responses((status = 200, description = "The word", body = BankWord)))]
async fn file_word(
    State(app): State<App>,
    Setter(actor): Setter,
    Path((name, word)): Path<(String, String)>,
    Body(own): Body<Glosses>,
) -> Reply<Json<BankWord>> {
    let entry = Entry::parse(&word, [own.phonetic, own.meaning_zh, own.meaning_en])?;
    app.store.file_word(actor, &name, entry).await?;
    Ok(Json(app.store.word(&word, Some(&name)).await?))
}

/// Take a word out of a list
///
/// It stays in the bank.
#[utoipa::path(delete, path = "/lists/{name}/words/{word}", tag = "Lists", security(("token" = ["setter"])),
    responses((status = 204, description = "It is out")))]
async fn unfile_word(
    State(app): State<App>,
    Setter(actor): Setter,
    Path((name, word)): Path<(String, String)>,
) -> Reply<StatusCode> {
    app.store.unfile_word(actor, &name, &word).await?;
    Ok(StatusCode::NO_CONTENT)
}
