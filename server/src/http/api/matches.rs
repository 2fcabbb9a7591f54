//! Finished matches, and the ratings that come from them.

use axum::Json;
use axum::response::IntoResponse;
use serde::Deserialize;
use shared::api::{FinishedMatch, Page, Rated, RoomGame};
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::replies::{CSV, download};
use crate::calendar;
use crate::http::app::{App, Routes};
use crate::http::extract::{Path, Query};
use crate::http::problem::Reply;
use crate::http::visitor::VisitorQuery;
use crate::live::{Visitor, report};
use crate::privacy::Viewer;
use crate::store::{Depth, Paging};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_matches))
        .routes(routes!(get_match))
        .routes(routes!(get_match_results))
        .routes(routes!(list_ratings))
}

/// List the matches that you hosted or played in
///
/// They are kept for 180 days, or for two if no account took part.
#[utoipa::path(get, path = "/matches", tag = "Matches", security(("token" = ["player"])), params(Paging, VisitorQuery),
    responses((status = 200, description = "The newest first", body = Page<FinishedMatch>)))]
async fn list_matches(
    app: App,
    me: Visitor,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<FinishedMatch>>> {
    Ok(Json(app.store.matches(&me.identity, me.viewer, paging, Depth::Standings).await?))
}

/// See a match, with its answers or its runs
#[utoipa::path(get, path = "/matches/{id}", tag = "Matches", security(("token" = ["player"])), params(VisitorQuery),
    responses((status = 200, description = "The match", body = FinishedMatch)))]
async fn get_match(app: App, me: Visitor, Path(id): Path<String>) -> Reply<Json<FinishedMatch>> {
    Ok(Json(app.store.finished_match(&me.identity, me.viewer, &id).await?.finished))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Scope {
    /// Whether to add the other rounds that you hosted in the same room, up to 200.
    #[serde(default)]
    whole_room: bool,
}

/// Download the results of a match that you hosted
#[utoipa::path(get, path = "/matches/{id}/results", tag = "Matches", security(("token" = ["player"])), params(Scope, VisitorQuery),
    responses((status = 200, description = "A row for each player, with headings in your language", body = String, content_type = "text/csv")))]
async fn get_match_results(
    app: App,
    me: Visitor,
    Path(id): Path<String>,
    Query(Scope { whole_room }): Query<Scope>,
) -> Reply<impl IntoResponse> {
    let stored = app.store.finished_match(&me.identity, me.viewer, &id).await?;
    let day = calendar::day_of(stored.finished.ended_at, &app.config.zone);
    let rounds = match (stored.finished.hosted, whole_room) {
        (false, _) => return Err(Code::NotYours.into()),
        (true, true) => app.store.hosted_rounds(&me.identity, me.viewer, &stored.room).await?,
        (true, false) => vec![stored],
    };
    let file = report::csv(&rounds, &app.config.zone, Some(me.viewer.language));
    Ok((download(&format!("recess-{day}"), "csv", CSV), file))
}

/// See the ratings at Blocks or Link
#[utoipa::path(get, path = "/ratings/{game}", tag = "Matches", params(Paging),
    responses((status = 200, description = "The highest first, and the provisional ones last", body = Page<Rated>)))]
async fn list_ratings(
    app: App,
    viewer: Viewer,
    Path(game): Path<String>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Rated>>> {
    let game = game.parse().ok().filter(|it: &RoomGame| it.is_rated()).ok_or(Code::GameNotFound)?;
    Ok(Json(app.store.ratings(viewer, game, None, paging).await?))
}
