//! One's own account.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use shared::api::{
    BattleReport, PasswordChange, PlainPassword, ProfileChange, Rank, Review, Token, User,
};
use shared::message::Code;
use shared::run::Run;
use shared::text;
use shared::words::Entry;
use utoipa_axum::routes;

use super::{Routes, download};
use crate::auth::Attempt;
use crate::http::App;
use crate::http::admission::Spender;
use crate::http::caller::{Address, Caller};
use crate::http::cookies::Cookies;
use crate::http::extract::{Body, Query};
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::store::{Packed, Paging, Ranking, UserEdit};

/// The version of an exported account's format.
const EXPORT_VERSION: u32 = 1;

#[derive(Serialize)]
struct MyData {
    version: u32,
    account: User,
    tokens: Vec<Token>,
    words: Vec<Entry>,
    /// Each an [`OwnList`], already written, since that takes far less memory.
    lists: Vec<Box<RawValue>>,
    reviews: Vec<Review>,
    battles: Vec<BattleReport>,
    runs: Vec<Run<Value>>,
}

#[derive(Serialize)]
struct OwnList {
    name: String,
    words: Vec<Entry>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_me, edit_me, delete_me))
        .routes(routes!(change_password))
        .routes(routes!(get_rank))
        .routes(routes!(export_me))
}

/// See my account
#[utoipa::path(get, path = "/me", tag = "My account", security(("token" = ["player"])),
    responses((status = 200, description = "The account", body = User)))]
async fn get_me(State(app): State<App>, caller: Caller) -> Reply<Json<User>> {
    Ok(Json(app.store.account(caller.actor.id).await?.user))
}

/// See my place among those of my role
#[utoipa::path(get, path = "/me/rank", tag = "My account", security(("token" = ["player"])), params(Ranking),
    responses((status = 200, description = "My place in `/users` under that order", body = Rank)))]
async fn get_rank(
    State(app): State<App>,
    caller: Caller,
    Query(ranking): Query<Ranking>,
) -> Reply<Json<Rank>> {
    Ok(Json(app.store.rank(caller.actor.id, ranking).await?))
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
    app.live.recheck(caller.actor.id).await;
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
    app.live.shut_out(caller.actor.id).await;
    Ok((StatusCode::NO_CONTENT, [cookies.end_sign_in()]))
}

/// Download my account, with its words, lists, review list, battles and runs
#[utoipa::path(get, path = "/me/export", tag = "My account", security(("token" = ["player"])),
    responses((status = 200, description = "`version`, `account`, `tokens`, `words`, `lists`, `reviews`, `battles` and `runs`", body = Object)))]
async fn export_me(State(app): State<App>, caller: Caller) -> Reply<impl IntoResponse> {
    app.admission.spend(Limit::ExportsPerHour, Spender::Account(caller.actor.id))?;
    let (id, turn) = (caller.actor.id, app.exporters.turn().await);
    let mut lists = Vec::new();
    for name in app.store.list_names(Some(id)).await? {
        let words = app.store.entries(Some(&name), None).await?;
        lists.push(turn.run(move || as_json(&OwnList { name, words })).await);
    }
    let runs = app.store.runs_of(id).await?;
    let data = MyData {
        version: EXPORT_VERSION,
        account: app.store.account(id).await?.user,
        tokens: app.store.tokens(Some(id), Paging::ALL).await?.items,
        words: app.store.entries(None, Some(id)).await?,
        lists,
        reviews: app.store.reviews(id, false, Paging::ALL).await?.items,
        battles: app.store.battle_reports(id).await?,
        runs: turn.run(move || runs.iter().map(Packed::unpack).collect::<Result<_, _>>()).await?,
    };
    let headers = download(&data.account.username, "json", "application/json");
    Ok((headers, turn.run(move || Box::<str>::from(as_json(&data))).await))
}

fn as_json(data: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(data).expect("it is plain data")
}

/// Checks the password again, in case someone else has picked up the phone.
async fn confirm(app: &App, caller: Caller, Address(address): Address, guess: &str) -> Reply<()> {
    let account = app.store.account(caller.actor.id).await?;
    let hash = account.password_hash.ok_or(Code::BuiltInAccount)?;
    let attempt = Attempt {
        account: text::key(&account.user.username),
        address,
        known_as: Some("signed in".into()),
    };
    if app.verify(attempt, Some(hash), guess).await? {
        Ok(())
    } else {
        Err(Code::WrongPassword.into())
    }
}
