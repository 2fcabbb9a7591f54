//! What happens in one animation frame.

use platform::dom;
use platform::refresh::refresh;

use super::state::{Driver, State, Status};

/// How long the last frame of a game stays uncovered, so that a late key press dismisses nothing.
const ENDING_MS: f64 = 900.0;
/// Lessons, autosaves and `state()` are never later than this many ticks.
const LONGEST_NAP: u32 = 15;

impl Driver {
    pub fn frame(&mut self, now: f64) {
        self.frames.arrived();
        match &mut self.state {
            State::Menu(_) => {}
            State::Loading(..) => self.load_a_slice(),
            State::InRun(_) => self.play_a_frame(now),
            State::Replay(playback) => {
                if playback.frame(self.clock.ticks_due(now), now) {
                    self.frames.request();
                }
            }
        }
    }

    fn play_a_frame(&mut self, now: f64) {
        let began = dom::now();
        self.catch_up(now);
        let State::InRun(play) = &mut self.state else { return };
        let is_drawn = self.clock.should_draw(now, self.target_fps);
        if is_drawn {
            play.run.draw(now);
        }
        if let Status::Ending { pressed_at } = play.status
            && began - self.entered_at >= ENDING_MS
            && began - pressed_at >= ENDING_MS / 2.0
        {
            play.status = Status::Over(play.run.result_card().into());
            self.meter.rest();
            return refresh();
        }
        // The lesson waits for any phase of the game's own, such as a setup.
        if let Some(lesson) = play.lesson.as_mut().filter(|_| play.run.phase().is_some()) {
            lesson.postpone(began);
        }
        let has_taught = play.run.has_taught();
        if let Some(lesson) =
            play.lesson.take_if(|it| has_taught.unwrap_or(it.is_done(self.entered_at, began)))
        {
            lesson.finish();
            refresh();
        }
        self.notice_the_end();
        if self.state.playing().is_some_and(|play| began - play.saved_at >= self.autosave_ms) {
            self.save();
        }
        // Someone who reads the frame rate means the best that the device can do.
        let may_nap = is_drawn && !self.shows_stats;
        match self.state.playing().filter(|_| may_nap).map_or(0, |play| play.run.still_for()) {
            0 | 1 => self.frames.request(),
            ticks => self.frames.nap(self.clock.nap(ticks.min(LONGEST_NAP))),
        }
        self.meter.record(now, dom::now() - began, is_drawn);
    }

    /// Ends a nap, so that what the player does comes at its true tick and shows in the next frame.
    pub fn wake(&mut self) {
        if self.frames.is_napping() {
            self.frames.request();
            self.catch_up(dom::now());
            self.notice_the_end();
        }
    }
}
