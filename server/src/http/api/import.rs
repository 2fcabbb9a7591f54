//! Importing a file, sent as the body or as a multipart upload.

use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::{StatusCode, header};
use axum::{Json, RequestPartsExt};
use serde::Deserialize;
use shared::api::{ImportReport, MAX_IMPORT_BYTES};
use shared::message::{Code, Message};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{File, Routes};
use crate::http::App;
use crate::http::bodies::{Intake, discard};
use crate::http::caller::Setter;
use crate::http::extract::Query;
use crate::http::problem::Reply;
use crate::import::{self, Column};
use crate::limits::{Limit, Limits};
use crate::store::Filing;

/// The file, and room for a multipart upload's wrapping.
const MAX_BODY_BYTES: usize = MAX_IMPORT_BYTES + 100_000;

pub fn routes(limits: &Limits) -> Routes {
    let (most_bytes, too_large) = (MAX_BODY_BYTES, import::too_large());
    Intake { most_bytes, too_large, within: Limit::UploadSeconds }
        .guard(Routes::new().routes(routes!(import_words)), limits)
}

/// A misspelt option is refused: a dry run that was not one could not be undone.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Options {
    /// Files the words in this list, creating it if need be. Importing again updates its meanings.
    list: Option<String>,
    /// Takes the list's other words out of it. They stay in the bank.
    #[param(value_type = Option<bool>)]
    replace: Option<String>,
    /// Reports what would happen, and changes nothing.
    #[param(value_type = Option<bool>)]
    dry_run: Option<String>,
    /// The file's encoding, such as `utf-8` or `gbk`.
    charset: Option<String>,
    /// A character, or `tab`, `comma`, `semicolon`, `space` or `none`. With `any` there are no
    /// columns or titles, only entries with commas or the like between them.
    separator: Option<String>,
    /// A number from 1, a heading, or `all` if every cell is a word.
    word_column: Option<String>,
    /// A number from 1, a heading, or `none`.
    phonetic_column: Option<String>,
    /// A number from 1, a heading, or `none`.
    meaning_zh_column: Option<String>,
    /// A number from 1, a heading, or `none`.
    meaning_en_column: Option<String>,
}

const FLAGS: [&str; 2] = ["replace", "dry_run"];

#[derive(ToSchema)]
struct Upload {
    file: File,
    #[schema(ignore)]
    options: Vec<(String, String)>,
}

/// Import a word list
///
/// The file is the body, whatever its `Content-Type`, or the one file of a multipart upload, whose
/// other fields may be options. It may be plain text, CSV, Anki text, JSON or xlsx, of up to 20 MB
/// and 200,000 rows. The valid rows go in together, and every other line is reported.
#[utoipa::path(post, path = "/bank/import", tag = "Bank", security(("token" = ["setter"])), params(Options),
    request_body(content((File = "application/octet-stream"), (Upload = "multipart/form-data"))),
    responses((status = 200, description = "What was done", body = ImportReport)))]
async fn import_words(State(app): State<App>, request: Request) -> Reply<Json<ImportReport>> {
    let (mut head, body) = request.into_parts();
    let request = Request::from_parts(head.clone(), body);
    if let Err(refusal) = head.extract_with_state::<Setter, _>(&app).await {
        discard(request);
        return Err(refusal);
    }
    let Upload { file: File(bytes), options } = receive(request).await?;
    let (filing, reading) = understand(options)?;
    let turn = app.importers.turn().await;
    let parsed = turn.run(move || import::parse(&bytes, &reading)).await?;
    // The sign-in may have ended while the file was on its way.
    let Setter(actor) = head.extract_with_state(&app).await?;
    let imported = app.store.import(actor, &parsed.entries, &filing, drop).await?;
    Ok(Json(parsed.report(imported)))
}

async fn receive(request: Request) -> Result<Upload, Message> {
    let failure = |status, text| match status {
        StatusCode::PAYLOAD_TOO_LARGE => import::too_large(),
        _ => Code::Malformed.with(text),
    };
    let query = request.uri().query().unwrap_or_default();
    let mut options: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let kind = request.headers().get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok());
    if !kind.is_some_and(|it| it.starts_with("multipart/form-data") && it.contains("boundary")) {
        let body = Bytes::from_request(request, &()).await;
        let file = File(body.map_err(|it| failure(it.status(), it.body_text()))?);
        return Ok(Upload { file, options });
    }

    let parts = Multipart::from_request(request, &()).await;
    let mut parts = parts.map_err(|it| failure(it.status(), it.body_text()))?;
    let failure = |error: MultipartError| failure(error.status(), error.body_text());
    let mut files = Vec::new();
    while let Some(part) = parts.next_field().await.map_err(failure)? {
        let name = part.name().unwrap_or_default().to_owned();
        if part.file_name().is_some() || name == "file" {
            files.push(File(part.bytes().await.map_err(failure)?));
        } else {
            options.push((name, part.text().await.map_err(failure)?));
        }
    }
    let [file] = files.try_into().map_err(|_| Code::Invalid.with("upload exactly one file"))?;
    Ok(Upload { file, options })
}

fn understand(mut pairs: Vec<(String, String)>) -> Reply<(Filing, import::Options)> {
    for (name, value) in &mut pairs {
        if FLAGS.contains(&name.as_str()) && value.is_empty() {
            *value = "true".into();
        }
    }
    let Query::<Options>(options) = Query::from_pairs(pairs)?;
    let flag = |value: Option<String>| match value.map(|it| it.to_lowercase()).as_deref() {
        Some("true" | "1" | "yes" | "on") => Ok(true),
        Some("false" | "0" | "no" | "off") | None => Ok(false),
        Some(_) => Err(Code::Invalid.with("replace and dry_run are true or false")),
    };
    let column = |choice: Option<String>| choice.as_deref().map(Column::from);
    let filing = Filing {
        list: options.list.as_deref().map(str::parse).transpose()?,
        replace: flag(options.replace)?,
        dry_run: flag(options.dry_run)?,
    };
    let reading = import::Options {
        charset: options.charset,
        separator: options.separator,
        word_column: column(options.word_column),
        phonetic_column: column(options.phonetic_column),
        meaning_zh_column: column(options.meaning_zh_column),
        meaning_en_column: column(options.meaning_en_column),
    };
    Ok((filing, reading))
}
