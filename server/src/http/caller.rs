//! Extractors for the caller. A handler states who may call it by which of them it takes.

use axum::RequestPartsExt;
use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::header;
use axum::http::request::Parts;
use axum_extra::headers::authorization::Bearer;
use axum_extra::headers::{Authorization, HeaderMapExt};
use shared::accounts::Role;
use shared::message::Code;

use super::app::App;
use super::cookies::Cookies;
use super::problem::{Problem, Reply};
use crate::actor::Actor;
use crate::auth::Secret;
use crate::names::Language;
use crate::privacy::Viewer;
use crate::store::TokenOwner;

/// A page sends this header with its background requests, which must not extend a sign-in.
const UNATTENDED: &str = "recess-unattended";

/// Anyone who is signed in, by cookie or by token.
#[derive(Clone, Copy)]
pub struct Caller {
    pub actor: Actor,
    /// The id of the sign-in or token that they used.
    pub token: i64,
    /// Whether they signed in with no password.
    pub by_card: bool,
    language: Language,
}

impl Caller {
    pub fn viewer(self) -> Viewer {
        Viewer { actor: Some(self.actor), language: self.language }
    }
}

/// A setter, a teacher or an admin.
pub struct Setter(pub Caller);

/// A teacher or an admin.
pub struct Teacher(pub Caller);

/// Anyone who is signed in by more than a card, and so may change or export the account.
pub struct Owner(pub Caller);

pub struct Admin(pub Caller);

impl OptionalFromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Option<Self>> {
        let Ok(cookies) = parts.extract_with_state::<Cookies, _>(app).await;
        let bearer = parts.headers.typed_get::<Authorization<Bearer>>();
        let Some(secret) = bearer.map(|it| Secret::from(it.token())).or(cookies.sign_in()) else {
            return Ok(None);
        };
        let Some(TokenOwner { actor, token, by_card, is_stale }) =
            app.store.token_owner(&secret.hash()).await?
        else {
            return Ok(None);
        };
        // A socket reconnects by itself and cannot send the header, so it never extends a sign-in.
        let has = |name: &str| parts.headers.contains_key(name);
        if is_stale && !has(UNATTENDED) && !has("upgrade") {
            // A request that only reads must not wait for the write lock.
            let store = app.store.clone();
            tokio::spawn(async move { store.note_use(token).await });
        }
        Ok(Some(Self { actor, token, by_card, language: language(parts) }))
    }
}

/// Anyone at all.
impl FromRequestParts<App> for Viewer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        let caller: Option<Caller> = parts.extract_with_state(app).await?;
        Ok(Self { actor: caller.map(|it| it.actor), language: language(parts) })
    }
}

impl FromRequestParts<App> for Language {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Reply<Self> {
        Ok(language(parts))
    }
}

fn language(parts: &Parts) -> Language {
    let tags = parts.headers.get(header::ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok());
    tags.map(Language::of).unwrap_or_default()
}

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        Ok(parts.extract_with_state::<Option<Self>, _>(app).await?.ok_or(Code::SignInNeeded)?)
    }
}

async fn at_least(role: Role, refusal: Code, parts: &mut Parts, app: &App) -> Reply<Caller> {
    let caller: Caller = parts.extract_with_state(app).await?;
    if caller.actor.role >= role { Ok(caller) } else { Err(refusal.into()) }
}

impl FromRequestParts<App> for Setter {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        at_least(Role::Setter, Code::SettersOnly, parts, app).await.map(Self)
    }
}

impl FromRequestParts<App> for Teacher {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        at_least(Role::Teacher, Code::TeachersOnly, parts, app).await.map(Self)
    }
}

impl FromRequestParts<App> for Owner {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        let caller: Caller = parts.extract_with_state(app).await?;
        if caller.by_card { Err(Code::PasswordNeeded.into()) } else { Ok(Self(caller)) }
    }
}

impl FromRequestParts<App> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        at_least(Role::Admin, Code::AdminsOnly, parts, app).await.map(Self)
    }
}
