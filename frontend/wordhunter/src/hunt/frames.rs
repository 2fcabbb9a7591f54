//! A hunt's animation frames. They run only while something moves.

use platform::dom;
use shared::run::TICKS_PER_SECOND;

use super::state::{Hunt, Step};

/// A longer gap between frames is a stall, in which the player saw nothing.
const LONGEST_FRAME_MS: f64 = 250.0;

impl Hunt {
    pub(super) fn resize(&mut self) {
        self.resizes.arrived();
        self.board.resize();
        self.repaint();
    }

    pub(super) fn frame(&mut self, now: f64) {
        self.frames.arrived();
        let began = dom::now();
        let is_timing = self.step == Step::Showing && !self.is_paused;
        let since = std::mem::replace(&mut self.last_frame, is_timing.then_some(now));
        if is_timing {
            let before = self.shown_ms;
            self.shown_ms += since.map_or(0.0, |since| (now - since).min(LONGEST_FRAME_MS));
            if let Some(race) = &self.race {
                // A race does not wait for a tab that was out of sight.
                self.shown_ms = before.max(self.look_ms - (race.vanishes_at - now));
            }
            let ticks = |ms: f64| (ms * f64::from(TICKS_PER_SECOND) / 1000.0) as u32;
            self.ticks += ticks(self.shown_ms) - ticks(before);
            if self.time_left() > 0.0 {
                self.board.time_bar(self.time_left())
            } else {
                self.hide_word()
            }
        }
        if self.board.animate(now) || is_timing {
            self.frames.request();
            self.meter.record(now, dom::now() - began, true);
        } else {
            self.meter.rest();
        }
    }
}
