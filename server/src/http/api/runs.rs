//! Runs of Blocks, Link and Garden: their seeds and words, their upload and their replays.

use std::panic::resume_unwind;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Serialize;
use serde_json::Value;
use shared::api::{
    DAILY, Deck, NewDeck, RunResult, SeedOwner, SeedRequest, Seeds, Stats, owner_of,
};
use shared::message::{Code, Message};
use shared::run::Run;
use tower_http::compression::CompressionLayer;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::bodies::{BodyLimits, Reservation, discard};
use crate::http::caller::{Admin, Caller};
use crate::http::extract::{self, Body, Path};
use crate::http::limiters::RateKey;
use crate::http::problem::Reply;
use crate::limits::{Limit, Limits};
use crate::privacy::{Names, Viewer};
use crate::referee::Referee;
use crate::store::{JudgedRun, PackedRun};
use crate::{calendar, referee};

/// Enough for the longest input log, in base64, and a level.
const MAX_RUN_BYTES: usize = 3_000_000;
/// The most ids in one request for seeds, and the longest name of a save.
const MAX_IDS: usize = 50;
const LONGEST_SAVE: usize = 40;

/// A run to be watched.
#[derive(Serialize, ToSchema)]
struct Recording {
    username: String,
    nickname: String,
    result: RunResult,
    /// As it was sent, except that a stranger is not told an unlisted account's id.
    run: Run<Value>,
}

pub fn routes() -> Routes {
    // A game waits for its deck, which holds no secret that compression could give away.
    let decks = Routes::new().routes(routes!(deal_deck)).layer(CompressionLayer::new());
    decks.routes(routes!(get_seeds)).routes(routes!(get_run, remove_run)).routes(routes!(get_stats))
}

/// The routes for uploading a run, which are separate because they take a large body.
pub fn upload_routes(limits: &Limits) -> Routes {
    let (max_bytes, too_large) = (MAX_RUN_BYTES, extract::too_large(MAX_RUN_BYTES));
    BodyLimits { max_bytes, too_large, time_limit: Limit::UploadSeconds }
        .apply(Routes::new().routes(routes!(add_run)).routes(routes!(note_save)), limits)
}

/// Get seeds for ranked runs
///
/// A device holds three, and calls again as soon as it begins to play one.
#[utoipa::path(post, path = "/seeds", tag = "Scores", request_body = SeedRequest,
    responses((status = 200, description = "The seeds to hold", body = Seeds)))]
async fn get_seeds(
    app: App,
    caller: Option<Caller>,
    Body(request): Body<SeedRequest>,
) -> Reply<Json<Seeds>> {
    if request.keep.len() + request.begun.len() > MAX_IDS {
        return Err(Code::Invalid.with(format!("it names more than {MAX_IDS} seeds")).into());
    } else if request.begun.iter().any(|it| !(1..=LONGEST_SAVE).contains(&it.save.len())) {
        return Err(Code::OutOfRange.with("The length of save").and(1).and(LONGEST_SAVE).into());
    }
    let Some(caller @ Caller { actor, .. }) = caller else { return Ok(Json(Seeds::default())) };
    let Names { username, nickname } =
        caller.viewer().names(&app.store.account(actor.id).await?.person);
    let owner = SeedOwner { id: actor.id.to_string(), username, nickname };
    Ok(Json(Seeds { owner: Some(owner), items: app.store.seeds(actor.id, &request).await? }))
}

/// Get words to play Blocks, Link or Garden with
///
/// Nothing is stored. The run carries the deck in its config, as `words`.
#[utoipa::path(post, path = "/decks", tag = "Scores", request_body = NewDeck,
    responses((status = 200, description = "The deck", body = Deck)))]
async fn deal_deck(
    app: App,
    viewer: Viewer,
    address: Address,
    Body(new): Body<NewDeck>,
) -> Reply<Json<Deck>> {
    app.limiters.check_rate(Limit::RoundsPerHour, RateKey::of(viewer, address))?;
    app.check_may_play(viewer).await?;
    Ok(Json(app.store.deck(viewer.actor, &new).await?))
}

/// Refuses a run that another account began on the same device.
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
/// The server plays it, and keeps its own score. Sending it again gives the same answer. The answers of a run with
/// words go into the review list, once, and such a run need not be finished.
#[utoipa::path(post, path = "/runs", tag = "Scores", security(("token" = ["player"])),
    request_body = Run<Value>,
    responses((status = 200, description = "What it came to", body = RunResult)))]
async fn add_run(
    app: App,
    caller: Caller,
    Extension(reserved): Extension<Reservation>,
    request: Request,
) -> Reply<Json<RunResult>> {
    let keep = async move |app: App, referee: &'static Referee, judged, body| {
        let daily_config = |day| referee.daily(day);
        Ok(Json(app.store.add_run(caller.actor, judged, body, app.today(), daily_config).await?))
    };
    judge_upload(app, caller, reserved, request, keep).await
}

/// Send a saved game with words
///
/// Its answers count now, and not again when more of the same run is sent. The run itself is not kept.
#[utoipa::path(post, path = "/saves", tag = "Scores", security(("token" = ["player"])),
    request_body = Run<Value>,
    responses((status = 204, description = "Its answers have been noted")))]
async fn note_save(
    app: App,
    caller: Caller,
    Extension(reserved): Extension<Reservation>,
    request: Request,
) -> Reply<StatusCode> {
    let note = async move |app: App, _, JudgedRun { run, game, answers, .. }, _| {
        let answers = answers.ok_or(Code::Invalid.with("config has no words"))?;
        app.store.note_saved_run(caller.actor, game, &run.id, &answers).await?;
        Ok(StatusCode::NO_CONTENT)
    };
    judge_upload(app, caller, reserved, request, note).await
}

/// Replays the run in a request, and hands it to `keep`.
async fn judge_upload<T: Send + 'static, F: Future<Output = Reply<T>> + Send>(
    app: App,
    caller: Caller,
    reserved: Reservation,
    request: Request,
    keep: impl FnOnce(App, &'static Referee, JudgedRun, (PackedRun, usize)) -> F + Send + 'static,
) -> Reply<T> {
    // One account cannot fill the buffer or the queue, however many requests it sends.
    let Some(slot) = app.uploaders.try_acquire(caller.actor.id) else {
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
        Ok((referee, PackedRun::of(&judged.run), judged))
    };
    // A task of its own, so that the work is kept even if the caller hangs up.
    let task = tokio::spawn(async move {
        let (_held, (referee, body, judged)) = ((slot, reserved), app.referees.run(judge).await?);
        keep(app, referee, judged, body).await
    });
    task.await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
}

/// Get a run, to replay it
///
/// An unranked run is open only to its player and to admins, and so is a daily challenge until its day is over.
#[utoipa::path(get, path = "/runs/{id}", tag = "Scores",
    responses((status = 200, description = "The run", body = Recording)))]
async fn get_run(app: App, viewer: Viewer, Path(id): Path<u32>) -> Reply<Json<Recording>> {
    let stored = app.store.run(id).await?;
    let account = app.store.account(stored.user).await?;
    if !viewer.is_self_or_admin(stored.user) {
        if !stored.result.ranked || account.banned {
            return Err(Code::RunPrivate.into());
        } else if stored.result.mode == DAILY
            && stored.day >= calendar::oldest_open_day(&app.config.zone)
        {
            return Err(Code::DailyPrivate.into());
        }
    }
    let (Names { username, nickname }, mut run) =
        (viewer.names(&account.person), stored.body.unpack()?);
    // Account ids follow the roster's order, so an id would help a stranger to identify a pupil.
    if !viewer.knows(&account.person) {
        run.id = run.id.trim_start_matches(&format!("{}.", stored.user)).into();
    }
    Ok(Json(Recording { username, nickname, run, result: stored.result }))
}

/// Remove a run
///
/// It leaves every leaderboard and its player's stats, and cannot be sent again.
#[utoipa::path(delete, path = "/runs/{id}", tag = "Scores", security(("token" = ["admin"])),
    responses((status = 204, description = "It is gone")))]
async fn remove_run(app: App, _: Admin, Path(id): Path<u32>) -> Reply<StatusCode> {
    app.store.remove_run(id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See what an account has done in Blocks, Link and Garden
#[utoipa::path(get, path = "/users/{username}/stats", tag = "Scores",
    responses((status = 200, description = "Its totals, bests and latest runs", body = Stats)))]
async fn get_stats(app: App, viewer: Viewer, Path(username): Path<String>) -> Reply<Json<Stats>> {
    let account = app.store.account_named(viewer, &username).await?;
    // An admin is not hidden here, since a leaderboard links to whoever is on it.
    if account.banned {
        return Err(Code::UserNotFound.with(username).into());
    }
    Ok(Json(app.store.stats(account.person.id).await?))
}
