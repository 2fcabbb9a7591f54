//! Starting a round of each kind, and handing a finished one to the recorder.

use std::collections::HashMap;

use shared::api::{Deck, MatchSetup, RatingChange, RoomGame, RoomPlayer, RoomRules};
use shared::games::blocks::{Blocks, BlocksWords};
use shared::games::garden::{Garden, GardenWords};
use shared::games::link::Link;
use shared::games::link::words::WordLink;
use shared::live::{Arena, Battle, Entrant, Match, Member, WordRace};
use shared::message::{Code, Message};
use shared::quiz::WithWords;
use shared::versus::Versus;

use super::task::{RoomKind, RoomTask, Visitor};
use crate::auth::{random_id, random_u32};
use crate::names::Alias;
use crate::store::{DealtCard, NewMatch, NewSeat, RoomWords};

/// How many of its last words a room avoids asking again.
const WORDS_REMEMBERED: usize = 1500;

impl RoomTask {
    /// The ids of the words of recent rounds.
    pub fn words_used(&self) -> Vec<i64> {
        self.used_words.clone()
    }

    /// Starts a round under the room's rules. One with words needs `words`, unless it is the next of a duel, which
    /// has those of the last.
    pub fn start_round(&mut self, words: Option<RoomWords>) -> Result<(), Message> {
        let (entrants, rules) = (self.room.entrants()?, self.room.rules());
        let last = || {
            let deck = self.room.round()?.game().detail().setup?.words?;
            Some((self.dealt.clone(), Vec::new(), Some(deck)))
        };
        let words = words.map(|it| (it.cards, it.questions, it.deck)).or_else(last);
        let (dealt, questions, deck) = words.filter(|_| rules.needs_list()).unwrap_or_default();
        let game = match (rules.game, rules.with_words, deck) {
            (RoomGame::Words, ..) if !questions.is_empty() => {
                Box::new(WordRace::new(rules, questions, &entrants, random_u32(), self.now()))
            }
            (RoomGame::Blocks, false, _) => self.arena::<Blocks>(&entrants, None),
            (RoomGame::Link, false, _) => self.arena::<Link>(&entrants, None),
            (RoomGame::Garden, false, _) => self.arena::<Garden>(&entrants, None),
            (RoomGame::Words, ..) | (.., None) => return Err(Code::Invalid.with("name a list")),
            (RoomGame::Blocks, _, deck) => self.arena::<WithWords<BlocksWords>>(&entrants, deck),
            (RoomGame::Link, _, deck) => self.arena::<WordLink>(&entrants, deck),
            (RoomGame::Garden, _, deck) => self.arena::<WithWords<GardenWords>>(&entrants, deck),
        };
        self.start(game, &entrants, dealt);
        Ok(())
    }

    /// Starts a battle between the two seats, or the one and the bot.
    pub fn start_battle(&mut self, words: Vec<DealtCard>, levels: HashMap<i64, u32>) {
        self.accounts.levels = levels;
        let is_alone = self.room.roster().seated().count() == 1;
        let bot_seed = (is_alone && self.room.add_bot(1).is_ok()).then(random_u32);
        let battle =
            Battle::new(words.iter().map(|it| it.card.clone()).collect(), self.now(), bot_seed);
        self.start(
            Box::new(battle),
            &[1, 2].map(|seat| Entrant { seat, ..Entrant::default() }),
            words,
        );
    }

    /// Seats someone whom the matchmaker has chosen. A guest gets a made-up name, since a stranger will see it.
    pub fn reserve(&mut self, Visitor { identity, person, viewer }: Visitor) {
        let name = match &person {
            Some(person) => person.usual_seat_name(),
            None => self
                .accounts
                .guests
                .entry(identity.clone())
                .or_insert_with(Alias::random)
                .name(viewer.language),
        };
        person.into_iter().for_each(|it| self.accounts.add(it));
        self.room.reserve(identity, name, self.now());
    }

    /// Does what has become due.
    pub fn advance(&mut self) {
        let now = self.now();
        self.room.advance(now);
        if self.host_leaves_at().is_some_and(|it| now >= it) && !self.pass_on() {
            self.host_seen_at = now;
        }
        if now >= self.closes_at() {
            self.close();
        } else if self.room.wants_round(now) && self.start_round(None).is_err() {
            self.room.end_round();
        }
        self.host
            .send_if_modified(|host| std::mem::replace(host, self.room.host().cloned()) != *host);
    }

    /// The round that has just ended, if there is one.
    pub fn finished_match(&self) -> Option<Box<NewMatch>> {
        let (round, players) = self.room.unpublished()?;
        let mut detail = round.game().detail();
        let mut seat = |player: RoomPlayer| {
            let Member { identity, was_guest, .. } = self.room.roster().member(player.seat).clone();
            let has_own_name = !was_guest
                && self.accounts.get(&identity).is_some_and(|it| it.is_named_in(&player.name));
            let play =
                detail.plays.extract_if(.., |it| it.seat == player.seat).next().unwrap_or_default();
            NewSeat { identity, has_own_name, player, play }
        };
        Some(Box::new(NewMatch {
            seats: players.into_iter().map(&mut seat).collect(),
            id: random_id(),
            room: self.id.clone(),
            host: self.round_host.clone(),
            round: round.number,
            game: round.rules.game,
            list: match detail.setup.as_ref().map(|it| &it.words) {
                Some(deck) => deck.as_ref().map(|it| it.list.clone()).unwrap_or_default(),
                None => round.rules.list.clone(),
            },
            is_battle: self.kind == RoomKind::Battle,
            is_rated: round.is_rated,
            undecided: round.undecided.clone(),
            words: self.dealt.clone(),
            setup: detail.setup,
            attacks: detail.attacks,
        }))
    }

    /// Shows its result, once the recorder has had it.
    pub fn publish(&mut self, id: Option<String>, ratings: &[(u32, RatingChange)]) {
        self.used_words.extend(self.dealt.iter().map(|it| it.word_id));
        self.used_words.drain(..self.used_words.len().saturating_sub(WORDS_REMEMBERED));
        self.room.publish(id, ratings, self.now());
    }

    fn arena<G: Versus>(&self, entrants: &[Entrant], words: Option<Deck>) -> Box<dyn Match> {
        let &RoomRules { items, easy, .. } = self.room.rules();
        let setup = MatchSetup {
            rules: G::RULES,
            seed: random_u32(),
            items,
            easy: easy && words.is_some(),
            words,
        };
        Box::new(
            Arena::<G>::new(setup, entrants, random_u32(), self.now())
                .expect("the latest rules have matches"),
        )
    }

    fn start(&mut self, game: Box<dyn Match>, entrants: &[Entrant], dealt: Vec<DealtCard>) {
        self.room.start(game, entrants);
        self.has_lost_round = false;
        (self.dealt, self.round_host, self.used_at) =
            (dealt, self.room.host().cloned(), self.now());
    }
}
