//! The WebSocket for battles and rooms, and what an admin can do about them.

use std::ops::RangeInclusive;

use axum::Json;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use serde::Deserialize;
use shared::accounts::Role;
use shared::api::{LiveOverview, Matchmaking};
use shared::live::Identity;
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::http::caller::{Address, Admin, Caller};
use crate::http::extract::{Body, Path, Query};
use crate::http::problem::Reply;
use crate::http::{App, PublicUrl};
use crate::limits::Limit;
use crate::live::{MAX_MESSAGE_BYTES, Visitor, Wanted};

/// The default is 128 KiB, for each socket.
const READ_BUFFER_BYTES: usize = 512;
const GUEST_BYTES: RangeInclusive<usize> = 16..=64;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(open_socket))
        .routes(routes!(get_overview))
        .routes(routes!(set_matchmaking))
        .routes(routes!(disconnect_player))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Place {
    /// Any name for this client. A socket takes over unasked from one of the same name.
    tab: Option<String>,
    /// The code of a room to enter, in place of quick match.
    room: Option<String>,
    /// In a room, what stands in for an account: a secret of 16 to 64 characters that the client makes up.
    guest: Option<String>,
}

/// Open the WebSocket for battles, or for a room
///
/// Quick match needs a player's account, and a room none. `docs/battles.md` has the messages.
#[utoipa::path(get, path = "/live", tag = "Battles", params(Place),
    responses((status = 101, description = "The socket")))]
async fn open_socket(
    State(app): State<App>,
    caller: Option<Caller>,
    address: Address,
    headers: HeaderMap,
    Query(Place { tab, room, guest }): Query<Place>,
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
    } else if room.is_some() {
        app.admission.spend(Limit::RoomEntriesPerHour, address)?;
    }
    let pass = app.admission.sockets.enter(Some(address.0)).ok_or(Code::ServerBusy)?;
    let account = match caller {
        Some(caller) => Some(app.store.account(caller.actor.id).await?),
        None => None,
    };
    let wanted = match (room, account, guest) {
        (Some(code), Some(account), _) => {
            let (identity, username) = (Identity::Account(account.id), Some(account.user.username));
            Wanted::Room { code, identity, username }
        }
        (Some(code), None, Some(secret)) if GUEST_BYTES.contains(&secret.len()) => {
            Wanted::Room { code, identity: Identity::Guest(secret), username: None }
        }
        (Some(_), None, Some(_)) => {
            return Err(Code::Invalid.with("guest has 16 to 64 characters").into());
        }
        (_, None, _) => return Err(Code::SignInNeeded.into()),
        (None, Some(account), _) if account.user.role == Role::Player => {
            Wanted::Battles { player: account.id, user: account.user }
        }
        (None, Some(_), _) => return Err(Code::PlayersOnly.into()),
    };
    let visitor = Visitor { wanted, token: caller.map(|it| it.token), tab };
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    let live = app.live.clone();
    Ok(upgrade.on_upgrade(async move |socket| {
        live.serve(socket, visitor).await;
        drop(pass);
    }))
}

/// See who is online, waiting and battling
#[utoipa::path(get, path = "/live/overview", tag = "Battles", security(("token" = ["admin"])),
    responses((status = 200, description = "How things stand", body = LiveOverview)))]
async fn get_overview(State(app): State<App>, _: Admin) -> Reply<Json<LiveOverview>> {
    Ok(Json(app.live.overview().await.ok_or(Code::Stopping)?))
}

/// Pause or resume matchmaking
///
/// A restart resumes it.
#[utoipa::path(put, path = "/live/matchmaking", tag = "Battles", security(("token" = ["admin"])),
    request_body = Matchmaking, responses((status = 204, description = "It is so")))]
async fn set_matchmaking(
    State(app): State<App>,
    _: Admin,
    Body(wanted): Body<Matchmaking>,
) -> StatusCode {
    app.live.pause(wanted.paused).await;
    StatusCode::NO_CONTENT
}

/// Disconnect a player
///
/// A battle of theirs goes on. They may connect again.
#[utoipa::path(delete, path = "/live/players/{username}", tag = "Battles", security(("token" = ["admin"])),
    responses((status = 204, description = "They have no socket")))]
async fn disconnect_player(
    State(app): State<App>,
    _: Admin,
    Path(username): Path<String>,
) -> Reply<StatusCode> {
    app.live.remove(app.store.account_named(&username).await?.id).await;
    Ok(StatusCode::NO_CONTENT)
}
