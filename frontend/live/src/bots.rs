//! A room of bots that runs in this page, with no server. Its clock stops when the page's frames do.

use platform::random;
use shared::api::{MatchSetup, RoomRules, RoomSummary};
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::live::{Change, Identity, Room, SEATS};

use crate::arena::ArenaGame;

/// The player's.
const SEAT: u32 = 1;

pub struct BotRoom {
    room: Room,
    game: &'static dyn ArenaGame,
    /// Milliseconds of play.
    pub clock: f64,
}

impl BotRoom {
    /// Seats the player and a bot of each level. Its first match starts at once.
    pub fn new(game: &'static dyn ArenaGame, name: String, levels: &[u8]) -> Self {
        let mut room =
            Room::new(RoomRules { game: game.name(), ..RoomRules::default() }, None, SEATS);
        room.reserve(Identity::Guest(String::new()), name, 0);
        room.attend(SEAT, true, 0);
        levels.iter().for_each(|&level| _ = room.add_bot(level.into()));
        let mut bots = Self { room, game, clock: 0.0 };
        bots.start();
        bots
    }

    pub fn receive(&mut self, message: &FromPlayer) {
        match message {
            FromPlayer::Ready => self.start(),
            FromPlayer::GiveUp => self.room.give_up(SEAT),
            message => _ = self.room.input(SEAT, message, self.clock as u64),
        }
    }

    /// Does what has become due, and returns what a server would have sent.
    pub fn news(&mut self) -> Vec<ToPlayer> {
        let (room, now) = (&mut self.room, self.clock as u64);
        room.advance(now);
        room.publish(None, &[], now);
        let out = std::mem::take(&mut room.out);
        let own = out.messages.into_iter().filter(|(seat, _)| seat.is_none_or(|it| it == SEAT));
        let mut news = Vec::from_iter(own.map(|(_, message)| message));
        if out.change != Change::Nothing {
            let (code, host, rules) = (String::new(), String::new(), room.rules().clone());
            let summary =
                RoomSummary { code, host, rules, players: 0, rounds: room.rounds(), quick: false };
            news.push(ToPlayer::Room { room: summary, hosting: false, seat: Some(SEAT) });
            news.push(room.view(Some(SEAT), &room.standings(), now));
            news.extend(room.briefing(Some(SEAT), now));
        }
        news
    }

    fn start(&mut self) {
        let Ok(entrants) = self.room.entrants() else { return };
        let setup = MatchSetup {
            rules: self.game.info().rules,
            seed: random::number(),
            items: true,
            ..MatchSetup::default()
        };
        self.room.start(self.game.new_match(setup, &entrants, self.clock as u64), &entrants);
    }
}
