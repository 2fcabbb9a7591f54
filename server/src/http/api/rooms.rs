//! Hosting a room. Its players, and whoever watches it, use the WebSocket.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use shared::api::{NewBot, Page, RoomPlayer, RoomRules, RoomSummary, SeatChange};
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::replies::{CSV, Created, created, download};
use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::extract::{Body, Path, Query};
use crate::http::limiters::RateKey;
use crate::http::problem::Reply;
use crate::http::visitor::VisitorQuery;
use crate::limits::Limit;
use crate::live::{Notice, Visitor, report};
use crate::privacy::Viewer;
use crate::store::{DealtCard, RoomWords};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_rooms, open_room))
        .routes(routes!(get_room, change_room, close_room))
        .routes(routes!(leave_room))
        .routes(routes!(start_round, end_round))
        .routes(routes!(add_bot))
        .routes(routes!(change_seat, remove_player))
        .routes(routes!(get_results))
}

/// List your open rooms
#[utoipa::path(get, path = "/live/rooms", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    responses((status = 200, description = "All of them", body = Page<RoomSummary>)))]
async fn list_rooms(app: App, host: Visitor) -> Reply<Json<Page<RoomSummary>>> {
    Ok(Json(Page::whole(app.live.rooms.list(host.viewer, Some(&host.identity)).await?)))
}

/// Open a room
///
/// A guest can too, with `guest`, unless an admin has switched that off.
#[utoipa::path(post, path = "/live/rooms", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    request_body = RoomRules, responses((status = 201, description = "The room", body = RoomSummary)))]
async fn open_room(
    app: App,
    host: Visitor,
    address: Address,
    Body(rules): Body<RoomRules>,
) -> Reply<Created<RoomSummary>> {
    rules.check()?;
    app.limiters.check_rate(Limit::MatchesPerHour, RateKey::of(host.viewer, address))?;
    let sample = sample_of_new_list(&app, &host, &rules, &RoomRules::default()).await?;
    let code = app.live.rooms.open(host.clone(), address.0).await?;
    Ok(created(set_rules(&app, &host, &code, rules, sample).await?))
}

/// A room can be locked even if its list has gone, and keeps its list while it plays other games.
async fn sample_of_new_list(
    app: &App,
    host: &Visitor,
    rules: &RoomRules,
    old: &RoomRules,
) -> Reply<Option<RoomWords>> {
    match !rules.names_words() || rules.has_same_words(old) {
        true => Ok(None),
        false => Ok(Some(app.store.first_round_words(host.viewer, rules).await?)),
    }
}

async fn set_rules(
    app: &App,
    host: &Visitor,
    code: &str,
    rules: RoomRules,
    sample: Option<RoomWords>,
) -> Reply<RoomSummary> {
    let cards = sample.as_ref().map(|it| it.cards.clone()).unwrap_or_default();
    app.live
        .rooms
        .manage(code, host, move |room| {
            room.set_rules(rules, sample.as_ref());
            Ok(())
        })
        .await?;
    withdraw_stopped_authors(app, &cards).await?;
    Ok(app.live.rooms.summary(host.viewer, code).await?)
}

/// Call this after giving words to a room. If their setter was stopped between reading the words
/// and storing them there, the withdrawal missed the room, so it is repeated.
async fn withdraw_stopped_authors(app: &App, cards: &[DealtCard]) -> Reply<()> {
    app.live.announce(Notice::Withdrawn(app.store.stopped_since(cards).await?)).await;
    Ok(())
}

/// See a room
#[utoipa::path(get, path = "/live/rooms/{code}", tag = "Rooms",
    responses((status = 200, description = "The room", body = RoomSummary)))]
async fn get_room(
    app: App,
    viewer: Viewer,
    address: Address,
    Path(code): Path<String>,
) -> Reply<Json<RoomSummary>> {
    app.limiters.check_rate(Limit::RoomEntriesPerHour, address)?;
    Ok(Json(app.live.rooms.summary(viewer, &code).await?))
}

/// Change your room's rules
///
/// A round under way keeps those that it started with.
#[utoipa::path(put, path = "/live/rooms/{code}", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    request_body = RoomRules, responses((status = 200, description = "The room", body = RoomSummary)))]
async fn change_room(
    app: App,
    host: Visitor,
    Path(code): Path<String>,
    Body(mut rules): Body<RoomRules>,
) -> Reply<Json<RoomSummary>> {
    rules.check()?;
    let old = app.live.rooms.manage(&code, &host, |it| Ok(it.room().rules().clone())).await?;
    // Naming another list ends the use of an assignment.
    if rules.homework == old.homework && rules.list != old.list && !rules.list.trim().is_empty() {
        rules.homework = None;
    }
    let sample = sample_of_new_list(&app, &host, &rules, &old).await?;
    // Words that are enough for a race may be too few for a game.
    if sample.is_none() && rules.needs_deck() && !old.needs_deck() {
        app.store.round_words(host.viewer, &rules, &[]).await?;
    }
    Ok(Json(set_rules(&app, &host, &code, rules, sample).await?))
}

/// Close your room
///
/// A round under way ends, and is stored. An admin can do whatever a host can.
#[utoipa::path(delete, path = "/live/rooms/{code}", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    responses((status = 204, description = "It is closed")))]
async fn close_room(app: App, host: Visitor, Path(code): Path<String>) -> Reply<StatusCode> {
    app.live
        .rooms
        .manage(&code, &host, |room| {
            room.close();
            Ok(())
        })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Leave your room, and pass it on
///
/// The player who has been there longest becomes its host. If there is none, it closes.
#[utoipa::path(delete, path = "/live/rooms/{code}/host", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    responses((status = 204, description = "It is no longer yours")))]
async fn leave_room(app: App, host: Visitor, Path(code): Path<String>) -> Reply<StatusCode> {
    app.live
        .rooms
        .manage(&code, &host, |room| {
            room.leave_as_host();
            Ok(())
        })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start a round
///
/// Words that the room has had least come first. If the game has too few seats, those who have waited longest play.
#[utoipa::path(post, path = "/live/rooms/{code}/round", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    responses((status = 204, description = "The countdown has begun")))]
async fn start_round(
    app: App,
    host: Visitor,
    address: Address,
    Path(code): Path<String>,
) -> Reply<StatusCode> {
    let rooms = &app.live.rooms;
    let (rules, used) =
        rooms.manage(&code, &host, |it| Ok((it.room().rules().clone(), it.words_used()))).await?;
    rules.check()?;
    app.limiters.check_rate(Limit::MatchesPerHour, RateKey::of(host.viewer, address))?;
    let words = match rules.needs_list() {
        true => Some(app.store.round_words(host.viewer, &rules, &used).await?),
        false => None,
    };
    let cards = words.as_ref().map(|it| it.cards.clone()).unwrap_or_default();
    rooms.manage(&code, &host, |room| room.start_round(words)).await?;
    withdraw_stopped_authors(&app, &cards).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// End the round early
///
/// One that is still in its countdown leaves no result.
#[utoipa::path(delete, path = "/live/rooms/{code}/round", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    responses((status = 204, description = "No round is under way")))]
async fn end_round(app: App, host: Visitor, Path(code): Path<String>) -> Reply<StatusCode> {
    app.live
        .rooms
        .manage(&code, &host, |room| {
            room.end_round();
            Ok(())
        })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Add a bot
///
/// It plays Blocks and Link.
#[utoipa::path(post, path = "/live/rooms/{code}/seats", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    request_body = NewBot, responses((status = 201, description = "The bot", body = RoomPlayer)))]
async fn add_bot(
    app: App,
    host: Visitor,
    Path(code): Path<String>,
    Body(bot): Body<NewBot>,
) -> Reply<Created<RoomPlayer>> {
    let added = app.live.rooms.manage(&code, &host, move |task| {
        let seat = task.add_bot(bot.level)?;
        Ok(task
            .room()
            .standings()
            .into_iter()
            .find(|it| it.seat == seat)
            .ok_or(Code::SeatNotFound)?)
    });
    Ok(created(added.await?))
}

/// Change a player's handicap or team, or answer a claim to their seat
#[utoipa::path(patch, path = "/live/rooms/{code}/seats/{id}", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    request_body = SeatChange, responses((status = 204, description = "It is changed")))]
async fn change_seat(
    app: App,
    host: Visitor,
    Path((code, id)): Path<(String, u32)>,
    Body(change): Body<SeatChange>,
) -> Reply<StatusCode> {
    app.live.rooms.manage(&code, &host, move |room| room.change_seat(id, &change)).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Removal {
    /// Whether that account or device is kept from joining again.
    #[param(default = true)]
    ban: Option<bool>,
}

/// Remove a player
///
/// Their results in finished rounds stay. The id is their `seat`.
#[utoipa::path(delete, path = "/live/rooms/{code}/seats/{id}", tag = "Rooms", security(("token" = ["player"])), params(Removal, VisitorQuery),
    responses((status = 204, description = "They are gone")))]
async fn remove_player(
    app: App,
    host: Visitor,
    Path((code, id)): Path<(String, u32)>,
    Query(Removal { ban }): Query<Removal>,
) -> Reply<StatusCode> {
    app.live.rooms.manage(&code, &host, move |room| room.remove(id, ban.unwrap_or(true))).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Download who missed what
///
/// Its headings are for programs. `/matches/{id}/results` has them in your language, and outlasts the room.
#[utoipa::path(get, path = "/live/rooms/{code}/results", tag = "Rooms", security(("token" = ["player"])), params(VisitorQuery),
    responses((status = 200, description = "A row for each player of each round that is over", body = String, content_type = "text/csv")))]
async fn get_results(
    app: App,
    host: Visitor,
    Path(code): Path<String>,
) -> Reply<impl IntoResponse> {
    let room = app.live.rooms.manage(&code, &host, |room| Ok(room.id.clone())).await?;
    let rounds = app.store.hosted_rounds(&host.identity, host.viewer, &room).await?;
    Ok((download(&format!("room{code}"), "csv", CSV), report::csv(&rounds, &app.config.zone, None)))
}
