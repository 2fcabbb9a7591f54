//! An extractor for the routes of rooms and matches, in which a guest's secret stands in for an account.

use std::ops::RangeInclusive;

use axum::RequestPartsExt;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::Deserialize;
use shared::live::Identity;
use shared::message::Code;
use utoipa::IntoParams;

use super::app::App;
use super::extract::Query;
use super::problem::{Problem, Reply};
use crate::auth::Secret;
use crate::live::Visitor;
use crate::names::Language;
use crate::privacy::Viewer;

const GUEST_BYTES: RangeInclusive<usize> = 16..=64;

/// They are in the address because a socket and a link can have no headers.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct VisitorQuery {
    /// What stands in for an account: a secret of 16 to 64 characters that the client makes up and keeps.
    guest: Option<String>,
    /// `en` or `zh`, for aliases and headings. The default follows `Accept-Language`.
    lang: Option<String>,
}

impl VisitorQuery {
    pub fn guest(&self) -> Reply<Option<Identity>> {
        match self.guest.as_deref() {
            Some(secret) if !GUEST_BYTES.contains(&secret.len()) => {
                Err(Code::Invalid.with("guest has 16 to 64 characters").into())
            }
            secret => Ok(secret.map(|it| Identity::Guest(Secret::from(it).hash().as_str().into()))),
        }
    }

    /// Anyone who is signed in, or else a guest who has a secret.
    pub async fn visitor(&self, app: &App, mut viewer: Viewer) -> Reply<Visitor> {
        viewer.language = self.language(viewer.language);
        let (identity, person) = match viewer.id() {
            Some(id) => (Identity::Account(id), Some(app.store.account(id).await?.person)),
            None => (self.guest()?.ok_or(Code::SignInNeeded)?, None),
        };
        Ok(Visitor { identity, person, viewer })
    }

    pub fn language(&self, default: Language) -> Language {
        self.lang.as_deref().map_or(default, Language::of)
    }
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        let Query(query) = parts.extract_with_state::<Query<VisitorQuery>, _>(app).await?;
        query.visitor(app, parts.extract_with_state(app).await?).await
    }
}
