//! Lists, and the words in them. A setter can change only their own lists.

use axum::Json;
use axum::http::StatusCode;
use shared::api::{BankWord, Glosses, List, Name, Page, WordChange};
use shared::words::{Entry, ListName};
use utoipa_axum::routes;

use super::replies::{Created, created};
use crate::http::app::{App, Routes};
use crate::http::caller::{Caller, Setter};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::names::NameKind;
use crate::privacy::Viewer;
use crate::store::{ListFilter, Paging};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_lists, add_list))
        .routes(routes!(get_list, rename_list, delete_list))
        .routes(routes!(get_filed_word, file_word, edit_filed_word, unfile_word))
}

fn checked_name(caller: Caller, name: &str) -> Reply<ListName> {
    let name: ListName = name.parse()?;
    NameKind::List.refuse_abuse(name.as_str(), caller.viewer().language)?;
    Ok(name)
}

/// List the lists
///
/// A hidden list is there only for its owner and for admins.
#[utoipa::path(get, path = "/lists", tag = "Lists", params(ListFilter, Paging),
    responses((status = 200, description = "People's own from the newest, and then the built-in ones", body = Page<List>)))]
async fn list_lists(
    app: App,
    viewer: Viewer,
    Query(filter): Query<ListFilter>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<List>>> {
    Ok(Json(app.store.lists(viewer, &filter, paging).await?))
}

/// Make an empty list
#[utoipa::path(post, path = "/lists", tag = "Lists", security(("token" = ["setter"])), request_body = Name,
    responses((status = 201, description = "The list", body = List)))]
async fn add_list(
    app: App,
    Setter(owner): Setter,
    Body(Name { name }): Body<Name>,
) -> Reply<Created<List>> {
    let name = checked_name(owner, &name)?;
    app.store.add_list(owner.actor, &name).await?;
    Ok(created(app.store.list(owner.viewer(), name.as_str()).await?))
}

/// See a list
///
/// Its words are at `/words?list=NAME`.
#[utoipa::path(get, path = "/lists/{name}", tag = "Lists",
    responses((status = 200, description = "The list", body = List)))]
async fn get_list(app: App, viewer: Viewer, Path(name): Path<String>) -> Reply<Json<List>> {
    Ok(Json(app.store.list(viewer, &name).await?))
}

/// Rename a list
///
/// Its old name still leads to it in reading and playing, until another list takes that name.
#[utoipa::path(patch, path = "/lists/{name}", tag = "Lists", security(("token" = ["setter"])),
    request_body = Name, responses((status = 200, description = "The list", body = List)))]
async fn rename_list(
    app: App,
    Setter(caller): Setter,
    Path(name): Path<String>,
    Body(new): Body<Name>,
) -> Reply<Json<List>> {
    let new = checked_name(caller, &new.name)?;
    app.store.rename_list(caller.actor, &name, &new).await?;
    Ok(Json(app.store.list(caller.viewer(), new.as_str()).await?))
}

/// Delete a list
///
/// Its words stay in the bank.
#[utoipa::path(delete, path = "/lists/{name}", tag = "Lists", security(("token" = ["setter"])),
    responses((status = 204, description = "It is gone")))]
async fn delete_list(
    app: App,
    Setter(caller): Setter,
    Path(name): Path<String>,
) -> Reply<StatusCode> {
    app.store.delete_list(caller.actor, &name).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See a word as a list has it
#[utoipa::path(get, path = "/lists/{name}/words/{word}", tag = "Lists",
    responses((status = 200, description = "The word", body = BankWord)))]
async fn get_filed_word(
    app: App,
    viewer: Viewer,
    Path((name, word)): Path<(String, String)>,
) -> Reply<Json<BankWord>> {
    Ok(Json(app.store.word(viewer, &word, Some(&name)).await?))
}

/// Put a word in a list, or set the list's meanings for it
///
/// A word that the bank lacks is added to it. The body may be left out.
#[utoipa::path(put, path = "/lists/{name}/words/{word}", tag = "Lists", security(("token" = ["setter"])),
    request_body = Glosses, responses((status = 200, description = "The word", body = BankWord)))]
async fn file_word(
    app: App,
    Setter(caller): Setter,
    Path((name, word)): Path<(String, String)>,
    Body(own): Body<Glosses>,
) -> Reply<Json<BankWord>> {
    let entry = Entry::parse(
        &word,
        [own.phonetic, own.meaning_zh, own.meaning_en, own.example, own.example_zh],
    )?;
    app.store.file_word(caller.actor, &name, &entry).await?;
    Ok(Json(app.store.word(caller.viewer(), &word, Some(&name)).await?))
}

/// Correct a word in a list
///
/// The reviews that came through the list follow it. A typo that no other list has leaves the bank.
#[utoipa::path(patch, path = "/lists/{name}/words/{word}", tag = "Lists", security(("token" = ["setter"])),
    request_body = WordChange, responses((status = 200, description = "The word", body = BankWord)))]
async fn edit_filed_word(
    app: App,
    Setter(caller): Setter,
    Path((name, word)): Path<(String, String)>,
    Body(change): Body<WordChange>,
) -> Reply<Json<BankWord>> {
    let word = app.store.edit_filed_word(caller.actor, &name, &word, change).await?;
    Ok(Json(app.store.word(caller.viewer(), word.as_str(), Some(&name)).await?))
}

/// Take a word out of a list
///
/// It stays in the bank.
#[utoipa::path(delete, path = "/lists/{name}/words/{word}", tag = "Lists", security(("token" = ["setter"])),
    responses((status = 204, description = "It is out")))]
async fn unfile_word(
    app: App,
    Setter(caller): Setter,
    Path((name, word)): Path<(String, String)>,
) -> Reply<StatusCode> {
    app.store.unfile_word(caller.actor, &name, &word).await?;
    Ok(StatusCode::NO_CONTENT)
}
