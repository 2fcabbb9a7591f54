//! Playing WordHunter.

use axum::Json;
use shared::api::{Answer, Attempt, NewAttempt, Verdict};
use utoipa_axum::routes;

use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::extract::{Body, Path};
use crate::http::limiters::RateKey;
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::privacy::Viewer;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start_attempt))
        .routes(routes!(get_attempt))
        .routes(routes!(answer))
}

/// Start a stage, or a round of practice
///
/// A player who has a stage under way gets that one back, as it stands.
#[utoipa::path(post, path = "/attempts", tag = "WordHunter", request_body = NewAttempt,
    responses((status = 200, description = "The attempt, with its word", body = Attempt)))]
async fn start_attempt(
    app: App,
    viewer: Viewer,
    address: Address,
    Body(new): Body<NewAttempt>,
) -> Reply<Json<Attempt>> {
    app.limiters.check_rate(Limit::RoundsPerHour, RateKey::of(viewer, address))?;
    app.check_may_play(viewer).await?;
    Ok(Json(app.store.start_attempt(viewer.actor, &new).await?))
}

/// See an attempt
///
/// An account's attempt is open only to that account. One with a stopped setter's words is gone.
#[utoipa::path(get, path = "/attempts/{id}", tag = "WordHunter",
    responses((status = 200, description = "The attempt", body = Attempt)))]
async fn get_attempt(app: App, viewer: Viewer, Path(id): Path<String>) -> Reply<Json<Attempt>> {
    Ok(Json(app.store.attempt(viewer.actor, &id).await?))
}

/// Answer an attempt's word
///
/// An answer with Chinese characters gets 422 and is no miss. Sending an answer again is safe.
#[utoipa::path(post, path = "/attempts/{id}/answers", tag = "WordHunter", request_body = Answer,
    responses((status = 200, description = "The verdict, with the next word", body = Verdict)))]
async fn answer(
    app: App,
    viewer: Viewer,
    Path(id): Path<String>,
    Body(answer): Body<Answer>,
) -> Reply<Json<Verdict>> {
    Ok(Json(app.store.answer(viewer, &id, answer).await?))
}
