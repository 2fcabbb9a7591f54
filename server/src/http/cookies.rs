//! The two cookies: a browser's sign-in, and its proof of having had one.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, header};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};

use super::App;
use crate::auth::{PasswordHash, Secret, random_id};
use crate::store::SIGN_IN_LASTS;

pub const SIGN_IN: &str = "recess_session";
const KNOWN: &str = "recess_known";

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

    /// This browser's name, if it has signed out of the account that has this password.
    pub fn known_as(&self, password: &PasswordHash) -> Option<String> {
        let (browser, mark) = self.jar.get(KNOWN)?.value().split_once('.')?;
        (mark == password.mark(browser).as_str()).then(|| browser.into())
    }

    pub fn start_sign_in(&self, secret: &Secret) -> SetCookie {
        self.set(SIGN_IN, secret.reveal(), SIGN_IN_LASTS)
    }

    pub fn end_sign_in(&self) -> SetCookie {
        self.set(SIGN_IN, "", Duration::ZERO)
    }

    pub fn remember(&self, password: &PasswordHash) -> SetCookie {
        let browser = random_id();
        self.set(KNOWN, &format!("{browser}.{}", password.mark(&browser).as_str()), SIGN_IN_LASTS)
    }

    fn set(&self, name: &str, value: &str, lasts: Duration) -> SetCookie {
        let cookie =
            Cookie::build((name, value)).path(&self.path).http_only(true).same_site(SameSite::Lax);
        let cookie = cookie.secure(self.is_https).max_age(lasts.try_into().unwrap_or_default());
        (header::SET_COOKIE, cookie.to_string())
    }
}
