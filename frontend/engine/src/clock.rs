//! Turns frames, at whatever rate the screen sends them, into ticks and into frames worth drawing.

use shared::run::TICKS_PER_SECOND;

pub const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;
/// Time beyond this between two frames is dropped, so that a stall never makes the game lurch.
const LONGEST_GAP_MS: f64 = 100.0;
/// Browsers round frame times. Counting a frame this early as on time keeps the pace even.
const SLACK_MS: f64 = 2.0;

/// The pace of one run.
#[derive(Default)]
pub struct Clock {
    last_frame: f64,
    owed_ms: f64,
    next_draw: f64,
    /// How much of the gap before the next frame is meant.
    nap_ms: f64,
}

impl Clock {
    /// Counts time from `now`, leaving out a pause but keeping the part of a tick before it.
    pub fn start(&mut self, now: f64) {
        (self.last_frame, self.next_draw, self.nap_ms) = (now, 0.0, 0.0);
    }

    /// Expects no frame until this many ticks have come due, and returns how long that is.
    pub fn nap(&mut self, ticks: u32) -> f64 {
        self.nap_ms = f64::from(ticks) * TICK_MS - self.owed_ms;
        self.nap_ms
    }

    /// How many ticks have come due since the last call.
    pub fn ticks_due(&mut self, now: f64) -> u32 {
        // A frame's time is when it began, which may be just before the key press that started play.
        let gap = (now - self.last_frame).max(0.0);
        self.last_frame += gap;
        self.owed_ms += gap.min(LONGEST_GAP_MS + std::mem::take(&mut self.nap_ms));
        let ticks = ((self.owed_ms + SLACK_MS) / TICK_MS) as u32;
        self.owed_ms -= f64::from(ticks) * TICK_MS;
        ticks
    }

    /// Whether to draw this frame, so as to draw no more than `fps` a second.
    pub fn should_draw(&mut self, now: f64, fps: u32) -> bool {
        let interval = 1000.0 / f64::from(fps);
        let is_due = now + SLACK_MS >= self.next_draw;
        if is_due {
            self.next_draw = (self.next_draw + interval).max(now + interval / 2.0);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten seconds of frame times, rounded to the millisecond as some browsers do.
    fn frames(hertz: u32) -> impl Iterator<Item = f64> {
        (0..=10 * hertz).map(move |frame| (f64::from(frame) * 1000.0 / f64::from(hertz)).round())
    }

    #[test]
    fn every_refresh_rate_gives_sixty_ticks_a_second() {
        for hertz in [24, 30, 60, 75, 90, 120, 144, 240] {
            let mut clock = Clock::default();
            assert_eq!(frames(hertz).map(|now| clock.ticks_due(now)).sum::<u32>(), 600, "{hertz}");
        }
    }

    #[test]
    fn at_sixty_hertz_each_frame_is_one_tick_and_is_drawn() {
        let mut clock = Clock::default();
        assert!(
            frames(60).skip(1).all(|now| clock.ticks_due(now) == 1 && clock.should_draw(now, 60))
        );
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut clock = Clock::default();
        assert_eq!([60_000.0, 60_017.0].map(|now| clock.ticks_due(now)), [6, 1]);
    }

    #[test]
    fn a_nap_ends_with_its_ticks_due_and_excuses_no_later_stall() {
        let mut clock = Clock::default();
        assert_eq!(clock.ticks_due(25.0), 1);
        let woken = 25.0 + clock.nap(15).floor();
        assert_eq!([woken, 60_000.0].map(|now| clock.ticks_due(now)), [15, 6]);
    }

    #[test]
    fn moments_of_play_between_pauses_add_up() {
        let mut clock = Clock::default();
        let mut ticks = 0;
        for resumed in (0..100).map(|second| f64::from(second) * 1000.0) {
            clock.start(resumed);
            ticks += clock.ticks_due(resumed + 10.0);
        }
        assert_eq!(ticks, 60);
    }

    #[test]
    fn drawing_keeps_to_the_target_rate() {
        for (hertz, fps) in [(60, 30), (120, 60), (144, 60), (90, 60), (60, 45), (60, 240)] {
            let mut clock = Clock::default();
            let drawn = frames(hertz).filter(|&now| clock.should_draw(now, fps)).count() as u32;
            assert!(drawn.abs_diff(10 * fps.min(hertz)) <= 2, "{drawn} at {hertz} Hz for {fps}");
        }
    }
}
