//! Signing up, in and out.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{AppendHeaders, IntoResponse};
use shared::accounts::{Role, Username};
use shared::api::{Credentials, Setup, SignUp, User, Visit};
use shared::message::Code;
use utoipa_axum::routes;

use super::Routes;
use crate::auth::{Attempt, PasswordHash, Secret};
use crate::http::App;
use crate::http::caller::{Address, Caller};
use crate::http::cookies::{Cookies, SetCookie};
use crate::http::extract::Body;
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::store::NewUser;

type SignedIn = ([SetCookie; 1], Json<User>);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_up))
        .routes(routes!(get_session, sign_in, sign_out))
        .routes(routes!(set_up))
}

/// Make an account, and sign in
#[utoipa::path(post, path = "/accounts", tag = "Signing in", request_body = SignUp,
    responses((status = 201, description = "The account, with its cookie", body = User)))]
async fn sign_up(
    State(app): State<App>,
    address: Address,
    cookies: Cookies,
    Body(form): Body<SignUp>,
) -> Reply<(StatusCode, SignedIn)> {
    let role = Role::open_to_all(&form.role)?;
    if !app.store.settings().await?.sign_up_open {
        return Err(Code::SignUpClosed.into());
    }
    app.admission.spend(Limit::SignUpsPerHour, address)?;
    let user = new_user(&app, &form.username, &form.nickname, &form.password, role).await?;
    let id = app.store.sign_up(&user).await?;
    Ok((StatusCode::CREATED, enter(&app, &cookies, id, &user.password_hash).await?))
}

/// Make the first admin, and sign in
///
/// It works once, with the code in the link that a new server prints.
#[utoipa::path(post, path = "/setup", tag = "Signing in", request_body = Setup,
    responses((status = 201, description = "The admin, with its cookie", body = User)))]
async fn set_up(
    State(app): State<App>,
    cookies: Cookies,
    Body(form): Body<Setup>,
) -> Reply<(StatusCode, SignedIn)> {
    if app.config.setup != Some(Secret::from(form.code.as_str()).hash()) {
        return Err(Code::SetupExpired.into());
    }
    let user = new_user(&app, &form.username, &form.nickname, &form.password, Role::Admin).await?;
    let id = app.store.add_first_admin(&user, form.approval).await?;
    Ok((StatusCode::CREATED, enter(&app, &cookies, id, &user.password_hash).await?))
}

/// See who is signed in, if anyone
#[utoipa::path(get, path = "/session", tag = "Signing in",
    responses((status = 200, description = "The visitor, and the server's rules", body = Visit)))]
async fn get_session(State(app): State<App>, caller: Option<Caller>) -> Reply<Json<Visit>> {
    let user = match caller {
        Some(caller) => Some(app.store.account(caller.actor.id).await?.user),
        None => None,
    };
    Ok(Json(Visit {
        user,
        settings: app.store.settings().await?,
        has_admin: app.store.has_admin().await?,
    }))
}

/// Sign in
///
/// After too many wrong passwords the reply is 429, with `Retry-After`.
#[utoipa::path(post, path = "/session", tag = "Signing in", request_body = Credentials,
    responses((status = 200, description = "The account, with its cookie", body = User)))]
async fn sign_in(
    State(app): State<App>,
    Address(address): Address,
    cookies: Cookies,
    Body(form): Body<Credentials>,
) -> Reply<SignedIn> {
    // A pupil from a roster may type their name as it is written, with its spaces.
    let typed = form.username.replace([' ', '\u{3000}', '\'', '’'], "");
    let username: Username = typed.parse().map_err(|_| Code::WrongCredentials)?;
    let account = app.store.find_account(username.as_str()).await?;
    let (id, hash) = account.and_then(|it| Some((it.id, it.password_hash?))).unzip();
    let known_as = hash.as_ref().and_then(|hash| cookies.known_as(hash));
    let attempt = Attempt { account: username.key(), address, known_as };
    match (app.verify(attempt, hash.clone(), &form.password).await?, id.zip(hash)) {
        (true, Some((id, hash))) => enter(&app, &cookies, id, &hash).await,
        _ => Err(Code::WrongCredentials.into()),
    }
}

/// Sign out
#[utoipa::path(delete, path = "/session", tag = "Signing in",
    responses((status = 204, description = "The cookie no longer signs anyone in")))]
async fn sign_out(
    State(app): State<App>,
    caller: Option<Caller>,
    cookies: Cookies,
) -> Reply<impl IntoResponse> {
    let mut headers = vec![cookies.end_sign_in()];
    if let Some((caller, secret)) = caller.zip(cookies.sign_in()) {
        let hash = app.store.account(caller.actor.id).await?.password_hash;
        headers.extend(hash.map(|hash| cookies.remember(&hash)));
        app.store.sign_out(&secret.hash()).await?;
        app.live.recheck(caller.actor.id).await;
    }
    Ok((StatusCode::NO_CONTENT, AppendHeaders(headers)))
}

async fn new_user(
    app: &App,
    username: &str,
    nickname: &str,
    password: &str,
    role: Role,
) -> Reply<NewUser> {
    let (username, nickname) = (username.parse()?, nickname.parse()?);
    Ok(NewUser { username, nickname, role, password_hash: app.hash(password.parse()?).await })
}

async fn enter(app: &App, cookies: &Cookies, id: i64, checked: &PasswordHash) -> Reply<SignedIn> {
    let secret = app.store.sign_in(id, checked).await?;
    Ok(([cookies.start_sign_in(&secret)], Json(app.store.account(id).await?.user)))
}
