//! Runs to send, played by the bots of the `shared` crate's tests.

#[path = "../../../../shared/tests/support/mod.rs"]
pub mod bots;

use serde_json::{Value, json};
use shared::games::blocks::{self, Blocks};
use shared::games::link::words::{Options, WordLink};
use shared::quiz::Config;
use shared::run::{Game, Session};

use super::{Client, TestApp};

/// Plays to the end, with a turn before each tick. Gives the run and its score.
pub fn play<G: Game>(
    ticket: &Value,
    config: G::Config,
    mut turn: impl FnMut(&mut Session<G>),
) -> (Value, u32) {
    let (id, seed) = (ticket["id"].as_str().unwrap(), ticket["seed"].as_u64().unwrap());
    let mut session = Session::<G>::new(id.into(), config, seed as u32).unwrap();
    while !session.is_over() {
        turn(&mut session);
        session.tick();
        while session.next_event().is_some() {}
    }
    (json!(session.run()), session.game().score())
}

/// Plays Blocks well for this many lines, at a piece every `pace` ticks, and then loses on purpose.
pub fn blocks(ticket: &Value, mode: blocks::Mode, lines: u32, pace: u32) -> (Value, u32) {
    play::<Blocks>(ticket, blocks::Config { mode }, |session| {
        if session.game().lines() < lines {
            bots::bot::place(session, pace);
        } else {
            session.command(blocks::Command::HardDrop);
        }
    })
}

/// A game with a deck from the server. Its id is new, and is no ticket's.
pub fn begin_with_words<G: Game<Config = Config<C>>, C>(
    player: &Client,
    game: C,
    new: Value,
) -> Session<G> {
    let words = serde_json::from_value(player.post("/decks", new).expect(200).json).unwrap();
    Session::new(format!("words{:x}", fastrand::u64(..)), Config { game, words }, 1).unwrap()
}

/// A finished game of Word Link, by a bot that knows this per cent of the words.
pub fn word_link(player: &Client, new: Value, knows_percent: u32) -> Session<WordLink> {
    let mut session = begin_with_words(player, Options::default(), new);
    bots::words::finish_link(&mut session, knows_percent);
    session
}

impl TestApp {
    /// The `id` and `seed` of a ticket that has been reported as begun. Its seed is set to 1, so
    /// that every test is repeatable.
    pub fn ticket(&self, player: &Client) -> Value {
        let id = player.post("/seeds", json!({})).expect(200).json["items"][0]["id"].clone();
        player.post("/seeds", json!({ "begun": [{ "id": id, "save": "test" }] })).expect(200);
        self.execute("UPDATE tickets SET seed = 1 WHERE save = 'test'");
        json!({ "id": id, "seed": 1 })
    }

    /// Sends a ranked Marathon, and gives the reply.
    pub fn marathon(&self, player: &Client, lines: u32) -> Value {
        let (run, _) = blocks(&self.ticket(player), blocks::Mode::Marathon, lines, 1);
        self.age_seeds();
        player.post("/runs", run).expect(200).json
    }
}
