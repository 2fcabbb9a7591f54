//! Leaderboards, and the daily challenges that have their own.

use axum::Json;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shared::api::{DAILY, Dailies, NewDailyAttempt, PRACTICE, Page, Placing};
use shared::message::Code;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::http::app::{App, Routes};
use crate::http::caller::Caller;
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::privacy::Viewer;
use crate::referee;
use crate::store::{Boards, Paging, Period};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct BoardQuery {
    /// Blocks: `marathon`, `sprint` or `ultra`. Link: a level. Garden: a number of tombstones. Any: `daily`.
    /// The default is the first.
    mode: Option<String>,
    /// By default `all`. A week starts on Monday, and a daily challenge has only its day.
    #[param(inline)]
    period: Option<Period>,
    /// The day to take for today, as `2027-01-31`.
    #[param(value_type = Option<String>, format = Date)]
    day: Option<Date>,
    /// The rules version, by default the present one.
    rules: Option<u32>,
}

/// Today's challenge in one game.
#[derive(Serialize, ToSchema)]
struct Challenge {
    /// The one that the run must have.
    id: String,
    seed: u32,
    #[schema(value_type = Object)]
    config: Value,
    /// Whether this is the caller's first attempt. Any other is practice.
    counts: bool,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_leaderboard))
        .routes(routes!(get_my_placing))
        .routes(routes!(get_dailies))
        .routes(routes!(attempt_daily))
}

impl BoardQuery {
    fn board(self, app: &App, game: &str) -> Reply<String> {
        let referee = referee::find(game)?;
        let mode = self.mode.as_ref().unwrap_or(&referee.modes[0]);
        if !referee.has_board(mode) {
            return Err(Code::Invalid
                .with(format!("mode is one of {}, {DAILY}", referee.modes.join(", ")))
                .into());
        }
        let (rules, day) =
            (self.rules.unwrap_or(referee.rules), self.day.unwrap_or_else(|| app.today()));
        Ok(Boards { game: referee.name, rules, mode, day }.name(self.period.unwrap_or(Period::All)))
    }
}

/// See a leaderboard
///
/// Each account has one row. Sprint goes by the fewest `ticks`, and all else by the highest `score`.
#[utoipa::path(get, path = "/leaderboards/{game}", tag = "Scores", params(BoardQuery, Paging),
    responses((status = 200, description = "The best first", body = Page<Placing>)))]
async fn get_leaderboard(
    app: App,
    viewer: Viewer,
    Path(game): Path<String>,
    Query(query): Query<BoardQuery>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Placing>>> {
    Ok(Json(app.store.leaderboard(viewer, &query.board(&app, &game)?, paging).await?))
}

/// See my row of a leaderboard
#[utoipa::path(get, path = "/leaderboards/{game}/me", tag = "Scores", security(("token" = ["player"])), params(BoardQuery),
    responses((status = 200, description = "The row, or null", body = Option<Placing>)))]
async fn get_my_placing(
    app: App,
    caller: Caller,
    Path(game): Path<String>,
    Query(query): Query<BoardQuery>,
) -> Reply<Json<Option<Placing>>> {
    Ok(Json(app.store.placing(caller.viewer(), &query.board(&app, &game)?).await?))
}

/// See the day, my streak, and which of today's challenges I have tried
#[utoipa::path(get, path = "/dailies", tag = "Scores",
    responses((status = 200, description = "For a guest, only the day", body = Dailies)))]
async fn get_dailies(app: App, caller: Option<Caller>) -> Reply<Json<Dailies>> {
    let today = app.today();
    let (streak, tried, unfinished) = match caller.map(|it| it.actor.id) {
        Some(user) => (
            app.store.streak(user, today).await?,
            app.store.dailies_tried(user, today).await?,
            app.store.unfinished_dailies(user, today).await?,
        ),
        None => Default::default(),
    };
    Ok(Json(Dailies {
        day: today.to_string(),
        yesterday: today.saturating_sub(1.day()).to_string(),
        streak,
        tried,
        unfinished,
    }))
}

/// Begin today's challenge
///
/// An account's first attempt counts, whether or not it is finished.
#[utoipa::path(post, path = "/dailies/{game}", tag = "Scores", request_body = NewDailyAttempt,
    responses((status = 200, description = "What to play", body = Challenge)))]
async fn attempt_daily(
    app: App,
    caller: Option<Caller>,
    Path(game): Path<String>,
    Body(attempt): Body<NewDailyAttempt>,
) -> Reply<Json<Challenge>> {
    let (referee, today) = (referee::find(&game)?, app.today());
    if !(1..=16).contains(&attempt.nonce.len())
        || !attempt.nonce.bytes().all(|it| it.is_ascii_alphanumeric())
    {
        return Err(Code::Invalid.with("nonce is 1 to 16 letters and digits").into());
    }
    let seed = app.store.daily_seed(today, referee.name).await?;
    let owner = caller.map(|it| format!("{}.", it.actor.id)).unwrap_or_default();
    let first = format!("{owner}{DAILY}-{today}-{}", attempt.nonce);
    let counts = match caller {
        Some(it) => app.store.attempt_daily(it.actor.id, today, referee.name, &first).await?,
        None => false,
    };
    let id = if counts { first } else { format!("{first}-{PRACTICE}") };
    Ok(Json(Challenge { id, seed, config: referee.daily(today).clone(), counts }))
}
