//! Who is asking. A handler states who may call it by which of these it takes.

use std::net::IpAddr;
use std::time::Instant;

use axum::RequestPartsExt;
use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use axum_extra::headers::authorization::Bearer;
use axum_extra::headers::{Authorization, HeaderMapExt};
use shared::accounts::{Password, Role};
use shared::message::{Code, Message};

use super::App;
use super::admission::Spender;
use super::cookies::Cookies;
use super::problem::{Problem, Reply};
use crate::auth::{Attempt, PasswordHash, Secret};
use crate::limits::Limit;
use crate::store::Actor;

/// Anyone who is signed in, by cookie or by token.
#[derive(Clone, Copy)]
pub struct Caller {
    pub actor: Actor,
    /// The id of the sign-in or token that they used.
    pub token: i64,
}

/// A setter or an admin.
pub struct Setter(pub Actor);

pub struct Admin(pub Actor);

impl OptionalFromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Option<Self>> {
        let Ok(cookies) = parts.extract_with_state::<Cookies, _>(app).await;
        let bearer = parts.headers.typed_get::<Authorization<Bearer>>();
        let Some(secret) = bearer.map(|it| Secret::from(it.token())).or(cookies.sign_in()) else {
            return Ok(None);
        };
        Ok(app.store.holder(&secret.hash()).await?.map(|(token, actor)| Self { actor, token }))
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        Ok(parts.extract_with_state::<Option<Self>, _>(app).await?.ok_or(Code::SignInNeeded)?)
    }
}

async fn at_least(role: Role, refusal: Code, parts: &mut Parts, app: &App) -> Reply<Actor> {
    let Caller { actor, .. } = parts.extract_with_state(app).await?;
    if actor.role >= role { Ok(actor) } else { Err(refusal.into()) }
}

impl FromRequestParts<App> for Setter {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        at_least(Role::Setter, Code::SettersOnly, parts, app).await.map(Self)
    }
}

impl FromRequestParts<App> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        at_least(Role::Admin, Code::AdminsOnly, parts, app).await.map(Self)
    }
}

/// Where a request came from.
#[derive(Clone, Copy)]
pub struct Address(pub IpAddr);

impl FromRequestParts<App> for Address {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Reply<Self> {
        Ok(*parts.extensions.get().expect("every request is given one on arrival"))
    }
}

impl App {
    pub(super) async fn hash(&self, password: Password) -> PasswordHash {
        self.hashers.run(move || PasswordHash::of(&password)).await
    }

    /// Whether `guess` is the password, if the attempt is allowed at all.
    pub(super) async fn verify(
        &self,
        attempt: Attempt,
        hash: Option<PasswordHash>,
        guess: &str,
    ) -> Result<bool, Message> {
        let spender = match attempt.known_as {
            Some(_) => Spender::Owner(attempt.account.clone()),
            None => Address(attempt.address).into(),
        };
        self.admission.spend(Limit::PasswordsPerMinute, spender)?;
        let (throttle, guess) = (self.throttle.clone(), Password::guess(guess));
        // Usernames are public, so being quicker for one that does not exist gives nothing away.
        let is_right = move || hash.is_some_and(|hash| hash.matches(&guess));
        let outcome = self.hashers.run(move || throttle.check(&attempt, Instant::now(), is_right));
        outcome.await.map_err(|wait| Code::TooManyAttempts.with(wait.as_millis().div_ceil(1000)))
    }
}
