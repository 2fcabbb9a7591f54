//! Missed words.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use shared::api::{Misses, Page, Review};
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::http::App;
use crate::http::caller::{Caller, Setter};
use crate::http::extract::{Path, Query};
use crate::http::problem::Reply;
use crate::store::Paging;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_reviews))
        .routes(routes!(drop_review))
        .routes(routes!(list_misses))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// Only the words that are due now.
    #[serde(default)]
    due: bool,
}

/// List the words that I have missed
#[utoipa::path(get, path = "/reviews", tag = "WordHunter", security(("token" = ["player"])), params(Which, Paging),
    responses((status = 200, description = "The soonest due first", body = Page<Review>)))]
async fn list_reviews(
    State(app): State<App>,
    caller: Caller,
    Query(Which { due }): Query<Which>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Review>>> {
    Ok(Json(app.store.reviews(caller.actor.id, due, paging).await?))
}

/// Take a word off my review list
#[utoipa::path(delete, path = "/reviews/{word}", tag = "WordHunter", security(("token" = ["player"])),
    responses((status = 204, description = "It is off")))]
async fn drop_review(
    State(app): State<App>,
    caller: Caller,
    Path(word): Path<String>,
) -> Reply<StatusCode> {
    app.store.drop_review(caller.actor.id, &word).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See which of my list's words are missed most
#[utoipa::path(get, path = "/lists/{name}/misses", tag = "Lists", security(("token" = ["setter"])), params(Paging),
    responses((status = 200, description = "The most missed first", body = Page<Misses>)))]
async fn list_misses(
    State(app): State<App>,
    Setter(actor): Setter,
    Path(name): Path<String>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Misses>>> {
    Ok(Json(app.store.misses(actor, &name, paging).await?))
}
