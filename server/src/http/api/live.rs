//! The WebSocket for battles and rooms, and what an admin can do about them.

use axum::Json;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use serde::Deserialize;
use shared::accounts::Role;
use shared::api::{LiveOverview, Matchmaking, RoomGame};
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::http::PublicUrl;
use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::caller::{Admin, Caller};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::http::visitor::VisitorQuery;
use crate::limits::Limit;
use crate::live::{MAX_MESSAGE_BYTES, Notice, SocketRequest, SocketTarget};
use crate::names::Language;
use crate::privacy::Viewer;

/// The default is 128 KiB, for each socket.
const READ_BUFFER_BYTES: usize = 512;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(open_socket))
        .routes(routes!(get_overview))
        .routes(routes!(set_matchmaking))
        .routes(routes!(disconnect_player))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SocketQuery {
    /// Any name for this client. A socket takes over unasked from one of the same name.
    tab: Option<String>,
    /// The code of a room to enter, in place of battles.
    room: Option<String>,
    /// `blocks` or `link`, to wait for a quick match in place of battles.
    #[param(inline)]
    quick: Option<RoomGame>,
}

/// Open the WebSocket for battles, a room or a quick match
///
/// Battles need a player's account, and the others none. `docs/developers/websocket.md` has the messages.
#[utoipa::path(get, path = "/live", tag = "Battles", params(SocketQuery, VisitorQuery),
    responses((status = 101, description = "The socket")))]
#[expect(clippy::too_many_arguments, reason = "each is an extractor")]
async fn open_socket(
    app: App,
    caller: Option<Caller>,
    address: Address,
    language: Language,
    headers: HeaderMap,
    Query(SocketQuery { tab, room, quick }): Query<SocketQuery>,
    Query(visitor): Query<VisitorQuery>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Reply<Response> {
    let upgrade = upgrade.map_err(|_| Code::Invalid.with("this address takes only a WebSocket"))?;
    // The check on cross-site writes lets every GET through.
    // A page cannot add headers to a socket, so a proxy's name for the host can be believed.
    let text = |name: &str| headers.get(name).map(|it| it.to_str().unwrap_or_default());
    let host = text("x-forwarded-host").or(text("host"));
    let public = app.config.public_url.as_ref().map(PublicUrl::origin);
    let is_ours = |origin: &str| {
        public.as_deref() == Some(origin) || origin.split_once("://").map(|it| it.1) == host
    };
    if !text("origin").is_none_or(is_ours) {
        return Err(Code::CrossSite.into());
    } else if room.is_some() || quick.is_some() {
        app.limiters.check_rate(Limit::RoomEntriesPerHour, address)?;
    }
    let permit = app.limiters.sockets.try_acquire(Some(address.0)).ok_or(Code::ServerBusy)?;
    let viewer = Viewer { actor: caller.map(|it| it.actor), language: visitor.language(language) };
    let target = match (room, quick) {
        (Some(code), _) => {
            let guest = visitor.guest().ok().flatten().filter(|_| caller.is_some());
            SocketTarget::Room { code, visitor: visitor.visitor(&app, viewer).await?, guest }
        }
        (None, Some(game)) if game.is_rated() => SocketTarget::Quick(
            visitor.visitor(&app, viewer).await?,
            game,
            app.store.rating(viewer.id(), game).await?,
        ),
        (None, Some(_)) => return Err(Code::Invalid.with("quick is blocks or link").into()),
        (None, None) => match app.store.account(viewer.id().ok_or(Code::SignInNeeded)?).await? {
            account if account.role == Role::Player => SocketTarget::Battles(account),
            _ => return Err(Code::PlayersOnly.into()),
        },
    };
    let request = Box::new(SocketRequest { target, viewer, token: caller.map(|it| it.token), tab });
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    let live = app.live.clone();
    Ok(upgrade.on_upgrade(async move |socket| {
        live.serve(socket, request).await;
        drop(permit);
    }))
}

/// See who is online, waiting and battling
#[utoipa::path(get, path = "/live/overview", tag = "Battles", security(("token" = ["admin"])),
    responses((status = 200, description = "How things stand", body = LiveOverview)))]
async fn get_overview(app: App, Admin(admin): Admin) -> Reply<Json<LiveOverview>> {
    let rooms = app.live.rooms.list(admin.viewer(), None).await?;
    Ok(Json(LiveOverview { rooms, ..app.live.overview(admin.viewer()).await? }))
}

/// Pause or resume matchmaking
///
/// A restart resumes it.
#[utoipa::path(put, path = "/live/matchmaking", tag = "Battles", security(("token" = ["admin"])),
    request_body = Matchmaking, responses((status = 204, description = "It is so")))]
async fn set_matchmaking(app: App, _: Admin, Body(change): Body<Matchmaking>) -> StatusCode {
    app.live.pause(change.paused).await;
    StatusCode::NO_CONTENT
}

/// Disconnect a player
///
/// A battle of theirs goes on. They may connect again.
#[utoipa::path(delete, path = "/live/players/{username}", tag = "Battles", security(("token" = ["admin"])),
    responses((status = 204, description = "They have no socket")))]
async fn disconnect_player(
    app: App,
    Admin(admin): Admin,
    Path(username): Path<String>,
) -> Reply<StatusCode> {
    app.live
        .announce(Notice::Disconnected(
            app.store.account_named(admin.viewer(), &username).await?.person.id,
        ))
        .await;
    Ok(StatusCode::NO_CONTENT)
}
