//! Has many guests play quick matches of Blocks on a server, and prints what they saw as JSON.
//! `./x bench versus` runs it with the server's address and the number of players.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use shared::bots::Bot;
use shared::games::blocks::{Blocks, Command};
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::run::{Game, Replay, ticks};
use shared::versus::{Prediction, Seat, Versus};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};
use tokio_tungstenite::{WebSocketStream, client_async};

const JOINING: Duration = Duration::from_secs(10);
const WARMING_UP: Duration = Duration::from_secs(10);
const MEASURING: Duration = Duration::from_secs(30);
/// A player acts this often, and drops a piece every second time: three pieces a second.
const TURN: Duration = Duration::from_micros(166_700);
/// The bytes of a WebSocket frame's header, from the server and to it.
const HEADERS: [usize; 2] = [4, 6];

type Socket = WebSocketStream<TcpStream>;

#[derive(Default)]
struct Totals {
    pieces: u32,
    bytes: usize,
    delays: Vec<Duration>,
    /// When each seat of each room last sent an attack.
    attacked_at: HashMap<(String, u32), Instant>,
}

struct Match {
    seed: u32,
    starts_at: Instant,
    prediction: Prediction<Blocks>,
    plan: VecDeque<Command>,
}

impl Match {
    /// Steers the piece, or drops it. Returns whether it dropped it.
    fn take_turn(&mut self) -> bool {
        self.prediction.advance_to(ticks(self.starts_at.elapsed().as_millis() as u32));
        if let Some(drop) = self.plan.pop_front() {
            return self.prediction.command(drop);
        }
        // The third bot is slower than these players, so it plays ahead on a copy.
        let mut copy = self.prediction.session().game().clone();
        let mut bot = <Blocks as Versus>::Bot::new(3, self.seed ^ copy.elapsed());
        while !copy.is_over() && self.plan.is_empty() {
            match bot.act(&copy) {
                Some(Command::HardDrop) => self.plan.push_back(Command::HardDrop),
                Some(command) => {
                    _ = (copy.apply(command, &mut Vec::new()), self.prediction.command(command))
                }
                None => copy.tick(&mut Vec::new()),
            }
        }
        false
    }
}

async fn connect(address: &str, query: &str, guest: u32) -> Socket {
    let stream = TcpStream::connect(address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let url = format!("ws://{address}/api/v1/live?{query}&guest={guest:016}");
    client_async(url, stream).await.unwrap().0
}

/// Skips the logs, which only a screen needs. Returns a message with its size.
async fn receive(socket: &mut Socket) -> (Option<ToPlayer>, usize) {
    let frame = socket.next().await.unwrap().unwrap();
    let text = frame.to_text().ok().filter(|it| !it.starts_with(r#"{"type":"logs""#));
    (text.and_then(|it| serde_json::from_str(it).ok()), frame.len() + HEADERS[0])
}

async fn play(address: &str, guest: u32, totals: &RefCell<Totals>) {
    let mut queue = connect(address, "quick=blocks", guest).await;
    let code = loop {
        if let (Some(ToPlayer::Matched { code }), _) = receive(&mut queue).await {
            break code;
        }
    };
    drop(queue);
    let mut socket = connect(address, &format!("room={code}"), guest).await;
    let (mut own_seat, mut game, mut turn_at) = (0, None::<Match>, Instant::now());
    loop {
        let mut outgoing = Vec::new();
        if let Ok((message, size)) = timeout_at(turn_at, receive(&mut socket)).await {
            let mut totals = totals.borrow_mut();
            totals.bytes += size;
            match message {
                Some(ToPlayer::Room { seat, .. }) => own_seat = seat.unwrap(),
                Some(ToPlayer::Arena { setup, elapsed_ms, .. }) => {
                    let run = Blocks::run(&setup, Default::default(), 0).unwrap();
                    let seat =
                        Seat::new(Replay::new(run).unwrap().finish().unwrap(), Vec::new(), 0);
                    turn_at =
                        Instant::now() + Duration::from_millis(elapsed_ms.unsigned_abs().into());
                    let (prediction, plan) = (Prediction::new(seat, 0), VecDeque::new());
                    game = Some(Match { seed: setup.seed, starts_at: turn_at, prediction, plan });
                }
                Some(ToPlayer::Delivery { first, commands }) => {
                    game.iter_mut().for_each(|it| it.prediction.receive(first, &commands))
                }
                Some(ToPlayer::Attack { attack }) if attack.to == own_seat => {
                    let sent_at = totals.attacked_at.remove(&(code.clone(), attack.from));
                    totals.delays.extend(sent_at.map(|it| it.elapsed()));
                }
                Some(ToPlayer::Standings { round: Some(round), .. }) if round.over => {
                    outgoing.extend(game.take().map(|_| FromPlayer::Ready))
                }
                _ => {}
            }
        } else {
            turn_at = Instant::now() + TURN;
            let (Some(game), mut totals) = (&mut game, totals.borrow_mut()) else { continue };
            totals.pieces += u32::from(game.take_turn());
            while let Some(event) = game.prediction.next_event() {
                if <Blocks as Versus>::attack(&event).is_some() {
                    totals.attacked_at.insert((code.clone(), own_seat), Instant::now());
                }
            }
            let batches = game.prediction.outgoing().into_iter();
            outgoing.extend(batches.map(|batch| FromPlayer::Play { seed: game.seed, batch }));
        }
        for text in outgoing.iter().map(|it| serde_json::to_string(it).unwrap()) {
            totals.borrow_mut().bytes += text.len() + HEADERS[1];
            socket.send(text.into()).await.unwrap();
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let [_, address, players] = Vec::from_iter(std::env::args()).try_into().unwrap();
    let (address, players): (&str, u32) = (address.leak(), players.parse().unwrap());
    let totals: &RefCell<Totals> = Box::leak(Box::default());
    let (tasks, began) = (tokio::task::LocalSet::new(), Instant::now());
    let handles = Vec::from_iter((0..players).map(|guest| {
        tasks.spawn_local(async move {
            sleep_until(began + JOINING * guest / players).await;
            play(address, guest, totals).await
        })
    }));
    tasks.run_until(sleep(JOINING + WARMING_UP)).await;
    totals.take();
    tasks.run_until(sleep(MEASURING)).await;

    let Totals { pieces, bytes, mut delays, .. } = totals.take();
    delays.sort();
    let each_second = |total: f64| total / f64::from(players) / MEASURING.as_secs_f64();
    let figures = json!({
        "connected": handles.iter().filter(|it| !it.is_finished()).count(),
        "pieces": each_second(pieces.into()),
        "bytes": each_second(bytes as f64),
        "attacks": delays.len(),
        "p99": delays[delays.len() * 99 / 100].as_secs_f64() * 1000.0,
    });
    println!("{figures}");
}
