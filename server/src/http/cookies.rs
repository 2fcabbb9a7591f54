//! The cookies. One holds the sign-in. One names the browser, and proves which accounts have signed in from it.
//! One marks a device that a parent has approved.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, header};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};

use super::app::App;
use crate::auth::{Browser, PasswordHash, Secret, random_id};
use crate::store::SIGN_IN_LASTS;

pub const SIGN_IN: &str = "recess_session";
/// Holds the browser's name and then a proof for each account, separated by full stops.
const KNOWN: &str = "recess_known";
const DEVICE: &str = "recess_device";
/// As long as a browser keeps any cookie.
const DEVICE_LASTS: Duration = Duration::from_hours(400 * 24);
/// How many accounts a shared browser remembers.
const MAX_PROOFS: usize = 8;
const LONGEST_NAME: usize = 64;

pub type SetCookie = (HeaderName, String);

/// A request's cookies, and the way to set others for it.
pub struct Cookies {
    jar: CookieJar,
    path: String,
    is_https: bool,
}

impl FromRequestParts<App> for Cookies {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let text =
            |name| parts.headers.get(name).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let (path, is_https) = match &app.config.public_url {
            Some(url) => (url.path(), url.is_https()),
            // These need no trusted proxy: a caller who lies only makes their own cookie stricter.
            None => (
                "/",
                text("origin").starts_with("https:")
                    || text("x-forwarded-proto").starts_with("https")
                    || text("forwarded").contains("proto=https"),
            ),
        };
        Ok(Self { jar: CookieJar::from_headers(&parts.headers), path: path.into(), is_https })
    }
}

impl Cookies {
    pub fn sign_in(&self) -> Option<Secret> {
        Some(self.jar.get(SIGN_IN)?.value().into())
    }

    pub fn device(&self) -> Option<Secret> {
        Some(self.jar.get(DEVICE)?.value().into())
    }

    pub fn approve_device(&self, secret: &Secret) -> SetCookie {
        self.set(DEVICE, secret.reveal(), Some(DEVICE_LASTS))
    }

    /// Whether this browser has signed in with this password before.
    pub fn browser(&self, password: Option<&PasswordHash>) -> Browser {
        let Some((name, mut proofs)) = self.known() else { return Browser::Unnamed };
        match password
            .map(|it| it.browser_proof(name))
            .is_some_and(|browser_proof| proofs.any(|it| it == browser_proof.as_str()))
        {
            true => Browser::Known(name.into()),
            false => Browser::New(name.into()),
        }
    }

    /// Gives a browser a name, if it has none.
    pub fn name_browser(&self) -> Option<SetCookie> {
        self.known().is_none().then(|| self.set(KNOWN, &random_id(), Some(SIGN_IN_LASTS)))
    }

    /// If the sign-in is not kept, the cookie has no expiry, and so ends when the browser closes.
    pub fn start_sign_in(&self, secret: &Secret, is_kept: bool) -> SetCookie {
        self.set(SIGN_IN, secret.reveal(), is_kept.then_some(SIGN_IN_LASTS))
    }

    pub fn end_sign_in(&self) -> SetCookie {
        self.set(SIGN_IN, "", Some(Duration::ZERO))
    }

    /// Makes this browser known to the account that has this password.
    pub fn remember(&self, password: &PasswordHash) -> SetCookie {
        let (name, proofs) = self.known().unzip();
        let name = name.map_or_else(random_id, Into::into);
        let browser_proof = password.browser_proof(&name);
        let others = proofs
            .into_iter()
            .flatten()
            .filter(|&it| it != browser_proof.as_str())
            .take(MAX_PROOFS - 1);
        let parts = Vec::from_iter([&name, browser_proof.as_str()].into_iter().chain(others));
        self.set(KNOWN, &parts.join("."), Some(SIGN_IN_LASTS))
    }

    fn known(&self) -> Option<(&str, impl Iterator<Item = &str>)> {
        let is_ours = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
        let mut parts =
            Some(self.jar.get(KNOWN)?.value()).filter(|it| it.chars().all(is_ours))?.split('.');
        Some((parts.next().filter(|name| (1..=LONGEST_NAME).contains(&name.len()))?, parts))
    }

    fn set(&self, name: &str, value: &str, lasts: Option<Duration>) -> SetCookie {
        let cookie =
            Cookie::build((name, value)).path(&self.path).http_only(true).same_site(SameSite::Lax);
        let mut cookie = cookie.secure(self.is_https).build();
        cookie.set_max_age(lasts.and_then(|it| it.try_into().ok()));
        (header::SET_COOKIE, cookie.to_string())
    }
}
