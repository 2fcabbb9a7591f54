//! One WebSocket: its heartbeat, its limits, and its messages to and from the matchmaker or a room.

use std::error::Error;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket};
use shared::accounts::MAX_NAME_CHARS;
use shared::api::RoomGame;
use shared::live::Identity;
use shared::live::protocol::{FromPlayer, ToPlayer, VERSION};
use shared::message::{Code, Message};
use shared::text;
use tokio::time::timeout;

use super::connection::{CloseReason, Connection, Outgoing, encode};
use super::matchmaker::{Event, Profile, Seeker};
use super::room::{RoomHandle, RoomTask, Visitor};
use super::service::LiveService;
use crate::clock;
use crate::names::NameKind;
use crate::privacy::{Account, Viewer};
use crate::store::StoreError;

pub const MAX_MESSAGE_BYTES: usize = 2048;
const SEND_TIMEOUT: Duration = Duration::from_secs(5);
/// A socket that has been quiet for one heartbeat is pinged, and after three it is closed.
const HEARTBEAT: Duration = Duration::from_secs(4);
const MAX_QUIET_HEARTBEATS: u32 = 3;
/// The command line ends sign-ins without telling the server, so each socket also checks its own
/// this often.
const HEARTBEATS_PER_RECHECK: u32 = 15;
const MAX_FRAMES_PER_HEARTBEAT: u32 = 200;

static NEXT_CONNECTION_ID: AtomicU64 = AtomicU64::new(0);

/// Who opened a socket, and for what.
pub struct SocketRequest {
    pub target: SocketTarget,
    pub viewer: Viewer,
    /// The id of the sign-in or token that they used.
    pub token: Option<i64>,
    pub tab: Option<String>,
}

/// What a socket was opened for.
pub enum SocketTarget {
    Battles(Account),
    /// A quick match at this game, for someone with this rating.
    Quick(Visitor, RoomGame, u32),
    /// `guest` is who they were in this browser before they signed in.
    Room {
        code: String,
        visitor: Visitor,
        guest: Option<Identity>,
    },
}

/// Where a socket's messages go.
enum Destination {
    Battles(i64),
    Quick,
    /// `None` if there is no such room.
    Room(Option<RoomHandle>),
}

struct SocketTask {
    service: Arc<LiveService>,
    socket: WebSocket,
    destination: Destination,
    viewer: Viewer,
    token: Option<i64>,
    connection_id: u64,
    heartbeats: u32,
    quiet_heartbeats: u32,
    recent_frames: u32,
    /// The id of a result that was sent and followed by a ping with that id. The pong confirms that
    /// the result arrived.
    unconfirmed: Option<String>,
}

/// Why a socket is closing. `None` if the client closed it.
type CloseCause = Option<CloseReason>;

impl LiveService {
    /// Serves a socket until it closes. Each step is boxed, so that a socket at rest keeps no room for the largest.
    pub async fn serve(self: Arc<Self>, socket: WebSocket, request: Box<SocketRequest>) {
        let (viewer, token) = (request.viewer, request.token);
        let (_counted, id) =
            (self.sockets.subscribe(), NEXT_CONNECTION_ID.fetch_add(1, Ordering::Relaxed));
        let (connection, orders) = Connection::new(id, request.tab.clone());
        connection.send(ToPlayer::Hello { version: VERSION });
        let destination = Box::pin(self.introduce(connection, request)).await;
        let mut task = SocketTask {
            service: self,
            socket,
            destination,
            viewer,
            token,
            connection_id: id,
            heartbeats: 0,
            quiet_heartbeats: 0,
            recent_frames: 0,
            unconfirmed: None,
        };
        let mut next_heartbeat = pin!(clock::sleep(HEARTBEAT));
        let cause = loop {
            let step = tokio::select! {
                // Waiting messages are sent before the close frame.
                biased;
                Ok(outgoing) = orders.outgoing.recv_async() => Box::pin(task.forward(outgoing)).await,
                reason = orders.close.recv_async() => Err(Some(reason.unwrap_or(CloseReason::Restarting))),
                () = &mut next_heartbeat => {
                    next_heartbeat.set(clock::sleep(HEARTBEAT));
                    Box::pin(task.heartbeat()).await
                }
                frame = task.socket.recv() => Box::pin(task.receive(frame)).await,
            };
            if let Err(cause) = step {
                break cause;
            }
        };
        Box::pin(task.close(cause)).await;
    }

    /// If the guest hosts this room, gives it and its past rounds to the account that they have signed in to.
    async fn follow_sign_in(
        &self,
        room: &RoomHandle,
        guest: Identity,
        account: Identity,
        tab: Option<String>,
    ) {
        let (before, after) = (guest.clone(), account.clone());
        let id = room.ask(move |task| task.follow_sign_in(&before, &after, tab)).await.flatten();
        if let Some(id) = id
            && let Err(cause) = self.store.adopt_rounds(&id, &guest, &account).await
        {
            tracing::error!(%cause, "a guest's rounds could not be given to their account");
        }
    }

    /// Hands a new socket to the matchmaker or to its room.
    async fn introduce(&self, connection: Connection, request: Box<SocketRequest>) -> Destination {
        let SocketRequest { target, viewer, .. } = *request;
        match target {
            SocketTarget::Battles(account) => {
                let (player, profile) = (account.person.id, Profile::of(account, viewer.language));
                self.send_event(Event::Connected { player, profile, connection }).await;
                Destination::Battles(player)
            }
            SocketTarget::Quick(visitor, game, rating) => {
                self.send_event(Event::Seeking(
                    Seeker { connection, visitor, game, rating }.into(),
                ))
                .await;
                Destination::Quick
            }
            SocketTarget::Room { code, visitor, guest } => {
                let (room, spare) = (self.rooms.find(&code).ok(), connection.clone());
                if let Some((room, guest)) = room.as_ref().zip(guest) {
                    self.follow_sign_in(
                        room,
                        guest,
                        visitor.identity.clone(),
                        connection.tab.clone(),
                    )
                    .await;
                }
                let enter = move |task: &mut RoomTask| task.connect(connection, visitor);
                match &room {
                    Some(room) if room.ask(enter).await.is_some() => {}
                    _ => spare.close(self.rooms.why_not_here(&code).await),
                }
                Destination::Room(room)
            }
        }
    }
}

impl SocketTask {
    async fn forward(&mut self, outgoing: Outgoing) -> Result<(), CloseCause> {
        match outgoing {
            Outgoing::Message(text) => self.send(Frame::Text(text)).await,
            Outgoing::Result { text, battle } => {
                self.send(Frame::Text(text)).await?;
                self.unconfirmed = Some(battle.clone());
                self.send(Frame::Ping(battle.into())).await
            }
            Outgoing::Recheck => self.recheck().await,
        }
    }

    async fn heartbeat(&mut self) -> Result<(), CloseCause> {
        (self.heartbeats, self.quiet_heartbeats, self.recent_frames) =
            (self.heartbeats + 1, self.quiet_heartbeats + 1, 0);
        match self.quiet_heartbeats {
            ..=1 => {}
            2..=MAX_QUIET_HEARTBEATS => self.send(Frame::Ping(Default::default())).await?,
            _ => return Err(Some(CloseReason::Unresponsive)),
        }
        if self.heartbeats.is_multiple_of(HEARTBEATS_PER_RECHECK) {
            self.recheck().await
        } else {
            Ok(())
        }
    }

    /// Closes the socket if its sign-in has ended. A database error is ignored, so that it ends no
    /// battle.
    async fn recheck(&mut self) -> Result<(), CloseCause> {
        let Some(token) = self.token else { return Ok(()) };
        match Box::pin(self.service.store.is_signed_in(token)).await {
            Ok(false) => Err(Some(CloseReason::SignedOut)),
            _ => Ok(()),
        }
    }

    async fn receive(
        &mut self,
        frame: Option<Result<Frame, axum::Error>>,
    ) -> Result<(), CloseCause> {
        let frame = frame.ok_or(None)?.map_err(|error| {
            let cause = error.source().and_then(|it| it.downcast_ref());
            matches!(cause, Some(tungstenite::Error::Capacity(_))).then_some(CloseReason::Oversized)
        })?;
        (self.quiet_heartbeats, self.recent_frames) = (0, self.recent_frames + 1);
        let is_echo =
            |id: &mut String| matches!(&frame, Frame::Pong(echo) if echo == id.as_bytes());
        if let (Some(battle), &Destination::Battles(player)) =
            (self.unconfirmed.take_if(is_echo), &self.destination)
        {
            self.service.recorder.note_seen(player, battle);
        }
        let message = match frame {
            _ if self.recent_frames > MAX_FRAMES_PER_HEARTBEAT => {
                return Err(Some(CloseReason::Flooding));
            }
            Frame::Close(_) => return Err(None),
            Frame::Ping(_) | Frame::Pong(_) => return Ok(()),
            frame => serde_json::from_slice(&frame.into_data()),
        };
        match (message, &self.destination) {
            (Err(error), _) => return self.send_error(Code::Malformed.with(error)).await,
            (Ok(FromPlayer::Ping), _) => return self.send_message(&ToPlayer::Pong).await,
            (Ok(_), Destination::Quick | Destination::Room(None)) => {
                return self.send_error(Code::WrongSocket.into()).await;
            }
            (Ok(message), Destination::Room(Some(room))) => {
                let (room, id) = (room.clone(), self.connection_id);
                if let FromPlayer::Join { name } = &message {
                    match Box::pin(check_seat_name(&self.service, self.viewer, name)).await {
                        Ok(()) => {}
                        Err(StoreError::Refused(reason)) => return self.send_error(reason).await,
                        Err(_) => return self.send_error(Code::DatabaseUnavailable.into()).await,
                    }
                }
                room.tell(move |task| task.handle_message(id, &message));
            }
            (Ok(message), &Destination::Battles(player)) => {
                let profile = match message {
                    FromPlayer::Queue | FromPlayer::Rematch | FromPlayer::Bot => {
                        Box::pin(self.service.store.account(player))
                            .await
                            .ok()
                            .map(|it| Profile::of(it, self.viewer.language))
                    }
                    _ => None,
                };
                self.service
                    .send_event(Event::Received {
                        player,
                        connection: self.connection_id,
                        message,
                        profile,
                    })
                    .await;
            }
        }
        Ok(())
    }

    async fn send_error(&mut self, reason: Message) -> Result<(), CloseCause> {
        self.send_message(&ToPlayer::Error((&reason).into())).await
    }

    async fn send_message(&mut self, message: &ToPlayer) -> Result<(), CloseCause> {
        self.send(Frame::Text(encode(message))).await
    }

    async fn send(&mut self, frame: Frame) -> Result<(), CloseCause> {
        timeout(SEND_TIMEOUT, self.socket.send(frame)).await.map_err(|_| None)?.map_err(|_| None)
    }

    async fn leave(&mut self) {
        let id = self.connection_id;
        match self.destination {
            Destination::Battles(player) => {
                self.service.send_event(Event::Disconnected { player, connection: id }).await
            }
            Destination::Quick => self.service.send_event(Event::StoppedSeeking(id)).await,
            Destination::Room(ref room) => {
                room.iter().for_each(|it| it.tell(move |task| task.disconnect(id)))
            }
        }
    }

    /// Keeps reading until the client replies, since closing with unread data would reset the
    /// connection and lose the reason.
    async fn close(mut self, cause: CloseCause) {
        self.leave().await;
        if let Some(reason) = cause {
            let frame = CloseFrame {
                code: reason as u16,
                reason: format!("{reason:?}").to_lowercase().into(),
            };
            let _ = self.send(Frame::Close(Some(frame))).await;
        }
        let _ = timeout(Duration::from_secs(1), async {
            while let Some(Ok(_)) = self.socket.recv().await {}
        })
        .await;
    }
}

/// An account's own nickname is always allowed: either it has been checked, or strangers see its
/// alias.
async fn check_seat_name(
    service: &LiveService,
    viewer: Viewer,
    name: &str,
) -> Result<(), StoreError> {
    let name = &text::within(name, MAX_NAME_CHARS).ok_or(Code::NameInvalid.with(MAX_NAME_CHARS))?;
    let own = match viewer.id() {
        Some(id) => Some(viewer.names(&service.store.account(id).await?.person).nickname),
        None => None,
    };
    match viewer.is_admin() || own.as_ref() == Some(name) {
        true => Ok(()),
        false => NameKind::RoomSeat.check(name, viewer.language, &service.store).await,
    }
}
