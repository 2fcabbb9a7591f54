//! How well words are known, and which are missed.

use axum::Json;
use axum::http::StatusCode;
use serde::Deserialize;
use shared::api::{Misses, MyWords, Page, Review};
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::http::app::{App, Routes};
use crate::http::caller::{Caller, Setter};
use crate::http::extract::{Path, Query};
use crate::http::problem::Reply;
use crate::store::Paging;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_progress))
        .routes(routes!(list_reviews))
        .routes(routes!(drop_review))
        .routes(routes!(list_misses))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReviewQuery {
    /// Only the words that are due now.
    #[serde(default)]
    due: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ProgressQuery {
    /// Only this list's words.
    list: Option<String>,
}

/// See how I am getting on with my words
#[utoipa::path(get, path = "/progress", tag = "WordHunter", security(("token" = ["player"])), params(ProgressQuery),
    responses((status = 200, description = "The counts, days and places", body = MyWords)))]
async fn get_progress(
    app: App,
    caller: Caller,
    Query(query): Query<ProgressQuery>,
) -> Reply<Json<MyWords>> {
    Ok(Json(app.store.my_words(caller.actor, query.list.as_deref()).await?))
}

/// List the words that I have missed
#[utoipa::path(get, path = "/reviews", tag = "WordHunter", security(("token" = ["player"])), params(ReviewQuery, Paging),
    responses((status = 200, description = "The soonest due first", body = Page<Review>)))]
async fn list_reviews(
    app: App,
    caller: Caller,
    Query(ReviewQuery { due }): Query<ReviewQuery>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Review>>> {
    Ok(Json(app.store.reviews(caller.actor, due, paging).await?))
}

/// Take a word off my review list
#[utoipa::path(delete, path = "/reviews/{word}", tag = "WordHunter", security(("token" = ["player"])),
    responses((status = 204, description = "It is off")))]
async fn drop_review(app: App, caller: Caller, Path(word): Path<String>) -> Reply<StatusCode> {
    app.store.drop_review(caller.actor.id, &word).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See which of my list's words are missed most
#[utoipa::path(get, path = "/lists/{name}/misses", tag = "Lists", security(("token" = ["setter"])), params(Paging),
    responses((status = 200, description = "The most missed first", body = Page<Misses>)))]
async fn list_misses(
    app: App,
    Setter(caller): Setter,
    Path(name): Path<String>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Misses>>> {
    Ok(Json(app.store.misses(caller.actor, &name, paging).await?))
}
