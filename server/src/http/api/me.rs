//! One's own account.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};
use shared::api::{PasswordChange, PlainPassword, ProfileChange, User};
use shared::message::Code;
use shared::text;
use utoipa_axum::routes;

use super::{Routes, download};
use crate::auth::Attempt;
use crate::http::App;
use crate::http::caller::{Address, Caller};
use crate::http::cookies::Cookies;
use crate::http::extract::Body;
use crate::http::problem::Reply;
use crate::store::{Paging, UserEdit};

/// The version of an exported account's format.
const EXPORT_VERSION: u32 = 1;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_me, edit_me, delete_me))
        .routes(routes!(change_password))
        .routes(routes!(export_me))
}

/// See my account
#[utoipa::path(get, path = "/me", tag = "My account", security(("token" = ["player"])),
    responses((status = 200, description = "The account", body = User)))]
async fn get_me(State(app): State<App>, caller: Caller) -> Reply<Json<User>> {
    Ok(Json(app.store.account(caller.actor.id).await?.user))
}

/// Change my nickname
#[utoipa::path(patch, path = "/me", tag = "My account", security(("token" = ["player"])),
    request_body = ProfileChange, responses((status = 200, description = "The account", body = User)))]
async fn edit_me(
    State(app): State<App>,
    caller: Caller,
    Body(change): Body<ProfileChange>,
) -> Reply<Json<User>> {
    let edit = UserEdit { nickname: Some(change.nickname.parse()?), ..UserEdit::default() };
    Ok(Json(app.store.edit_user(caller.actor.id, &edit).await?.user))
}

/// Change my password
///
/// It ends every sign-in and token of the account but the one that asks.
#[utoipa::path(put, path = "/me/password", tag = "My account", security(("token" = ["player"])),
    request_body = PasswordChange, responses((status = 204, description = "It is changed")))]
async fn change_password(
    State(app): State<App>,
    caller: Caller,
    address: Address,
    Body(change): Body<PasswordChange>,
) -> Reply<StatusCode> {
    let password = change.password.parse()?;
    confirm(&app, caller, address, &change.current_password).await?;
    let (password_hash, sparing) = (Some(app.hash(password).await), Some(caller.token));
    let edit = UserEdit { password_hash, sparing, ..UserEdit::default() };
    app.store.edit_user(caller.actor.id, &edit).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete my account
///
/// Its words and lists stay, with no name on them, unless they were awaiting approval.
#[utoipa::path(delete, path = "/me", tag = "My account", security(("token" = ["player"])),
    request_body = PlainPassword, responses((status = 204, description = "It is gone")))]
async fn delete_me(
    State(app): State<App>,
    caller: Caller,
    address: Address,
    cookies: Cookies,
    Body(proof): Body<PlainPassword>,
) -> Reply<impl IntoResponse> {
    confirm(&app, caller, address, &proof.password).await?;
    app.store.delete_user(caller.actor.id).await?;
    Ok((StatusCode::NO_CONTENT, [cookies.end_sign_in()]))
}

/// Download everything kept about me
#[utoipa::path(get, path = "/me/export", tag = "My account", security(("token" = ["player"])),
    responses((status = 200, description = "`version`, `account`, `tokens`, `words` and `lists`", body = Object)))]
async fn export_me(State(app): State<App>, caller: Caller) -> Reply<impl IntoResponse> {
    let id = caller.actor.id;
    let account = app.store.account(id).await?.user;
    let tokens = app.store.tokens(Some(id), Paging::LARGEST).await?.items;
    let words = app.store.entries(None, Some(id)).await?;
    let mut lists = Vec::new();
    for name in app.store.list_names(Some(id)).await? {
        lists.push((app.store.entries(Some(&name), None).await?, name));
    }
    let headers = download(&account.username, "json", "application/json");
    let write = move || {
        let lists: Value =
            lists.iter().map(|(words, name)| json!({ "name": name, "words": words })).collect();
        let all = json!({
            "version": EXPORT_VERSION, "account": account, "tokens": tokens, "words": words, "lists": lists,
        });
        format!("{all:#}")
    };
    Ok((headers, app.files.run(write).await))
}

/// Checks the password again, in case someone else has picked up the phone.
async fn confirm(app: &App, caller: Caller, Address(address): Address, guess: &str) -> Reply<()> {
    let account = app.store.account(caller.actor.id).await?;
    let hash = account.password_hash.ok_or(Code::BuiltInAccount)?;
    let attempt = Attempt { account: text::key(&account.user.username), address, is_known: true };
    if app.verify(attempt, Some(hash), guess).await? {
        Ok(())
    } else {
        Err(Code::WrongPassword.into())
    }
}
