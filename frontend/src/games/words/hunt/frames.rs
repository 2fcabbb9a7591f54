//! A hunt's clock and drawing. Frames run only while something moves.

use shared::run::TICKS_PER_SECOND;

use super::{Hunt, Prompt, Step};
use crate::engine::dom;

/// A longer gap between frames is a stall, in which the player saw nothing.
const LONGEST_FRAME_MS: f64 = 250.0;

impl Hunt {
    pub(super) fn resize(&mut self) {
        self.resizes.arrived();
        self.board.resize();
        self.repaint();
    }

    /// Draws the step afresh.
    pub(super) fn repaint(&mut self) {
        let (typed, word) = (self.typing.text(), self.word().to_owned());
        match &self.step {
            _ if self.is_paused => self.board.wipe(),
            Step::Starting | Step::Failed(_) => {
                self.board.praise(&self.countdown().map(|it| it.to_string()).unwrap_or_default())
            }
            Step::Showing => self.board.show(&word, self.time_left()),
            Step::Typing | Step::Checking => {
                self.board.echo(&typed, (self.prompt() == Prompt::Meaning).then_some(&word))
            }
            Step::Judged(verdict, _) if verdict.correct => self.board.praise(&word),
            Step::Judged(verdict, _) => self.board.correct(&word, verdict.text.trim()),
        }
        self.frames.request();
    }

    /// As a fraction of the whole look.
    fn time_left(&self) -> f64 {
        1.0 - self.shown_ms / self.look_ms
    }

    pub(super) fn frame(&mut self, now: f64) {
        self.frames.arrived();
        let began = dom::now();
        let is_timing = self.step == Step::Showing && !self.is_paused;
        let since = std::mem::replace(&mut self.last_frame, is_timing.then_some(now));
        if is_timing {
            let before = self.shown_ms;
            self.shown_ms += since.map_or(0.0, |since| (now - since).min(LONGEST_FRAME_MS));
            if let Some(bout) = &self.bout {
                // A race does not wait for a tab that was out of sight.
                self.shown_ms = before.max(self.look_ms - (bout.vanishes_at - now));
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
