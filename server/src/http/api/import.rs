//! Importing a file, sent as the body or as a multipart upload.

use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use axum::{Json, RequestPartsExt};
use import::words::{self, Choices, Column, Separator};
use serde::Deserialize;
use shared::api::{ImportReport, MAX_IMPORT_BYTES};
use shared::message::{Code, Message};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::replies::File;
use crate::http::app::{App, Routes};
use crate::http::bodies::{BodyLimits, discard};
use crate::http::caller::Setter;
use crate::http::extract::Query;
use crate::http::problem::Reply;
use crate::limits::{Limit, Limits};
use crate::names::NameKind;
use crate::store::ImportOptions;

/// The largest file, plus room for a multipart upload's headers.
const MAX_BODY_BYTES: usize = MAX_IMPORT_BYTES + 100_000;

pub fn routes(limits: &Limits) -> Routes {
    let (max_bytes, too_large) = (MAX_BODY_BYTES, import::too_large());
    BodyLimits { max_bytes, too_large, time_limit: Limit::UploadSeconds }
        .apply(Routes::new().routes(routes!(import_words)), limits)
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
    /// Any text, or `tab`, `comma`, `semicolon`, `space` or `none`. With `any` there are no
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
    /// A number from 1, a heading, or `none`.
    example_column: Option<String>,
    /// A number from 1, a heading, or `none`.
    example_zh_column: Option<String>,
    /// The only sheets of a workbook to read, by number or name, with commas between.
    sheets: Option<String>,
    /// Files each sheet in a list named after it. With `list`, that name goes in front.
    #[param(value_type = Option<bool>)]
    sheet_lists: Option<String>,
    /// Rows to leave out, with commas between, each as an entry's `row` gives it.
    omit: Option<String>,
}

const FLAGS: [&str; 3] = ["replace", "dry_run", "sheet_lists"];

#[derive(ToSchema)]
struct Upload {
    file: File,
    #[schema(ignore)]
    options: Vec<(String, String)>,
}

/// Import a word list
///
/// The file is the body, whatever its `Content-Type`, or the one file of a multipart upload, whose
/// other fields may be options. It may be plain text, CSV, Anki text, JSON, xlsx or docx, of up to 20 MB
/// and 200,000 rows. The valid rows go in together, and every other line is reported.
#[utoipa::path(post, path = "/bank/import", tag = "Bank", security(("token" = ["setter"])), params(Options),
    request_body(content((File = "application/octet-stream"), (Upload = "multipart/form-data"))),
    responses((status = 200, description = "What was done", body = ImportReport)))]
async fn import_words(app: App, request: Request) -> Reply<Json<ImportReport>> {
    let (mut head, body) = request.into_parts();
    let request = Request::from_parts(head.clone(), body);
    if let Err(refusal) = head.extract_with_state::<Setter, _>(&app).await {
        discard(request);
        return Err(refusal);
    }
    let Upload { file: File(bytes), options } = receive(request).await?;
    let (saving, reading) = parse_options(options)?;
    let worker = app.importers.acquire().await;
    let mut parsed = worker.run(move || words::parse(&bytes, &reading)).await?;
    // The sign-in may have ended while the file was on its way.
    let Setter(caller) = head.extract_with_state(&app).await?;
    let lists = parsed.lists(saving.list.as_ref())?;
    for name in lists.iter().filter_map(|(name, _)| name.as_ref()) {
        if app.store.list(caller.viewer(), name.as_str()).await.is_err() {
            NameKind::List.refuse_abuse(name.as_str(), caller.viewer().language)?;
        }
    }
    let imported = app.store.import(caller.actor, &lists, &saving, drop).await?;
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

fn parse_options(mut pairs: Vec<(String, String)>) -> Reply<(ImportOptions, words::Options)> {
    for (name, value) in &mut pairs {
        if FLAGS.contains(&name.as_str()) && value.is_empty() {
            *value = "true".into();
        }
    }
    let Query::<Options>(options) = Query::from_pairs(pairs)?;
    let flag = |value: Option<String>| match value.map(|it| it.to_lowercase()).as_deref() {
        Some("true" | "1" | "yes" | "on") => Ok(true),
        Some("false" | "0" | "no" | "off") | None => Ok(false),
        Some(_) => Err(Code::Invalid.with("replace, dry_run and sheet_lists are true or false")),
    };
    let column = |choice: Option<String>| choice.as_deref().map(Column::from);
    let saving = ImportOptions {
        list: options.list.as_deref().map(str::parse).transpose()?,
        replace: flag(options.replace)?,
        dry_run: flag(options.dry_run)?,
    };
    let reading = words::Options {
        charset: options.charset,
        separator: options.separator.as_deref().map(Separator::from),
        columns: Choices {
            word_column: column(options.word_column),
            phonetic_column: column(options.phonetic_column),
            meaning_zh_column: column(options.meaning_zh_column),
            meaning_en_column: column(options.meaning_en_column),
            example_column: column(options.example_column),
            example_zh_column: column(options.example_zh_column),
        },
        sheets: options.sheets.iter().flat_map(|it| it.split(',')).map(Into::into).collect(),
        sheet_lists: flag(options.sheet_lists)?,
        omit: options
            .omit
            .iter()
            .flat_map(|it| it.split(','))
            .map(str::parse)
            .collect::<Result<_, _>>()?,
    };
    Ok((saving, reading))
}
