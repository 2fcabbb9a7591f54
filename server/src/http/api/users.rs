//! Other people's accounts.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use shared::accounts::Role;
use shared::api::{
    BattleRecord, Page, PasswordReset, PlainPassword, Pupil, Removal, Roster, RosterReport,
    Skipped, User, UserChange,
};
use shared::message::Code;
use utoipa_axum::routes;

use super::Routes;
use crate::auth::generate_password;
use crate::http::App;
use crate::http::caller::{Admin, Caller};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::roster::{self, Named};
use crate::store::{Account, Actor, NewUser, Paging, Ranking, UserEdit, UserFilter};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_users, add_roster))
        .routes(routes!(get_user, edit_user, delete_user))
        .routes(routes!(list_battles))
        .routes(routes!(reset_password))
        .routes(routes!(remove_words))
}

/// An admin's own password and account are changed under `/me`, which asks for that password.
async fn someone_else(app: &App, admin: Actor, username: &str) -> Reply<i64> {
    let id = app.store.account_named(username).await?.id;
    if id == admin.id { Err(Code::OwnAccount.into()) } else { Ok(id) }
}

/// Rank or search accounts
///
/// Only admins see admins and banned accounts.
#[utoipa::path(get, path = "/users", tag = "Users", params(UserFilter, Ranking, Paging),
    responses((status = 200, description = "The accounts", body = Page<User>)))]
async fn list_users(
    State(app): State<App>,
    caller: Option<Caller>,
    Query(filter): Query<UserFilter>,
    Query(ranking): Query<Ranking>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<User>>> {
    Ok(Json(match caller {
        Some(caller) if caller.actor.is_admin() => {
            app.store.accounts(&filter, ranking, paging).await?
        }
        _ => app.store.users(&filter, ranking, paging).await?,
    }))
}

/// See an account
#[utoipa::path(get, path = "/users/{username}", tag = "Users",
    responses((status = 200, description = "The account", body = User)))]
async fn get_user(
    State(app): State<App>,
    caller: Option<Caller>,
    Path(username): Path<String>,
) -> Reply<Json<User>> {
    Ok(Json(visible(&app, caller, &username).await?.user))
}

/// See a player's wins, losses, draws and battles
#[utoipa::path(get, path = "/users/{username}/battles", tag = "Battles", params(Paging),
    responses((status = 200, description = "Battles against the bot are left out", body = BattleRecord)))]
async fn list_battles(
    State(app): State<App>,
    caller: Option<Caller>,
    Path(username): Path<String>,
    Query(paging): Query<Paging>,
) -> Reply<Json<BattleRecord>> {
    Ok(Json(app.store.battle_record(visible(&app, caller, &username).await?.id, paging).await?))
}

/// An account, as far as the caller may see it.
async fn visible(app: &App, caller: Option<Caller>, username: &str) -> Reply<Account> {
    let mut account = app.store.account_named(username).await?;
    if !caller.is_some_and(|it| it.actor.is_admin() || it.actor.id == account.id) {
        let is_banned = account.user.standing.take().is_some_and(|it| it.banned);
        if is_banned || account.user.role == Role::Admin {
            return Err(Code::UserNotFound.with(username).into());
        }
    }
    Ok(account)
}

/// Make accounts for a class
///
/// A name that has an account is skipped, so a roster can be sent again. Setters made here are approved.
#[utoipa::path(post, path = "/users", tag = "Users", security(("token" = ["admin"])), request_body = Roster,
    responses((status = 200, description = "The accounts, with their passwords", body = RosterReport)))]
async fn add_roster(
    State(app): State<App>,
    _: Admin,
    Body(form): Body<Roster>,
) -> Reply<Json<RosterReport>> {
    let role = form.role.as_deref().map_or(Ok(Role::Player), Role::open_to_all)?;
    let (names, mut skipped) = roster::read(&form.names)?;
    let (mut created, mut users) = (Vec::new(), Vec::new());
    for Named { line, username, nickname } in names {
        if form.omit.iter().any(|it| it == username.as_str()) {
            continue;
        }
        if app.store.find_account(username.as_str()).await?.is_some() {
            let reason = Code::RosterNameTaken.with(username.as_str());
            skipped.push(Skipped::new(line, nickname.as_str(), &reason));
            continue;
        }
        let password = (!form.dry_run).then(generate_password);
        created.push(Pupil {
            username: username.as_str().into(),
            nickname: nickname.as_str().into(),
            password: password.as_ref().map(|it| it.reveal().into()),
        });
        if let Some(password) = password {
            users.push(NewUser {
                username,
                nickname,
                role,
                password_hash: app.hash(password).await,
            });
        }
    }
    if !users.is_empty() {
        app.store.add_users(&users).await?;
    }
    skipped.sort_by_key(|it| it.line);
    Ok(Json(RosterReport { created, skipped }))
}

/// Rename, approve or ban an account
#[utoipa::path(patch, path = "/users/{username}", tag = "Users", security(("token" = ["admin"])),
    request_body = UserChange, responses((status = 200, description = "The account", body = User)))]
async fn edit_user(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(username): Path<String>,
    Body(change): Body<UserChange>,
) -> Reply<Json<User>> {
    let id = app.store.account_named(&username).await?.id;
    if id == admin.id && change.banned == Some(true) {
        return Err(Code::OwnAccount.into());
    }
    let edit = UserEdit {
        username: change.username.as_deref().map(str::parse).transpose()?,
        nickname: change.nickname.as_deref().map(str::parse).transpose()?,
        approved: change.approved,
        banned: change.banned,
        ..UserEdit::default()
    };
    let user = app.store.edit_user(id, &edit).await?.user;
    if change.banned == Some(true) {
        app.live.shut_out(id).await;
    } else {
        app.live.recheck(id).await;
    }
    Ok(Json(user))
}

/// Reset an account's password
///
/// It ends the account's sign-ins and tokens.
#[utoipa::path(post, path = "/users/{username}/password", tag = "Users", security(("token" = ["admin"])),
    request_body = PasswordReset,
    responses((status = 200, description = "The new password", body = PlainPassword)))]
async fn reset_password(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(username): Path<String>,
    Body(reset): Body<PasswordReset>,
) -> Reply<Json<PlainPassword>> {
    let id = someone_else(&app, admin, &username).await?;
    let password = reset.password.map_or_else(|| Ok(generate_password()), |it| it.parse())?;
    let password_hash = Some(app.hash(password.clone()).await);
    app.store.edit_user(id, &UserEdit { password_hash, ..UserEdit::default() }).await?;
    app.live.recheck(id).await;
    Ok(Json(PlainPassword { password: password.reveal().into() }))
}

/// Delete an account
///
/// Its words and lists stay, with no name on them, unless they were awaiting approval.
#[utoipa::path(delete, path = "/users/{username}", tag = "Users", security(("token" = ["admin"])),
    responses((status = 204, description = "It is gone")))]
async fn delete_user(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(username): Path<String>,
) -> Reply<StatusCode> {
    let id = someone_else(&app, admin, &username).await?;
    app.store.delete_user(id).await?;
    app.live.shut_out(id).await;
    Ok(StatusCode::NO_CONTENT)
}

/// Remove all of an account's words
#[utoipa::path(delete, path = "/users/{username}/words", tag = "Users", security(("token" = ["admin"])),
    responses((status = 200, description = "How many went", body = Removal)))]
async fn remove_words(
    State(app): State<App>,
    _: Admin,
    Path(username): Path<String>,
) -> Reply<Json<Removal>> {
    Ok(Json(app.store.remove_words_by(app.store.account_named(&username).await?.id).await?))
}
