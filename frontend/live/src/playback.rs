//! A stored match, played back as the messages that a spectator would have had.

use engine::clock::TICK_MS;
use shared::api::{FinishedMatch, MatchDetail, RoomGame};
use shared::live::protocol::{SeatLog, ToPlayer};
use shared::run::TICKS_PER_SECOND;

/// In halves of the normal speed, in the order in which the button offers them.
const SPEEDS: [u32; 4] = [2, 4, 8, 1];

pub struct Playback {
    game: RoomGame,
    detail: MatchDetail,
    /// Milliseconds from the first tick.
    pub(crate) clock: f64,
    pub is_playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
}

impl Playback {
    pub(crate) fn new(finished: &FinishedMatch) -> Self {
        let detail = finished.detail.clone().unwrap_or_default();
        Self { game: finished.game, detail, clock: 0.0, is_playing: true, speed: 0 }
    }

    /// The second that it is at, and its last.
    pub fn seconds(&self) -> [u32; 2] {
        let ticks = self.detail.plays.iter().map(|it| it.ticks).max().unwrap_or(0);
        [(self.clock / 1000.0) as u32, ticks.div_ceil(TICKS_PER_SECOND)]
    }

    pub fn speed_in_halves(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }

    pub fn seek(&mut self, second: u32) {
        self.clock = f64::from(second) * 1000.0;
    }

    /// From the end, playing starts again.
    pub fn set_playing(&mut self, is_playing: bool) {
        let [second, last] = self.seconds();
        if is_playing && second >= last {
            self.seek(0);
        }
        self.is_playing = is_playing;
    }

    /// The whole match, with its clock where the playback is.
    pub(crate) fn briefing(&self) -> Option<ToPlayer> {
        let mut seats = Vec::from_iter(
            self.detail
                .plays
                .iter()
                .map(|it| SeatLog(it.seat, 0, it.inputs.clone(), it.ticks, 0, 0)),
        );
        seats.sort_by_key(|it| it.0);
        Some(ToPlayer::Arena {
            game: self.game,
            setup: self.detail.setup.clone()?,
            elapsed_ms: self.clock as i32,
            seats,
            deliveries: None,
        })
    }

    /// Lets time pass, and returns the attacks that were made in it.
    pub(crate) fn advance(&mut self, ms: f64) -> Vec<ToPlayer> {
        let before = self.clock;
        if self.is_playing {
            self.clock += ms * f64::from(self.speed_in_halves()) / 2.0;
            self.is_playing = self.seconds()[0] < self.seconds()[1];
        }
        let made = self
            .detail
            .attacks
            .iter()
            .filter(|it| (before..self.clock).contains(&(f64::from(it.tick) * TICK_MS)));
        made.map(|&attack| ToPlayer::Attack { attack }).collect()
    }
}
