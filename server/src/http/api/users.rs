//! Other people's accounts.

use axum::Json;
use axum::http::StatusCode;
use import::roster::{self, RosterEntry};
use serde::Deserialize;
use shared::accounts::Role;
use shared::api::{
    BattleRecord, Contribution, Page, PasswordReset, PlainPassword, Pupil, Removal, Roster,
    RosterReport, Skipped, User, UserChange,
};
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::actor::Actor;
use crate::auth::generate_password;
use crate::http::app::{App, Routes};
use crate::http::caller::{Admin, Caller};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::live::Notice;
use crate::privacy::{Account, Viewer};
use crate::store::{NewUser, Paging, Ranking, UserEdit, UserFilter};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_users, add_roster))
        .routes(routes!(get_user, edit_user, delete_user))
        .routes(routes!(list_battles))
        .routes(routes!(reset_password))
        .routes(routes!(list_contributions, remove_words))
}

impl App {
    /// Changes an account, and updates its battles and rooms.
    pub(super) async fn edit_user(&self, id: i64, edit: &UserEdit) -> Reply<Account> {
        self.live.announce(Notice::Withdrawn(self.store.edit_user(id, edit).await?)).await;
        let account = self.store.account(id).await?;
        self.live.announce(Notice::AccountsChanged(vec![account.person.id])).await;
        Ok(account)
    }

    pub(super) async fn delete_user(&self, id: i64, keeps_words: bool) -> Reply<()> {
        self.store.delete_user(id, keeps_words).await?;
        if !keeps_words {
            self.live.announce(Notice::Withdrawn(vec![id])).await;
        }
        self.live.announce(Notice::AccountsChanged(vec![id])).await;
        Ok(())
    }
}

/// Finds an account, but refuses the admin's own. That is changed under `/me`, which asks for the
/// password.
async fn someone_else(app: &App, admin: Caller, username: &str) -> Reply<Actor> {
    let actor = app.store.account_named(admin.viewer(), username).await?.actor();
    if actor.id == admin.actor.id { Err(Code::OwnAccount.into()) } else { Ok(actor) }
}

/// Rank or search accounts
///
/// Only admins see admins and banned accounts. Strangers see an unlisted account by its alias.
#[utoipa::path(get, path = "/users", tag = "Users", params(UserFilter, Ranking, Paging),
    responses((status = 200, description = "The accounts", body = Page<User>)))]
async fn list_users(
    app: App,
    viewer: Viewer,
    Query(filter): Query<UserFilter>,
    Query(ranking): Query<Ranking>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<User>>> {
    Ok(Json(app.store.users(viewer, &filter, ranking, paging).await?))
}

/// See an account
#[utoipa::path(get, path = "/users/{username}", tag = "Users",
    responses((status = 200, description = "The account", body = User)))]
async fn get_user(app: App, viewer: Viewer, Path(username): Path<String>) -> Reply<Json<User>> {
    Ok(Json(viewer.user(&visible(&app, viewer, &username).await?)))
}

/// See a player's wins, losses, draws and battles
#[utoipa::path(get, path = "/users/{username}/battles", tag = "Battles", params(Paging),
    responses((status = 200, description = "Battles against the bot are left out", body = BattleRecord)))]
async fn list_battles(
    app: App,
    viewer: Viewer,
    Path(username): Path<String>,
    Query(paging): Query<Paging>,
) -> Reply<Json<BattleRecord>> {
    let id = visible(&app, viewer, &username).await?.person.id;
    Ok(Json(app.store.battle_record(viewer, id, paging).await?))
}

/// An account, unless it is banned or an admin's and the viewer is a stranger.
async fn visible(app: &App, viewer: Viewer, username: &str) -> Reply<Account> {
    let account = app.store.account_named(viewer, username).await?;
    if (account.banned || account.role == Role::Admin)
        && !viewer.is_self_or_admin(account.person.id)
    {
        return Err(Code::UserNotFound.with(username).into());
    }
    Ok(account)
}

/// Make accounts for a class
///
/// A name that has an account is skipped, so a roster can be sent again. The accounts are unlisted,
/// and setters among them are approved.
#[utoipa::path(post, path = "/users", tag = "Users", security(("token" = ["admin"])), request_body = Roster,
    responses((status = 200, description = "The accounts, with their passwords", body = RosterReport)))]
async fn add_roster(
    app: App,
    Admin(admin): Admin,
    Body(form): Body<Roster>,
) -> Reply<Json<RosterReport>> {
    let role = form.role.as_deref().map_or(Ok(Role::Player), Role::open_to_all)?;
    let (names, mut skipped) = roster::read(&form.names)?;
    let (mut created, mut users) = (Vec::new(), Vec::new());
    for RosterEntry { line, username, nickname, .. } in names {
        if form.omit.iter().any(|it| it == username.as_str()) {
            continue;
        }
        if app.store.find_account(admin.viewer(), username.as_str()).await?.is_some() {
            let reason = Code::RosterNameTaken.with(username.as_str());
            skipped.push(Skipped::new(line, nickname.as_str(), &reason));
            continue;
        }
        let password = (!form.dry_run).then(generate_password);
        created.push(Pupil {
            username: username.as_str().into(),
            nickname: nickname.as_str().into(),
            password: password.as_ref().map(|it| it.reveal().into()),
            batch: None,
        });
        if let Some(password) = password {
            users.push(NewUser {
                username,
                nickname,
                role,
                listed: false,
                password_hash: app.hash(password).await,
            });
        }
    }
    if !users.is_empty() {
        let batch = app.store.add_roster(&users).await?;
        created.iter_mut().for_each(|it| it.batch = Some(batch));
        app.note_slips().await?;
    }
    skipped.sort_by_key(|it| it.line);
    Ok(Json(RosterReport { created, skipped }))
}

/// Change an account's names, role, listing, approval or ban
#[utoipa::path(patch, path = "/users/{username}", tag = "Users", security(("token" = ["admin"])),
    request_body = UserChange, responses((status = 200, description = "The account", body = User)))]
async fn edit_user(
    app: App,
    Admin(admin): Admin,
    Path(username): Path<String>,
    Body(change): Body<UserChange>,
) -> Reply<Json<User>> {
    let id = app.store.account_named(admin.viewer(), &username).await?.person.id;
    let steps_down = change.banned == Some(true) || change.role.is_some_and(|it| it != Role::Admin);
    if id == admin.actor.id && steps_down {
        return Err(Code::OwnAccount.into());
    }
    let edit = UserEdit {
        username: change.username.as_deref().map(str::parse).transpose()?,
        nickname: change.nickname.as_deref().map(str::parse).transpose()?,
        listed: change.listed,
        role: change.role,
        approved: change.approved,
        banned: change.banned,
        ..UserEdit::default()
    };
    Ok(Json(admin.viewer().user(&app.edit_user(id, &edit).await?)))
}

/// Reset an account's password
///
/// It ends the account's sign-ins and tokens.
#[utoipa::path(post, path = "/users/{username}/password", tag = "Users", security(("token" = ["admin"])),
    request_body = PasswordReset,
    responses((status = 200, description = "The new password", body = PlainPassword)))]
async fn reset_password(
    app: App,
    Admin(admin): Admin,
    Path(username): Path<String>,
    Body(reset): Body<PasswordReset>,
) -> Reply<Json<PlainPassword>> {
    let id = someone_else(&app, admin, &username).await?.id;
    let password = reset.password.map_or_else(|| Ok(generate_password()), |it| it.parse())?;
    let password_hash = Some(app.hash(password.clone()).await);
    app.edit_user(id, &UserEdit { password_hash, ..UserEdit::default() }).await?;
    Ok(Json(PlainPassword { password: password.reveal().into() }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Deletion {
    /// Whether its words and lists pass to the built-in admin, or else go with it. By default only an admin's do.
    keep_words: Option<bool>,
}

/// Delete an account
#[utoipa::path(delete, path = "/users/{username}", tag = "Users", security(("token" = ["admin"])), params(Deletion),
    responses((status = 204, description = "It is gone")))]
async fn delete_user(
    app: App,
    Admin(admin): Admin,
    Path(username): Path<String>,
    Query(Deletion { keep_words }): Query<Deletion>,
) -> Reply<StatusCode> {
    let account = someone_else(&app, admin, &username).await?;
    app.delete_user(account.id, keep_words.unwrap_or(account.is_admin())).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See all that an account has written, hidden or not
#[utoipa::path(get, path = "/users/{username}/words", tag = "Users", security(("token" = ["admin"])), params(Paging),
    responses((status = 200, description = "Its lists' words, and then its others", body = Page<Contribution>)))]
async fn list_contributions(
    app: App,
    Admin(admin): Admin,
    Path(username): Path<String>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Contribution>>> {
    let id = app.store.account_named(admin.viewer(), &username).await?.person.id;
    Ok(Json(app.store.contributions(id, paging).await?))
}

/// Remove all of an account's words and lists
#[utoipa::path(delete, path = "/users/{username}/words", tag = "Users", security(("token" = ["admin"])),
    responses((status = 200, description = "How many went", body = Removal)))]
async fn remove_words(
    app: App,
    Admin(admin): Admin,
    Path(username): Path<String>,
) -> Reply<Json<Removal>> {
    let id = app.store.account_named(admin.viewer(), &username).await?.person.id;
    let removal = app.store.remove_words_by(id).await?;
    app.live.announce(Notice::Withdrawn(vec![id])).await;
    Ok(Json(removal))
}
