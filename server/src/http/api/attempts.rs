//! Playing WordHunter.

use axum::Json;
use axum::extract::State;
use shared::api::{Answer, Attempt, NewAttempt, Verdict};
use utoipa_axum::routes;

use super::Routes;
use crate::http::App;
use crate::http::admission::Spender;
use crate::http::caller::{Address, Caller};
use crate::http::extract::{Body, Path};
use crate::http::problem::Reply;
use crate::limits::Limit;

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
    State(app): State<App>,
    caller: Option<Caller>,
    address: Address,
    Body(new): Body<NewAttempt>,
) -> Reply<Json<Attempt>> {
    app.admission.spend(Limit::RoundsPerHour, Spender::of(caller, address))?;
    Ok(Json(app.store.start_attempt(caller.map(|it| it.actor), &new).await?))
}

/// See an attempt
///
/// An account's attempt is open only to that account.
#[utoipa::path(get, path = "/attempts/{id}", tag = "WordHunter",
    responses((status = 200, description = "The attempt", body = Attempt)))]
async fn get_attempt(
    State(app): State<App>,
    caller: Option<Caller>,
    Path(id): Path<String>,
) -> Reply<Json<Attempt>> {
    Ok(Json(app.store.attempt(caller.map(|it| it.actor.id), &id).await?))
}

/// Answer an attempt's word
///
/// An answer with Chinese characters gets 422 and is no miss. Sending an answer again is safe.
#[utoipa::path(post, path = "/attempts/{id}/answers", tag = "WordHunter", request_body = Answer,
    responses((status = 200, description = "The verdict, with the next word", body = Verdict)))]
async fn answer(
    State(app): State<App>,
    caller: Option<Caller>,
    Path(id): Path<String>,
    Body(answer): Body<Answer>,
) -> Reply<Json<Verdict>> {
    Ok(Json(app.store.answer(caller.map(|it| it.actor.id), &id, answer).await?))
}
