//! Hosting a room. Its players, and whoever watches it, use the WebSocket.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use shared::api::{Page, RoomRules, RoomSummary};
use utoipa_axum::routes;

use super::{Created, Routes, created, download};
use crate::http::App;
use crate::http::caller::{Address, Caller};
use crate::http::extract::{Body, Path};
use crate::http::problem::Reply;
use crate::limits::Limit;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_rooms, open_room))
        .routes(routes!(get_room, change_room, close_room))
        .routes(routes!(start_round, end_round))
        .routes(routes!(remove_player))
        .routes(routes!(get_results))
}

/// The rules, with the list's name as the list spells it, once it is seen to be playable.
async fn checked(app: &App, caller: Caller, rules: RoomRules) -> Reply<RoomRules> {
    rules.check()?;
    app.store.round_words(caller.actor, &rules.list, 1, &[]).await?;
    Ok(RoomRules { list: app.store.list(&rules.list).await?.name, ..rules })
}

/// List your open rooms
#[utoipa::path(get, path = "/live/rooms", tag = "Rooms", security(("token" = ["player"])),
    responses((status = 200, description = "All of them", body = Page<RoomSummary>)))]
async fn list_rooms(State(app): State<App>, caller: Caller) -> Json<Page<RoomSummary>> {
    let items = app.live.rooms.list(Some(caller.actor.id));
    Json(Page::whole(items))
}

/// Open a room
#[utoipa::path(post, path = "/live/rooms", tag = "Rooms", security(("token" = ["player"])),
    request_body = RoomRules, responses((status = 201, description = "The room", body = RoomSummary)))]
async fn open_room(
    State(app): State<App>,
    caller: Caller,
    Body(rules): Body<RoomRules>,
) -> Reply<Created<RoomSummary>> {
    let (rules, host) =
        (checked(&app, caller, rules).await?, app.store.account(caller.actor.id).await?);
    Ok(created(app.live.rooms.open(host.id, host.user.nickname, rules)?))
}

/// See a room
#[utoipa::path(get, path = "/live/rooms/{code}", tag = "Rooms",
    responses((status = 200, description = "The room", body = RoomSummary)))]
async fn get_room(
    State(app): State<App>,
    address: Address,
    Path(code): Path<String>,
) -> Reply<Json<RoomSummary>> {
    app.admission.spend(Limit::RoomEntriesPerHour, address)?;
    Ok(Json(app.live.rooms.summary(&code)?))
}

/// Change your room's rules
///
/// A round under way keeps those that it started with.
#[utoipa::path(put, path = "/live/rooms/{code}", tag = "Rooms", security(("token" = ["player"])),
    request_body = RoomRules, responses((status = 200, description = "The room", body = RoomSummary)))]
async fn change_room(
    State(app): State<App>,
    caller: Caller,
    Path(code): Path<String>,
    Body(rules): Body<RoomRules>,
) -> Reply<Json<RoomSummary>> {
    rules.check()?;
    // A room can be locked even if its list has gone.
    let is_same_list = app.live.rooms.summary(&code)?.rules.list == rules.list;
    let rules = if is_same_list { rules } else { checked(&app, caller, rules).await? };
    Ok(Json(app.live.rooms.manage(&code, caller.actor, |hall| {
        hall.set_rules(rules);
        Ok(hall.summary())
    })?))
}

/// Close your room
///
/// Its results go with it. An admin can do whatever a host can.
#[utoipa::path(delete, path = "/live/rooms/{code}", tag = "Rooms", security(("token" = ["player"])),
    responses((status = 204, description = "It is closed")))]
async fn close_room(
    State(app): State<App>,
    caller: Caller,
    Path(code): Path<String>,
) -> Reply<StatusCode> {
    app.live.rooms.close(&code, caller.actor)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start a round
///
/// Words that the room has had least come first.
#[utoipa::path(post, path = "/live/rooms/{code}/round", tag = "Rooms", security(("token" = ["player"])),
    responses((status = 204, description = "The countdown has begun")))]
async fn start_round(
    State(app): State<App>,
    Caller { actor, .. }: Caller,
    Path(code): Path<String>,
) -> Reply<StatusCode> {
    let rooms = &app.live.rooms;
    let (rules, used) =
        rooms.manage(&code, actor, |it| Ok((it.summary().rules, it.words_used())))?;
    let words = app.store.round_words(actor, &rules.list, rules.words, &used).await?;
    rooms.manage(&code, actor, |hall| hall.start_round(words))?;
    Ok(StatusCode::NO_CONTENT)
}

/// End the round early
#[utoipa::path(delete, path = "/live/rooms/{code}/round", tag = "Rooms", security(("token" = ["player"])),
    responses((status = 204, description = "No round is under way")))]
async fn end_round(
    State(app): State<App>,
    caller: Caller,
    Path(code): Path<String>,
) -> Reply<StatusCode> {
    app.live
        .rooms
        .manage(&code, caller.actor, |hall| {
            hall.end_round();
            Ok(StatusCode::NO_CONTENT)
        })
        .map_err(Into::into)
}

/// Remove a player
///
/// Their results go too, and that account or device cannot join again. The id is their `seat`.
#[utoipa::path(delete, path = "/live/rooms/{code}/seats/{id}", tag = "Rooms", security(("token" = ["player"])),
    responses((status = 204, description = "They are gone")))]
async fn remove_player(
    State(app): State<App>,
    caller: Caller,
    Path((code, id)): Path<(String, u32)>,
) -> Reply<StatusCode> {
    app.live.rooms.manage(&code, caller.actor, |hall| hall.remove(id))?;
    Ok(StatusCode::NO_CONTENT)
}

/// Download who missed what
#[utoipa::path(get, path = "/live/rooms/{code}/results", tag = "Rooms", security(("token" = ["player"])),
    responses((status = 200, description = "A row for each player of each round that is over", body = String, content_type = "text/csv")))]
async fn get_results(
    State(app): State<App>,
    caller: Caller,
    Path(code): Path<String>,
) -> Reply<impl IntoResponse> {
    let file = app.live.rooms.manage(&code, caller.actor, |hall| Ok(hall.report()))?;
    Ok((download(&format!("room{code}"), "csv", "text/csv; charset=utf-8"), file))
}
