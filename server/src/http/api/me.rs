//! One's own account.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use shared::accounts::Nickname;
use shared::api::{
    BattleReport, FinishedMatch, MyWords, PasswordChange, PlainPassword, ProfileChange, Rank,
    Rated, Review, RoomGame, Token, User, WorkDetail,
};
use shared::live::Identity;
use shared::message::Code;
use shared::run::Run;
use shared::text;
use shared::words::Entry;
use utoipa_axum::routes;

use super::replies::download;
use crate::auth::{Browser, PasswordAttempt};
use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::caller::{Caller, Owner};
use crate::http::cookies::Cookies;
use crate::http::extract::{Body, Query};
use crate::http::limiters::RateKey;
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::names::NameKind;
use crate::store::{Clip, Depth, PackedRun, Paging, Ranking, UserEdit, WordProgress};

/// The version of an exported account's format.
const EXPORT_VERSION: u32 = 1;

#[derive(Serialize)]
struct MyData {
    version: u32,
    account: User,
    tokens: Vec<Token>,
    words: Vec<Entry>,
    /// Each is an [`OwnList`] that is already serialised, which takes far less memory.
    lists: Vec<Box<RawValue>>,
    recordings: Vec<OwnRecording>,
    reviews: Vec<Review>,
    progress: MyWords,
    met: Vec<WordProgress>,
    battles: Vec<BattleReport>,
    matches: Vec<FinishedMatch>,
    /// By game.
    ratings: BTreeMap<&'static str, Rated>,
    runs: Vec<Run<Value>>,
    /// A pupil's assignments, with their marks.
    work: Vec<WorkDetail>,
}

#[derive(Serialize)]
struct OwnList {
    name: String,
    words: Vec<Entry>,
}

#[derive(Serialize)]
struct OwnRecording {
    list: String,
    word: String,
    file: String,
    base64: String,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_me, edit_me, delete_me))
        .routes(routes!(change_password))
        .routes(routes!(get_rank))
        .routes(routes!(export_me))
}

async fn own_account(app: &App, caller: Caller) -> Reply<User> {
    Ok(caller.viewer().user(&app.store.account(caller.actor.id).await?))
}

/// See my account
#[utoipa::path(get, path = "/me", tag = "My account", security(("token" = ["player"])),
    responses((status = 200, description = "The account", body = User)))]
async fn get_me(app: App, caller: Caller) -> Reply<Json<User>> {
    Ok(Json(own_account(&app, caller).await?))
}

/// See my place among those of my role
#[utoipa::path(get, path = "/me/rank", tag = "My account", security(("token" = ["player"])), params(Ranking),
    responses((status = 200, description = "My place in `/users` under that order", body = Rank)))]
async fn get_rank(app: App, caller: Caller, Query(ranking): Query<Ranking>) -> Reply<Json<Rank>> {
    Ok(Json(app.store.rank(caller.viewer(), caller.actor.id, ranking).await?))
}

/// Change my nickname, or whether strangers see my names
#[utoipa::path(patch, path = "/me", tag = "My account", security(("token" = ["player"])),
    request_body = ProfileChange, responses((status = 200, description = "The account", body = User)))]
async fn edit_me(
    app: App,
    Owner(caller): Owner,
    Body(change): Body<ProfileChange>,
) -> Reply<Json<User>> {
    let (me, language) = (own_account(&app, caller).await?, caller.viewer().language);
    let nickname: Option<Nickname> = change.nickname.as_deref().map(str::parse).transpose()?;
    let shown = nickname.as_ref().map_or(me.nickname.as_str(), Nickname::as_str);
    // Names that were private may never have been checked.
    let becomes_listed = change.listed == Some(true) && !me.listed;
    for (purpose, name, is_new) in [
        (NameKind::Nickname, shown, becomes_listed || shown != me.nickname),
        (NameKind::Username, &me.username, becomes_listed),
    ] {
        if is_new && !caller.actor.is_admin() {
            purpose.check(name, language, &app.store).await?;
        }
    }
    let edit = UserEdit { nickname, listed: change.listed, ..UserEdit::default() };
    Ok(Json(caller.viewer().user(&app.edit_user(caller.actor.id, &edit).await?)))
}

/// Change my password
///
/// It ends every sign-in and token of the account but the one that asks.
#[utoipa::path(put, path = "/me/password", tag = "My account", security(("token" = ["player"])),
    request_body = PasswordChange, responses((status = 204, description = "It is changed")))]
async fn change_password(
    app: App,
    Owner(caller): Owner,
    address: Address,
    Body(change): Body<PasswordChange>,
) -> Reply<StatusCode> {
    let password = change.password.parse()?;
    confirm(&app, caller, address, &change.current_password).await?;
    let (password_hash, sparing) = (Some(app.hash(password).await), Some(caller.token));
    let edit = UserEdit { password_hash, sparing, ..UserEdit::default() };
    app.edit_user(caller.actor.id, &edit).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete my account
///
/// A setter's words and lists go with it. An admin's pass to the built-in admin.
#[utoipa::path(delete, path = "/me", tag = "My account", security(("token" = ["player"])),
    request_body = PlainPassword, responses((status = 204, description = "It is gone")))]
async fn delete_me(
    app: App,
    Owner(caller): Owner,
    address: Address,
    cookies: Cookies,
    Body(proof): Body<PlainPassword>,
) -> Reply<impl IntoResponse> {
    confirm(&app, caller, address, &proof.password).await?;
    app.delete_user(caller.actor.id, caller.actor.is_admin()).await?;
    Ok((StatusCode::NO_CONTENT, [cookies.end_sign_in()]))
}

/// Download my account, with its words, lists, recordings, progress, battles, matches and runs
#[utoipa::path(get, path = "/me/export", tag = "My account", security(("token" = ["player"])),
    responses((status = 200, description = "`version`, `account`, `tokens`, `words`, `lists`, `recordings`, `reviews`, `progress`, `met`, `battles`, `matches`, `ratings`, `runs` and `work`", body = Object)))]
async fn export_me(app: App, Owner(caller): Owner) -> Reply<impl IntoResponse> {
    app.limiters.check_rate(Limit::ExportsPerHour, RateKey::Account(caller.actor.id))?;
    let (id, worker) = (caller.actor.id, app.exporters.acquire().await);
    let mut lists = Vec::new();
    for name in app.store.list_names(id).await? {
        let words = app.store.own_list_entries(id, &name).await?;
        lists.push(worker.run(move || as_json(&OwnList { name, words })).await);
    }
    let (runs, battles) =
        (app.store.runs_of(id).await?, app.store.battles_of(id).await?.into_iter());
    let mut ratings = BTreeMap::new();
    for game in RoomGame::ALL {
        let own = app.store.ratings(caller.viewer(), game, Some(id), Paging::ALL).await?.items;
        ratings.extend(own.into_iter().map(|it| (game.name(), it)));
    }
    let data = MyData {
        work: app.store.all_work(id).await?,
        version: EXPORT_VERSION,
        account: own_account(&app, caller).await?,
        tokens: app.store.tokens(Some(id), Paging::ALL).await?.items,
        words: app.store.own_entries(id).await?,
        lists,
        recordings: app
            .store
            .clips_of(id)
            .await?
            .into_iter()
            .map(|(list, word, Clip { name, content })| OwnRecording {
                list,
                word,
                file: name,
                base64: STANDARD.encode(content),
            })
            .collect(),
        progress: app.store.my_words(caller.actor, None).await?,
        met: app.store.word_progress(caller.actor).await?,
        reviews: app.store.reviews(caller.actor, false, Paging::ALL).await?.items,
        battles: battles.map(|it| it.seen_by(caller.viewer())).collect(),
        matches: app
            .store
            .matches(&Identity::Account(id), caller.viewer(), Paging::ALL, Depth::Answers)
            .await?
            .items,
        ratings,
        runs: worker
            .run(move || runs.iter().map(PackedRun::unpack).collect::<Result<_, _>>())
            .await?,
    };
    let headers = download(&data.account.username, "json", "application/json");
    Ok((headers, worker.run(move || Box::<str>::from(as_json(&data))).await))
}

fn as_json(data: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(data).expect("it is plain data")
}

/// Checks the password again, in case someone else has picked up the phone.
async fn confirm(app: &App, caller: Caller, Address(address): Address, guess: &str) -> Reply<()> {
    let account = app.store.account(caller.actor.id).await?;
    let username = caller.viewer().names(&account.person).username;
    let hash = account.password_hash.ok_or(Code::BuiltInAccount)?;
    let attempt = PasswordAttempt {
        account: text::key(&username),
        address,
        browser: Browser::Known("signed in".into()),
    };
    if app.verify(attempt, Some(hash), guess).await? {
        Ok(())
    } else {
        Err(Code::WrongPassword.into())
    }
}
