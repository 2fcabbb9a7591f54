//! A battle or a room's round on the hunt's board. The server sets the pace, and nothing pauses.

use engine::audio;
use platform::dom;
use shared::api::Way;

use super::state::{Hunt, Step};

/// The clock ticks aloud with this many seconds left.
const TICKING: u32 = 5;

impl Hunt {
    /// Brings the board into line with what the server has said.
    pub(super) fn follow_race(&mut self) {
        let Some(shown) = &mut self.race else { return };
        let Some(race) = self.live.race(shown.kind) else { return self.set_step(Step::Starting) };
        let is_connected = self.live.is_connected(shown.kind);
        match &race.task {
            // A question changes if its word's author is stopped.
            Some(task)
                if shown.index != Some(task.index)
                    || self.question.as_ref() != Some(&task.question) =>
            {
                (shown.index, shown.vanishes_at) = (Some(task.index), task.vanishes_at);
                self.look_ms = race.look_ms;
                self.shown_ms = race.look_ms - (task.vanishes_at - dom::now());
                self.ask(Some(task.question.clone()));
                self.set_step(if self.way() == Way::Flash && self.shown_ms < self.look_ms {
                    Step::Showing
                } else {
                    Step::Typing
                });
            }
            // The answer may have been lost with the socket, and it is still in the box.
            Some(_) if !is_connected && self.step == Step::Checking => self.set_step(Step::Typing),
            None if shown.index.is_none() || race.marks.len() as u32 == race.size => {
                self.answer_box.clear();
                self.set_step(Step::Starting);
            }
            _ => {}
        }
        self.words_right = race.marks.iter().filter(|&&it| it).count() as u32;
        self.check_race_clock();
    }

    pub(super) fn check_race_clock(&mut self) {
        let Some(shown) = &mut self.race else { return };
        let Some(clock) = self.live.race(shown.kind).map(|race| race.clock(dom::now())) else {
            return;
        };
        if std::mem::replace(&mut shown.clock, clock) != clock {
            if (1..=TICKING).contains(&clock.1) {
                audio::play("words.show");
            }
            self.show_changes();
        }
    }
}
