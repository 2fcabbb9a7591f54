//! Runs of Blocks, Link and Garden: their seeds, their upload and their replays.

use std::panic::resume_unwind;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Serialize;
use serde_json::Value;
use shared::accounts::Role;
use shared::api::{DAILY, RunResult, SeedOwner, SeedRequest, Seeds, Stats, owner_of};
use shared::message::{Code, Message};
use shared::run::Run;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::http::App;
use crate::http::bodies::{Intake, Reserved, discard};
use crate::http::caller::{Admin, Caller};
use crate::http::extract::{self, Body, Path};
use crate::http::problem::Reply;
use crate::limits::{Limit, Limits};
use crate::store::Packed;
use crate::{calendar, referee};

/// The longest log, in base64, and a level.
const MAX_RUN_BYTES: usize = 3_000_000;
/// The most ids in one request for seeds, and the longest name of a save.
const MOST_IDS: usize = 50;
const LONGEST_SAVE: usize = 40;

/// A run to be watched.
#[derive(Serialize, ToSchema)]
struct Recording {
    username: String,
    nickname: String,
    result: RunResult,
    /// As it was sent.
    run: Run<Value>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_seeds))
        .routes(routes!(get_run, remove_run))
        .routes(routes!(get_stats))
}

/// This one takes a large body.
pub fn upload_route(limits: &Limits) -> Routes {
    let (most_bytes, too_large) = (MAX_RUN_BYTES, extract::too_large(MAX_RUN_BYTES));
    Intake { most_bytes, too_large, within: Limit::UploadSeconds }
        .guard(Routes::new().routes(routes!(add_run)), limits)
}

/// Get seeds for ranked runs
///
/// A device holds three, and calls again as soon as it begins to play one.
#[utoipa::path(post, path = "/seeds", tag = "Scores", request_body = SeedRequest,
    responses((status = 200, description = "The seeds to hold", body = Seeds)))]
async fn get_seeds(
    State(app): State<App>,
    caller: Option<Caller>,
    Body(request): Body<SeedRequest>,
) -> Reply<Json<Seeds>> {
    if request.keep.len() + request.begun.len() > MOST_IDS {
        return Err(Code::Invalid.with(format!("it names more than {MOST_IDS} seeds")).into());
    } else if request.begun.iter().any(|it| !(1..=LONGEST_SAVE).contains(&it.save.len())) {
        return Err(Code::OutOfRange.with("The length of save").and(1).and(LONGEST_SAVE).into());
    }
    let Some(Caller { actor, .. }) = caller else { return Ok(Json(Seeds::default())) };
    let user = app.store.account(actor.id).await?.user;
    let owner =
        SeedOwner { id: actor.id.to_string(), username: user.username, nickname: user.nickname };
    Ok(Json(Seeds { owner: Some(owner), items: app.store.seeds(actor.id, &request).await? }))
}

/// A run that another account began is never this one's, whoever is signed in on the device now.
fn check_mine(caller: Caller, id: &str) -> Result<(), Message> {
    referee::check_id(id)?;
    if owner_of(id).is_none_or(|it| it == caller.actor.id.to_string()) {
        Ok(())
    } else {
        Err(Code::NotYours.into())
    }
}

/// Send a finished run
///
/// The server plays it, and keeps its own score. Sending it again gives the same answer.
#[utoipa::path(post, path = "/runs", tag = "Scores", security(("token" = ["player"])),
    request_body = Run<Value>,
    responses((status = 200, description = "What it came to", body = RunResult)))]
async fn add_run(
    State(app): State<App>,
    caller: Caller,
    Extension(reserved): Extension<Reserved>,
    request: Request,
) -> Reply<Json<RunResult>> {
    // One account cannot fill the buffer or the queue, however many requests it sends.
    let Some(place) = app.uploaders.enter(caller.actor.id) else {
        discard(request);
        return Err(Code::RefereeBusy.into());
    };
    let body = Bytes::from_request(request, &()).await;
    let body = body.map_err(|it| extract::unreadable(&it, MAX_RUN_BYTES))?;
    let judge = move || -> Reply<_> {
        let run: Run<Value> = extract::parse(&body)?;
        check_mine(caller, &run.id)?;
        let referee = referee::find(&run.game)?;
        let judged = referee.judge(run)?;
        Ok((referee, Packed::of(&judged.run), judged))
    };
    // A task of its own, so that the work is kept even if the caller hangs up.
    let task = tokio::spawn(async move {
        let (_held, (referee, body, judged)) = ((place, reserved), app.referees.run(judge).await?);
        Ok(Json(app.store.add_run(caller.actor.id, referee, judged, body, app.today()).await?))
    });
    task.await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
}

/// Get a run, to replay it
///
/// An unranked run is open only to its player and to admins, and so is a daily challenge until its day is over.
#[utoipa::path(get, path = "/runs/{id}", tag = "Scores",
    responses((status = 200, description = "The run", body = Recording)))]
async fn get_run(
    State(app): State<App>,
    caller: Option<Caller>,
    Path(id): Path<u32>,
) -> Reply<Json<Recording>> {
    let kept = app.store.run(id).await?;
    let user = app.store.account(kept.user).await?.user;
    if !caller.is_some_and(|it| it.actor.id == kept.user || it.actor.role == Role::Admin) {
        if !kept.result.ranked || user.standing.is_some_and(|it| it.banned) {
            return Err(Code::RunPrivate.into());
        } else if kept.result.mode == DAILY
            && kept.day >= calendar::oldest_open_day(&app.config.zone)
        {
            return Err(Code::DailyPrivate.into());
        }
    }
    Ok(Json(Recording {
        username: user.username,
        nickname: user.nickname,
        run: kept.body.unpack()?,
        result: kept.result,
    }))
}

/// Remove a run
///
/// It leaves every leaderboard and its player's stats, and cannot be sent again.
#[utoipa::path(delete, path = "/runs/{id}", tag = "Scores", security(("token" = ["admin"])),
    responses((status = 204, description = "It is gone")))]
async fn remove_run(State(app): State<App>, _: Admin, Path(id): Path<u32>) -> Reply<StatusCode> {
    app.store.remove_run(id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See what an account has done in Blocks, Link and Garden
#[utoipa::path(get, path = "/users/{username}/stats", tag = "Scores",
    responses((status = 200, description = "Its totals, bests and latest runs", body = Stats)))]
async fn get_stats(State(app): State<App>, Path(username): Path<String>) -> Reply<Json<Stats>> {
    let account = app.store.account_named(&username).await?;
    // An admin is not hidden here, since a leaderboard links to whoever is on it.
    if account.user.standing.is_some_and(|it| it.banned) {
        return Err(Code::UserNotFound.with(username).into());
    }
    Ok(Json(app.store.stats(account.id).await?))
}
