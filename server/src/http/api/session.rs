//! Signing up, in and out.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{AppendHeaders, IntoResponse, Response};
use shared::accounts::{Nickname, Role, Username};
use shared::api::{
    Credentials, NewTeacher, SecretCode, SettingsChange, Setup, SignUp, User, Visit,
};
use shared::message::Code;
use utoipa_axum::routes;

use crate::auth::{PasswordAttempt, PasswordHash, Secret};
use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::caller::{Admin, Caller};
use crate::http::cookies::{Cookies, SetCookie};
use crate::http::extract::Body;
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::live::Notice;
use crate::names::{Language, NameKind};
use crate::privacy::Viewer;
use crate::store::NewUser;

/// The most stages that a guest can carry over. They are unproven, and later stages earn more XP.
const MAX_GUEST_STAGES: u32 = 100;

type SignedIn = (AppendHeaders<[SetCookie; 2]>, Json<User>);

/// A browser that is to be signed in.
struct PendingSignIn {
    cookies: Cookies,
    language: Language,
    keep_signed_in: Option<bool>,
    handheld: bool,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_up))
        .routes(routes!(get_session, sign_in, sign_out))
        .routes(routes!(set_up))
        .routes(routes!(invite))
        .routes(routes!(add_teacher))
}

/// Make an account, and sign in
#[utoipa::path(post, path = "/accounts", tag = "Signing in", request_body = SignUp,
    responses((status = 201, description = "The account, with its cookie", body = User)))]
async fn sign_up(
    app: App,
    address: Address,
    cookies: Cookies,
    language: Language,
    Body(form): Body<SignUp>,
) -> Reply<(StatusCode, SignedIn)> {
    let role = Role::open_to_all(&form.role)?;
    if !app.store.settings().await?.sign_up_open {
        return Err(Code::SignUpClosed.into());
    }
    app.limiters.check_rate(Limit::SignUpsPerHour, address)?;
    let (username, nickname): (Username, Nickname) =
        (form.username.parse()?, form.nickname.parse()?);
    if app.store.account_to_sign_in(username.as_str()).await?.is_some() {
        return Err(Code::UsernameTaken.with(username.as_str()).into());
    }
    NameKind::Username.check(username.as_str(), language, &app.store).await?;
    NameKind::Nickname.check(nickname.as_str(), language, &app.store).await?;
    let (listed, password_hash) =
        (form.listed.unwrap_or(true), app.hash(form.password.parse()?).await);
    let user = NewUser { username, nickname, role, listed, password_hash };
    let id = app.store.sign_up(&user, form.guest_stages.min(MAX_GUEST_STAGES)).await?;
    let pending = PendingSignIn {
        cookies,
        language,
        keep_signed_in: form.keep_signed_in,
        handheld: form.handheld,
    };
    Ok((StatusCode::CREATED, pending.complete(&app, id, &user.password_hash).await?))
}

/// Make the first admin, and sign in
///
/// It works once, with the code in the link that a new server prints.
#[utoipa::path(post, path = "/setup", tag = "Signing in", request_body = Setup,
    responses((status = 201, description = "The admin, with its cookie", body = User)))]
async fn set_up(
    app: App,
    cookies: Cookies,
    language: Language,
    Body(form): Body<Setup>,
) -> Reply<(StatusCode, SignedIn)> {
    let code = Secret::from(form.code.as_str()).hash();
    let was_printed = match app.cluster.membership() {
        Some(it) => it.directory.has_setup_code(&code).await?,
        None => app.config.setup == Some(code),
    };
    if !was_printed {
        return Err(Code::SetupExpired.into());
    }
    let user = NewUser {
        username: form.username.parse()?,
        nickname: form.nickname.parse()?,
        role: Role::Admin,
        listed: form.listed.unwrap_or(true),
        password_hash: app.hash(form.password.parse()?).await,
    };
    let rules = SettingsChange {
        approval: form.approval,
        family: Some(form.family),
        ..SettingsChange::default()
    };
    let id = app.store.add_first_admin(&user, &rules).await?;
    let pending = PendingSignIn { cookies, language, keep_signed_in: None, handheld: false };
    Ok((StatusCode::CREATED, pending.complete(&app, id, &user.password_hash).await?))
}

/// Invite someone to teach
///
/// The link is `/teach#CODE`. It works once, within a week.
#[utoipa::path(post, path = "/invitations", tag = "Signing in", security(("token" = ["admin"])),
    responses((status = 200, description = "The invitation's code", body = SecretCode)))]
async fn invite(app: App, _: Admin) -> Reply<Json<SecretCode>> {
    Ok(Json(SecretCode { code: app.store.invite().await?.reveal().into() }))
}

/// Become a teacher, by an invitation
///
/// A caller who is signed in keeps their account. Anyone else gets a new one, and is signed in.
#[utoipa::path(post, path = "/teachers", tag = "Signing in", request_body = NewTeacher,
    responses((status = 200, description = "The account", body = User)))]
async fn add_teacher(
    app: App,
    caller: Option<Caller>,
    cookies: Cookies,
    language: Language,
    Body(form): Body<NewTeacher>,
) -> Reply<Response> {
    let code = Secret::from(form.code.as_str()).hash();
    app.store.check_invitation(&code).await?;
    if let Some(caller) = caller {
        if caller.by_card {
            return Err(Code::PasswordNeeded.into());
        }
        app.store.promote_invited(&code, caller.actor).await?;
        let account = app.store.account(caller.actor.id).await?;
        app.live.announce(Notice::AccountsChanged(vec![account.person.id])).await;
        return Ok(Json(caller.viewer().user(&account)).into_response());
    }
    let (username, nickname): (Username, Nickname) =
        (form.username.parse()?, form.nickname.parse()?);
    NameKind::Username.check(username.as_str(), language, &app.store).await?;
    NameKind::Nickname.check(nickname.as_str(), language, &app.store).await?;
    let password_hash = app.hash(form.password.parse()?).await;
    let user = NewUser { username, nickname, role: Role::Teacher, listed: false, password_hash };
    let id = app.store.add_invited_teacher(&code, &user).await?;
    let pending = PendingSignIn { cookies, language, keep_signed_in: None, handheld: false };
    Ok(pending.complete(&app, id, &user.password_hash).await?.into_response())
}

/// See who is signed in, if anyone
#[utoipa::path(get, path = "/session", tag = "Signing in",
    responses((status = 200, description = "The visitor, and the server's rules", body = Visit)))]
async fn get_session(
    app: App,
    caller: Option<Caller>,
    language: Language,
    cookies: Cookies,
) -> Reply<impl IntoResponse> {
    let viewer = Viewer { actor: caller.map(|it| it.actor), language };
    let user = match viewer.id() {
        Some(id) => Some(viewer.user(&app.store.account(id).await?)),
        None => None,
    };
    let visit = Visit {
        user,
        settings: app.store.settings().await?,
        has_admin: app.store.has_admin().await?,
        by_card: caller.is_some_and(|it| it.by_card),
        in_class: caller.is_some_and(|it| !it.actor.classes.is_empty()),
    };
    // A page asks this before it shows the form for signing in.
    Ok((AppendHeaders(cookies.name_browser()), Json(visit)))
}

/// Sign in
///
/// After too many wrong passwords the reply is 429, with `Retry-After`.
#[utoipa::path(post, path = "/session", tag = "Signing in", request_body = Credentials,
    responses((status = 200, description = "The account, with its cookie", body = User)))]
async fn sign_in(
    app: App,
    Address(address): Address,
    cookies: Cookies,
    language: Language,
    Body(form): Body<Credentials>,
) -> Reply<SignedIn> {
    // A pupil from a roster may type their name as it is written, with its spaces.
    let typed = form.username.replace([' ', '\u{3000}', '\'', '’'], "");
    let username: Username = typed.parse().map_err(|_| Code::WrongCredentials)?;
    let account = app.store.account_to_sign_in(username.as_str()).await?;
    let (id, hash) = account.and_then(|it| Some((it.person.id, it.password_hash?))).unzip();
    let attempt = PasswordAttempt {
        account: username.key(),
        address,
        browser: cookies.browser(hash.as_ref()),
    };
    let pending = PendingSignIn {
        cookies,
        language,
        keep_signed_in: form.keep_signed_in,
        handheld: form.handheld,
    };
    match (app.verify(attempt, hash.clone(), &form.password).await?, id.zip(hash)) {
        (true, Some((id, hash))) => pending.complete(&app, id, &hash).await,
        _ => Err(Code::WrongCredentials.into()),
    }
}

/// Sign out
#[utoipa::path(delete, path = "/session", tag = "Signing in",
    responses((status = 204, description = "The cookie no longer signs anyone in")))]
async fn sign_out(app: App, caller: Option<Caller>, cookies: Cookies) -> Reply<impl IntoResponse> {
    let mut headers = vec![cookies.end_sign_in()];
    if let Some((caller, secret)) = caller.zip(cookies.sign_in()) {
        let hash = app.store.account(caller.actor.id).await?.password_hash;
        headers.extend(hash.map(|hash| cookies.remember(&hash)));
        app.store.sign_out(&secret.hash()).await?;
        app.live.announce(Notice::SignedOut(caller.actor.id)).await;
    }
    Ok((StatusCode::NO_CONTENT, AppendHeaders(headers)))
}

impl PendingSignIn {
    async fn complete(self, app: &App, id: i64, checked: &PasswordHash) -> Reply<SignedIn> {
        let (account, is_family) =
            (app.store.account(id).await?, app.store.settings().await?.family);
        let is_kept = self
            .keep_signed_in
            .unwrap_or(is_family || self.handheld && account.role == Role::Player);
        let secret = app.store.sign_in(id, checked, is_kept).await?;
        let cookies =
            [self.cookies.start_sign_in(&secret, is_kept), self.cookies.remember(checked)];
        let viewer = Viewer { actor: Some(account.actor()), language: self.language };
        Ok((AppendHeaders(cookies), Json(viewer.user(&account))))
    }
}
