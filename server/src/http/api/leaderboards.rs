//! Leaderboards, and the daily challenges that have their own.

use axum::Json;
use axum::extract::State;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shared::api::{DAILY, Dailies, NewDailyAttempt, Page, Placing};
use shared::message::Code;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use crate::http::App;
use crate::http::caller::Caller;
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::store::{Boards, Paging, Period};
use crate::{calendar, referee};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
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

impl Which {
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
#[utoipa::path(get, path = "/leaderboards/{game}", tag = "Scores", params(Which, Paging),
    responses((status = 200, description = "The best first", body = Page<Placing>)))]
async fn get_leaderboard(
    State(app): State<App>,
    Path(game): Path<String>,
    Query(which): Query<Which>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<Placing>>> {
    Ok(Json(app.store.leaderboard(&which.board(&app, &game)?, paging).await?))
}

/// See my row of a leaderboard
#[utoipa::path(get, path = "/leaderboards/{game}/me", tag = "Scores", security(("token" = ["player"])), params(Which),
    responses((status = 200, description = "The row, or null", body = Option<Placing>)))]
async fn get_my_placing(
    State(app): State<App>,
    caller: Caller,
    Path(game): Path<String>,
    Query(which): Query<Which>,
) -> Reply<Json<Option<Placing>>> {
    Ok(Json(app.store.placing(&which.board(&app, &game)?, caller.actor.id).await?))
}

/// See the day, my streak, and which of today's challenges I have tried
#[utoipa::path(get, path = "/dailies", tag = "Scores",
    responses((status = 200, description = "For a guest, only the day", body = Dailies)))]
async fn get_dailies(State(app): State<App>, caller: Option<Caller>) -> Reply<Json<Dailies>> {
    let today = app.today();
    let (streak, tried) = match caller.map(|it| it.actor.id) {
        Some(user) => {
            (app.store.streak(user, today).await?, app.store.dailies_tried(user, today).await?)
        }
        None => Default::default(),
    };
    Ok(Json(Dailies {
        day: today.to_string(),
        yesterday: today.saturating_sub(1.day()).to_string(),
        streak,
        tried,
    }))
}

/// Begin today's challenge
///
/// An account's first attempt counts, whether or not it is finished.
#[utoipa::path(post, path = "/dailies/{game}", tag = "Scores", request_body = NewDailyAttempt,
    responses((status = 200, description = "What to play", body = Challenge)))]
async fn attempt_daily(
    State(app): State<App>,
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
    let (mut id, mut counts) = (format!("{DAILY}-{today}-{}", attempt.nonce), false);
    if let Some(caller) = caller {
        id = format!("{}.{id}", caller.actor.id);
        counts = app.store.attempt_daily(caller.actor.id, today, referee.name, &id).await?;
    }
    Ok(Json(Challenge {
        id,
        seed,
        config: referee.daily(calendar::ordinal(today)).clone(),
        counts,
    }))
}
