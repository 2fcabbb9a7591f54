//! Plays a script of socket messages to a room and to a battle.

use std::time::Duration;

use shared::accounts::Role;
use shared::api::{Card, RoomMode, RoomRules};
use shared::live::protocol::FromPlayer;
use shared::live::{Battle, Identity};
use tokio::sync::mpsc;

use super::Rooms;
use super::presence::Line;
use super::rooms::Guest;
use crate::store::Actor;

const HOST: Actor = Actor { id: 1, role: Role::Player };

/// Each line is a digit that names a socket, and then a message or one of the letters below.
pub fn socket(bytes: &[u8]) {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_time().start_paused(true).build().unwrap().block_on(play(bytes));
}

fn words() -> Vec<Card> {
    let card = |word: &str| Card {
        word: word.into(),
        phonetic: None,
        meaning_zh: Some("词".into()),
        meaning_en: None,
    };
    ["cat", "ice cream", "it's"].map(card).into()
}

async fn play(script: &[u8]) {
    let (rooms, mut battle, mut now) = (Rooms::new(1), Battle::new(words(), 0, None), 0);
    let (list, mode) = (String::new(), RoomMode::Flash);
    let rules = RoomRules { list, words: 3, seconds: 20, look_seconds: 2, mode, locked: false };
    let code = rooms.open(HOST.id, "host".into(), rules).unwrap().code;
    tokio::spawn(rooms.clone().run());
    let mut sockets = [None; 8];
    for (id, step) in (0..).zip(script.split(|&it| it == b'\n')) {
        let [who, message @ ..] = step else { continue };
        let who = who % 8;
        let (socket, side) = (&mut sockets[usize::from(who)], usize::from(who % 2));
        match message {
            b"c" => {
                let identity = match who / 2 {
                    0 => Identity::Account(HOST.id),
                    guest => Identity::Guest(guest.to_string()),
                };
                let (tab, outbox) = (Some(who.to_string()), mpsc::channel(1).0);
                let line = Line { id, tab, outbox, farewell: None };
                rooms.connect(&code, Guest { line, identity, username: None, seat: None });
                *socket = Some(id);
            }
            b"d" => socket.take().into_iter().for_each(|line| rooms.disconnect(&code, line)),
            b"s" => _ = rooms.manage(&code, HOST, |hall| hall.start_round(words())),
            b"r" => _ = rooms.manage(&code, HOST, |hall| hall.remove(who.into())),
            b"e" => {
                _ = rooms.manage(&code, HOST, |hall| {
                    hall.end_round();
                    Ok(hall.report())
                })
            }
            b"w" => {
                let ms = 700 * u64::from(who);
                tokio::time::sleep(Duration::from_millis(ms)).await;
                now += ms;
                battle.advance(now);
            }
            message => {
                let Ok(message) = serde_json::from_slice(message) else { continue };
                match &message {
                    FromPlayer::Answer { index, text } => {
                        _ = battle.answer(side, *index, text, now)
                    }
                    FromPlayer::Dismiss { index } => battle.dismiss(side, *index),
                    FromPlayer::GiveUp => battle.give_up(side),
                    _ => _ = (battle.briefing(side, None, now), battle.performances()),
                }
                if let Some(line) = *socket {
                    rooms.hear(&code, line, message);
                }
            }
        }
    }
}
