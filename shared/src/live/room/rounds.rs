//! Starting, playing and ending rounds.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::state::{Room, Round, RoundResult};
use crate::api::{RatingChange, RoomGame, RoomPlayer, winner};
use crate::live::matches::{Change, Entrant, Match, PATIENCE_MS, Phase};
use crate::live::protocol::FromPlayer;
use crate::live::roster::{Member, State};
use crate::message::{Code, Message};

/// How long a result shows before the next round of a duel.
const DUEL_PAUSE_MS: u64 = 5000;
/// The first of four or more players gets three points, the second two and the third one. Sharing the last place earns none.
const PLACES_WITH_POINTS: u32 = 3;

impl Room {
    /// Who would play a round that started now. If there are too many, those who have waited longest do.
    pub fn entrants(&self) -> Result<Vec<Entrant>, Message> {
        let game = self.rules.game;
        let plays = |&(seat, member): &(u32, &Member)| match &self.duel {
            Some((_, seats)) => seats.contains(&seat),
            None => member.state == State::Online && (member.bot().is_none() || game.bots() > 0),
        };
        let mut members = Vec::from_iter(self.roster.seated().filter(plays));
        members.sort_by_key(|(_, it)| (it.bot().is_some(), it.last_round));
        members.truncate(*game.players().end());
        members.sort_by_key(|&(seat, _)| seat);
        let entrant = |&(seat, member): &(u32, &Member)| Entrant {
            seat,
            bot: member.bot().map(|level| level.min(game.bots())),
            handicap: if game == RoomGame::Blocks { member.handicap } else { 0 },
        };
        match members.len() {
            _ if self.is_playing() => Err(Code::RoundRunning.into()),
            _ if members.iter().all(|(_, it)| it.bot().is_some()) => Err(Code::RoomEmpty.into()),
            count if count < *game.players().start() => Err(Code::RivalNeeded.into()),
            _ => Ok(members.iter().map(entrant).collect()),
        }
    }

    /// Makes a match the round under way. Its players are `entrants`.
    pub fn start(&mut self, game: Box<dyn Match>, entrants: &[Entrant]) {
        let is_standard = |it: &Entrant| {
            it.handicap == 0 && self.roster.member(it.seat).identity.account().is_some()
        };
        let has_usual_items = self.rules.items || self.rules.game != RoomGame::Link;
        let is_rated = self.rules.game.is_rated()
            && has_usual_items
            && !self.rules.with_words
            && entrants.iter().all(is_standard);
        let away = self.roster.seated().filter(|(_, it)| it.state != State::Online);
        let absent = away.map(|(seat, _)| seat).collect();

        let goes_on = self.duel.take().is_some();
        self.rounds += 1;
        for member in self.roster.members.values_mut() {
            (member.is_ready, member.wins) = (false, if goes_on { member.wins } else { 0 });
        }
        // A bot that has been removed is in no later result.
        self.roster.members.retain(|_, it| it.is_seated() || it.bot().is_none());
        let (number, rules) = (self.rounds, self.rules.clone());
        let (undecided, entries) = Default::default();
        self.round =
            Some(Round { number, rules, is_rated, undecided, game, entries, absent, result: None });
        entrants.iter().for_each(|it| self.enter(it.seat));
        self.out.note(Change::Everything);
    }

    /// Whether a round should start unasked: the next of a duel, or one that all players are ready for.
    pub fn wants_round(&self, now: u64) -> bool {
        let is_ready = |(_, it): (u32, &Member)| it.is_ready && it.state == State::Online;
        let is_due = match &self.duel {
            Some((time, _)) => now >= *time,
            None => self.roster.seated().all(is_ready),
        };
        is_due && self.entrants().is_ok()
    }

    /// When [`Self::advance`] next has something to do, or [`Self::wants_round`] becomes true.
    pub fn due_at(&self) -> u64 {
        match (&self.round, &self.duel) {
            (Some(round), _) if self.is_playing() => round.game.due_at(),
            (_, Some((time, _))) => *time,
            _ => self.next_to_lose_seat().map_or(u64::MAX, |(time, _)| time),
        }
    }

    /// Does what has become due.
    pub fn advance(&mut self, now: u64) {
        self.with_match(|game, out| game.advance(now, out));
        while let Some((_, seat)) = self.next_to_lose_seat().filter(|&(time, _)| now >= time) {
            self.leave(seat);
        }
    }

    /// Between the rounds of a room with no host, a player who stays away loses their seat.
    fn next_to_lose_seat(&self) -> Option<(u64, u32)> {
        let seated = self.roster.seated().filter(|_| self.host.is_none() && !self.is_playing());
        let deadline = |(seat, it): (u32, &Member)| match it.state {
            State::Away(since) => Some((since + PATIENCE_MS, seat)),
            _ => None,
        };
        seated.filter_map(deadline).min()
    }

    /// Passes a player's message to the match. A batch may still be on its way when a match ends, and is no error.
    pub fn input(&mut self, seat: u32, input: &FromPlayer, now: u64) -> Result<(), Message> {
        let is_answer = matches!(input, FromPlayer::Answer { .. });
        let too_late = || if is_answer { Err(Code::WrongIndex.into()) } else { Ok(()) };
        self.with_match(|game, out| game.input(seat, input, now, out)).unwrap_or_else(too_late)
    }

    /// Cuts short the round or the duel under way. A round that is still in its countdown is no round.
    pub fn end_round(&mut self) {
        if self.round.as_ref().is_some_and(|it| it.game.phase() == Phase::Countdown) {
            return self.drop_round();
        }
        self.interrupt();
        self.with_match(|game, out| game.end(out));
        self.round.iter_mut().for_each(|round| round.rules.wins = 1);
        self.duel = None;
        self.out.note(Change::Everything);
    }

    /// Forgets the latest round. If it was under way, it is as if it had never started.
    pub fn drop_round(&mut self) {
        if let Some(round) = self.round.as_ref().filter(|it| it.result.is_none()) {
            self.rounds -= 1;
            for (&seat, entry) in &round.entries {
                self.roster.members.entry(seat).and_modify(|it| it.last_round = entry.round_before);
            }
        }
        (self.round, self.duel) = (None, None);
        self.out.note(Change::Everything);
    }

    /// Leaves one word of the latest round with nothing but its spelling.
    pub fn strike_meanings(&mut self, word: usize) {
        self.round.iter_mut().for_each(|round| round.game.strike_meanings(word));
        self.out.note(Change::Everything);
    }

    /// The round that has just ended, with a row for each player and each absent one. It is shown to nobody
    /// until it has been stored, and given to [`Self::publish`].
    pub fn unpublished(&self) -> Option<(&Round, Vec<RoomPlayer>)> {
        let round = self
            .round
            .as_ref()
            .filter(|it| it.result.is_none() && it.game.phase() == Phase::Over)?;
        let mut players = round.game.placings();
        let is_absent = |&(seat, _): &(u32, &Member)| {
            round.absent.contains(&seat) && players.iter().all(|it| it.seat != seat)
        };
        let absent = self.roster.seated().filter(is_absent);
        let absent = Vec::from_iter(absent.map(|(seat, _)| RoomPlayer {
            seat,
            absent: true,
            ..RoomPlayer::default()
        }));
        players.extend(absent);
        let as_played = |player: RoomPlayer| match round.entries.get(&player.seat) {
            Some(entry) => RoomPlayer {
                team: entry.team.filter(|_| round.rules.game == RoomGame::Words),
                handicap: if round.rules.game == RoomGame::Blocks { entry.handicap } else { 0 },
                ..player
            },
            None => player,
        };
        Some((round, players.into_iter().map(|it| as_played(self.describe(it))).collect()))
    }

    /// Shows the result of the round that has just ended, and adds it to the tally.
    pub fn publish(&mut self, id: Option<String>, ratings: &[(u32, RatingChange)], now: u64) {
        let Some((round, mut players)) = self.unpublished() else { return };
        let seats = Vec::from_iter(players.iter().filter(|it| it.rank.is_some()).map(|it| it.seat));
        let is_duel = seats.len() == 2 && round.rules.game.is_rated() && round.rules.wins > 1;
        let (wins_needed, winner) = (round.rules.wins, winner(&players));
        let last_rank = players.iter().filter_map(|it| it.rank).max();
        let mut goes_on = is_duel && round.rules.is_same_game(&self.rules);
        for player in &mut players {
            player.rating = ratings.iter().find(|it| it.0 == player.seat).map(|it| it.1);
            let Some(member) = player.rank.and(self.roster.members.get_mut(&player.seat)) else {
                continue;
            };
            let last_with_points = (seats.len() as u32 - 1).min(PLACES_WITH_POINTS);
            let place = player.place().filter(|&it| it == 1 || Some(it) < last_rank);
            member.points += place.map_or(0, |it| (last_with_points + 1).saturating_sub(it));
            member.wins += u32::from(is_duel && winner == Some(player.seat));
            goes_on &=
                member.wins < wins_needed && member.is_seated() && (player.online || !player.quit);
        }
        // In a quick match, one who is away has the whole of their time to come back and see this.
        for member in self.roster.members.values_mut().filter(|_| self.host.is_none()) {
            if let State::Away(since) = &mut member.state {
                *since = now;
            }
        }
        self.duel = goes_on.then_some((now + DUEL_PAUSE_MS, seats));
        self.round.iter_mut().for_each(|it| {
            it.result = Some(RoundResult { id: id.clone(), players: players.clone() })
        });
        self.out.note(Change::Everything);
    }
}
