//! Plays a script of socket messages to a room of each kind.

use std::time::Duration;

use shared::api::{Card, Hearing, RoomGame, RoomRules, SeatChange, Way};
use shared::live::protocol::FromPlayer;
use shared::live::{Identity, SEATS};
use shared::rng::Rng;
use shared::words::{Asker, lesson};

use super::connection::Connection;
use super::room::{RoomKind, RoomTask, Visitor};
use crate::privacy::Viewer;
use crate::store::{DealtCard, RoomWords};

/// Each line is a digit that names a socket, and then a message or one of the letters below.
pub fn socket(bytes: &[u8]) {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_time().start_paused(true).build().unwrap().block_on(play(bytes));
}

fn words() -> Vec<Card> {
    let card =
        |word: &str| Card { word: word.into(), meaning_zh: Some("词".into()), ..Card::default() };
    ["cat", "ice cream", "it's"].map(card).into()
}

fn room_words(way: Way) -> RoomWords {
    let mut asker = Asker {
        peers: &[],
        unquoted: &[],
        spares: &[],
        hearing: Hearing::Nothing,
        rng: Rng::new(1),
    };
    let questions = lesson::race_questions(&words(), way, &mut asker);
    RoomWords {
        list: String::new(),
        cards: words().into_iter().map(DealtCard::from).collect(),
        questions,
        deck: None,
    }
}

fn visitor(who: u8) -> Visitor {
    let identity =
        if who < 2 { Identity::Account(1) } else { Identity::Guest((who / 2).to_string()) };
    Visitor { identity, person: None, viewer: Viewer::default() }
}

async fn play(script: &[u8]) {
    let rules = RoomRules { words: 3, seconds: 20, teams: 2, wins: 2, ..RoomRules::default() };
    let room = |kind, host| RoomTask::new(kind, String::new(), rules.clone(), host, SEATS);
    let mut rooms = [room(RoomKind::Hosted, Some(visitor(0))), room(RoomKind::Battle, None)];
    [0, 2].into_iter().for_each(|who| rooms[1].reserve(visitor(who)));
    rooms[1].start_battle(room_words(Way::Flash).cards, Default::default());

    let mut sockets = [u64::MAX; 8];
    for (id, step) in (0..).zip(script.split(|&it| it == b'\n')) {
        let [who, message @ ..] = step else { continue };
        let (who, hosted) = (who % 8, &mut rooms[0]);
        let socket = &mut sockets[usize::from(who)];
        match message {
            b"c" => {
                let (connection, _) = Connection::new(id, Some(who.to_string()));
                hosted.connect(connection.clone(), visitor(who));
                rooms[1].replace_socket(visitor(who), Some(connection));
                *socket = id;
            }
            b"d" => rooms.iter_mut().for_each(|it| it.disconnect(*socket)),
            b"s" => _ = hosted.start_round(Some(room_words(Way::Flash))),
            b"g" => hosted.set_rules(
                RoomRules { game: RoomGame::ALL[usize::from(who % 4)], ..rules.clone() },
                None,
            ),
            b"b" => _ = hosted.add_bot(who.into()),
            b"r" => _ = hosted.remove(who.into(), who % 2 == 0),
            b"y" => {
                _ = hosted.change_seat(
                    who.into(),
                    &SeatChange { handicap: Some(1), team: None, grant_claim: Some(true) },
                )
            }
            b"l" => hosted.leave_as_host(),
            b"e" => hosted.end_round(),
            b"w" => tokio::time::sleep(Duration::from_millis(700 * u64::from(who))).await,
            message => {
                let Ok(mut message) = serde_json::from_slice(message) else { continue };
                // No script could guess a match's seed.
                if let (FromPlayer::Play { seed, .. }, Some(round)) =
                    (&mut message, hosted.room().round())
                {
                    *seed = round.game().detail().setup.map_or(0, |it| it.seed);
                }
                hosted.handle_message(*socket, &message);
                if matches!(
                    message,
                    FromPlayer::Answer { .. } | FromPlayer::Dismiss { .. } | FromPlayer::GiveUp
                ) {
                    rooms[1].handle_message(*socket, &message);
                }
            }
        }
        for room in &mut rooms {
            room.advance();
            room.finished_match().inspect(|_| room.publish(None, &[]));
            room.send_news();
        }
    }
}
