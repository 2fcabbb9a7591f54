//! The addresses of rooms and matches.

use platform::nav;
use platform::route::RoomRoute;
use platform::url::with_query;
use shared::api::RoomGame;

pub fn room(code: &str) -> String {
    with_query(RoomRoute::Room.as_ref(), &[("code", code)])
}

pub fn finished_match(id: &str) -> String {
    with_query(RoomRoute::Matches.as_ref(), &[("id", id)])
}

/// The room's code in the present address. After `/words/room` and `/words/host` it may be part of the path.
pub fn room_code() -> Option<String> {
    let path = nav::path();
    match (path.parse(), path.rsplit_once('/').map(|(route, code)| (route.parse(), code))) {
        (Ok(RoomRoute::Room), _) => nav::query("code").filter(|it| !it.is_empty()),
        (Err(_), Some((Ok(RoomRoute::Room | RoomRoute::NewWordRace), code))) => Some(code.into()),
        _ => None,
    }
}

/// The game in the present address, or else Blocks.
pub fn game() -> RoomGame {
    nav::query("game").and_then(|it| it.parse().ok()).unwrap_or(RoomGame::Blocks)
}
