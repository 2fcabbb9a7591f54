//! The routes of `/api/v1`, a file for each resource.

mod attempts;
mod backups;
mod bank;
mod import;
mod join;
mod leaderboards;
mod lists;
mod live;
mod me;
mod reviews;
mod rooms;
mod runs;
mod session;
mod settings;
mod tokens;
mod users;
mod words;

use axum::Json;
use axum::body::Bytes;
use axum::http::{HeaderName, StatusCode, header};
use axum::middleware::map_request;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

use super::App;
use super::bodies::Intake;
use super::extract::{self, MAX_JSON_BYTES};
use crate::limits::{Limit, Limits};

type Routes = OpenApiRouter<App>;
type Created<T> = (StatusCode, Json<T>);

/// A file's content, as the documentation shows it.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct File(Bytes);

pub fn routes(limits: &Limits) -> Routes {
    let resources = [
        words::routes(),
        bank::routes(),
        lists::routes(),
        attempts::routes(),
        reviews::routes(),
        live::routes(),
        rooms::routes(),
        runs::routes(),
        leaderboards::routes(),
        session::routes(),
        me::routes(),
        tokens::routes(),
        users::routes(),
        settings::routes(),
        join::routes(),
        backups::routes(),
    ];
    let with_small_bodies = resources.into_iter().fold(Routes::new(), Routes::merge);
    let (most_bytes, too_large) = (MAX_JSON_BYTES, extract::too_large(MAX_JSON_BYTES));
    Intake { most_bytes, too_large, within: Limit::WaitSeconds }
        .guard(with_small_bodies.layer(map_request(extract::whole)), limits)
        .merge(import::routes(limits))
        .merge(runs::upload_route(limits))
}

fn created<T>(body: T) -> Created<T> {
    (StatusCode::CREATED, Json(body))
}

/// The headers that make a browser save the reply as a file.
fn download(name: &str, extension: &str, content_type: &str) -> [(HeaderName, String); 2] {
    let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
    let disposition =
        format!("attachment; filename=\"recess.{extension}\"; filename*=UTF-8''{name}.{extension}");
    [(header::CONTENT_TYPE, content_type.into()), (header::CONTENT_DISPOSITION, disposition)]
}
