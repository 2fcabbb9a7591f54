//! One WebSocket: its heartbeat, its limits, and its messages to and from the hub or a room.

use std::error::Error;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket};
use shared::api::User;
use shared::live::Identity;
use shared::live::protocol::{Farewell, FromPlayer, Rival, ToPlayer, VERSION};
use shared::message::{Code, Message};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::presence::{Line, Outgoing};
use super::rooms::Guest;
use super::{Event, Live};

pub const MAX_MESSAGE_BYTES: usize = 2048;
const OUTBOX: usize = 64;
const SEND_WITHIN: Duration = Duration::from_secs(5);
/// A socket that has been quiet for one beat is pinged, and after three it is closed.
const BEAT: Duration = Duration::from_secs(4);
const QUIET_BEATS: u32 = 3;
/// The command line ends sign-ins without telling the server, so each is checked this often too.
const BEATS_TO_A_RECHECK: u32 = 15;
const FRAMES_IN_A_BEAT: u32 = 200;

static NEXT_LINE: AtomicU64 = AtomicU64::new(0);

/// Who has opened a socket.
pub struct Visitor {
    pub wanted: Wanted,
    /// The id of the sign-in or token that they used.
    pub token: Option<i64>,
    pub tab: Option<String>,
}

/// What a socket was opened for.
pub enum Wanted {
    Battles { player: i64, user: User },
    Room { code: String, identity: Identity, username: Option<String> },
}

/// Where a socket's messages go.
enum Place {
    Hub(i64),
    Room(String),
}

struct Connection {
    live: Live,
    socket: WebSocket,
    place: Place,
    token: Option<i64>,
    line: u64,
    beats: u32,
    quiet_beats: u32,
    frames_this_beat: u32,
    /// A result that was sent, with a ping of its id behind it. The echo shows that it arrived.
    unconfirmed: Option<String>,
}

/// `None` when the other end has closed the socket.
type Ending = Option<Farewell>;

fn profile(User { username, nickname, level, .. }: User) -> Rival {
    Rival { username, nickname, level }
}

impl Live {
    /// Looks after a socket until it closes.
    pub async fn serve(self, socket: WebSocket, Visitor { wanted, token, tab }: Visitor) {
        let (_counted, id) = (self.sockets.subscribe(), NEXT_LINE.fetch_add(1, Ordering::Relaxed));
        let ((outbox, mut outgoing), (farewell, mut dismissal)) =
            (mpsc::channel(OUTBOX), oneshot::channel());
        let mut line = Line { id, tab, outbox, farewell: Some(farewell) };
        line.send(ToPlayer::Hello { version: VERSION });
        let place = match wanted {
            Wanted::Battles { player, user } => {
                self.tell(Event::Connected { player, profile: profile(user), line }).await;
                Place::Hub(player)
            }
            Wanted::Room { code, identity, username } => {
                self.rooms.connect(&code, Guest { line, identity, username, seat: None });
                Place::Room(code)
            }
        };

        let mut connection = Connection {
            live: self,
            socket,
            place,
            token,
            line: id,
            beats: 0,
            quiet_beats: 0,
            frames_this_beat: 0,
            unconfirmed: None,
        };
        let mut beat = interval_at(Instant::now() + BEAT, BEAT);
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let ending = loop {
            let step = tokio::select! {
                // What the hub sent goes out before its farewell does.
                biased;
                Some(outgoing) = outgoing.recv() => connection.pass_on(outgoing).await,
                reason = &mut dismissal => Err(Some(reason.unwrap_or(Farewell::Restarting))),
                _ = beat.tick() => connection.beat().await,
                frame = connection.socket.recv() => connection.receive(frame).await,
            };
            if let Err(ending) = step {
                break ending;
            }
        };
        match connection.place {
            Place::Hub(player) => {
                connection.live.tell(Event::Disconnected { player, line: id }).await
            }
            Place::Room(ref code) => connection.live.rooms.disconnect(code, id),
        }
        connection.close(ending).await;
    }
}

impl Connection {
    async fn pass_on(&mut self, outgoing: Outgoing) -> Result<(), Ending> {
        let Outgoing::Message(message) = outgoing else { return self.recheck().await };
        self.say(&message).await?;
        if let ToPlayer::Result(report) = *message {
            self.unconfirmed = Some(report.id.clone());
            self.send(Frame::Ping(report.id.into())).await?;
        }
        Ok(())
    }

    async fn beat(&mut self) -> Result<(), Ending> {
        (self.beats, self.quiet_beats, self.frames_this_beat) =
            (self.beats + 1, self.quiet_beats + 1, 0);
        match self.quiet_beats {
            ..=1 => {}
            2..=QUIET_BEATS => self.send(Frame::Ping(Default::default())).await?,
            _ => return Err(Some(Farewell::Unresponsive)),
        }
        if self.beats.is_multiple_of(BEATS_TO_A_RECHECK) { self.recheck().await } else { Ok(()) }
    }

    /// A database that does not answer is no reason to end a battle.
    async fn recheck(&mut self) -> Result<(), Ending> {
        let Some(token) = self.token else { return Ok(()) };
        match Box::pin(self.live.store.is_signed_in(token)).await {
            Ok(false) => Err(Some(Farewell::SignedOut)),
            _ => Ok(()),
        }
    }

    async fn receive(&mut self, frame: Option<Result<Frame, axum::Error>>) -> Result<(), Ending> {
        let frame = frame.ok_or(None)?.map_err(|error| {
            let cause = error.source().and_then(|it| it.downcast_ref());
            matches!(cause, Some(tungstenite::Error::Capacity(_))).then_some(Farewell::Oversized)
        })?;
        (self.quiet_beats, self.frames_this_beat) = (0, self.frames_this_beat + 1);
        let is_echo =
            |id: &mut String| matches!(&frame, Frame::Pong(echo) if echo == id.as_bytes());
        if let (Some(battle), &Place::Hub(player)) =
            (self.unconfirmed.take_if(is_echo), &self.place)
        {
            self.live.tell(Event::Seen { player, battle }).await;
        }
        let message = match frame {
            _ if self.frames_this_beat > FRAMES_IN_A_BEAT => return Err(Some(Farewell::Flooding)),
            Frame::Close(_) => return Err(None),
            Frame::Ping(_) | Frame::Pong(_) => return Ok(()),
            frame => serde_json::from_slice(&frame.into_data()),
        };
        match (message, &self.place) {
            (Err(error), _) => return self.refuse(Code::Malformed.with(error)).await,
            (Ok(FromPlayer::Ping), _) => return self.say(&ToPlayer::Pong).await,
            (Ok(message), Place::Room(code)) => self.live.rooms.hear(code, self.line, message),
            (Ok(message), &Place::Hub(player)) => {
                let profile = match message {
                    FromPlayer::Queue | FromPlayer::Rematch | FromPlayer::Bot => {
                        Box::pin(self.live.store.account(player))
                            .await
                            .ok()
                            .map(|it| profile(it.user))
                    }
                    _ => None,
                };
                self.live.tell(Event::Said { player, line: self.line, message, profile }).await;
            }
        }
        Ok(())
    }

    async fn refuse(&mut self, reason: Message) -> Result<(), Ending> {
        self.say(&ToPlayer::Error((&reason).into())).await
    }

    async fn say(&mut self, message: &ToPlayer) -> Result<(), Ending> {
        self.send(Frame::text(serde_json::to_string(message).expect("it is plain data"))).await
    }

    async fn send(&mut self, frame: Frame) -> Result<(), Ending> {
        timeout(SEND_WITHIN, self.socket.send(frame)).await.map_err(|_| None)?.map_err(|_| None)
    }

    /// Reads on to the other end's reply, since closing with data unread would reset the connection
    /// and lose the reason.
    async fn close(mut self, ending: Ending) {
        if let Some(reason) = ending {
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
