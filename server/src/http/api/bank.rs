//! The bank as a whole. These are not under `/words`, where `random` and `export` are words.

use axum::Json;
use axum::response::IntoResponse;
use import::export::{self, Format};
use serde::Deserialize;
use shared::api::{BankWord, Page};
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::replies::download;
use crate::builtin;
use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::extract::Query;
use crate::http::limiters::RateKey;
use crate::http::problem::Reply;
use crate::limits::Limit;
use crate::privacy::Viewer;
use crate::store::Draw;

const MAX_DRAWN: usize = 200;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(draw_words))
        .routes(routes!(export_words))
        .routes(routes!(get_credits))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct DrawQuery {
    /// From 1, for primary-school words of 3–4 letters, to 30, for senior-school ones of 10 and more. Also `easy`, `medium` or `hard`.
    #[param(default = "1")]
    difficulty: Option<String>,
    /// How many different words to draw.
    #[param(default = 1, minimum = 1, maximum = 200)]
    count: Option<usize>,
}

/// Draw words at random
///
/// They are plain single words. None is an adult word, or is hidden unless it is the caller's own.
/// Where there are too few of the right length, the nearest lengths make up the rest.
#[utoipa::path(get, path = "/bank/random", tag = "Bank", params(DrawQuery),
    responses((status = 200, description = "The words", body = Page<BankWord>)))]
async fn draw_words(
    app: App,
    viewer: Viewer,
    Query(query): Query<DrawQuery>,
) -> Reply<Json<Page<BankWord>>> {
    let difficulty = query.difficulty.as_deref().unwrap_or("1").parse()?;
    let count @ 1..=MAX_DRAWN = query.count.unwrap_or(1) else {
        return Err(Code::Invalid.with(format!("count is from 1 to {MAX_DRAWN}")).into());
    };
    let items = app.store.random_words(viewer, Draw::new(difficulty, count)).await?;
    Ok(Json(Page::whole(items)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    /// `csv` by default.
    #[param(inline)]
    format: Option<Format>,
    /// Only this list, with its own meanings.
    list: Option<String>,
}

/// Download the bank, or a list
///
/// The CSV opens in Excel, runs no formula there, and imports back unchanged.
#[utoipa::path(get, path = "/bank/export", tag = "Bank", params(ExportQuery),
    responses((status = 200, description = "The file", content((String = "text/csv"), (Vec<Object> = "application/json")))))]
async fn export_words(
    app: App,
    viewer: Viewer,
    address: Address,
    Query(query): Query<ExportQuery>,
) -> Reply<impl IntoResponse> {
    app.limiters.check_rate(Limit::ExportsPerHour, RateKey::of(viewer, address))?;
    let (format, name) = (query.format.unwrap_or(Format::Csv), query.list.as_deref());
    let headers = match format {
        Format::Csv => download(name.unwrap_or("words"), "csv", super::replies::CSV),
        Format::Json => download(name.unwrap_or("words"), "json", "application/json"),
    };
    let worker = app.exporters.acquire().await;
    let entries = app.store.entries(viewer, name).await?;
    Ok((headers, worker.run(move || export::write(&entries, format)).await))
}

/// See the sources and licences of the built-in words
#[utoipa::path(get, path = "/bank/credits", tag = "Bank",
    responses((status = 200, description = "The notices", body = String)))]
async fn get_credits() -> &'static str {
    builtin::CREDITS
}
