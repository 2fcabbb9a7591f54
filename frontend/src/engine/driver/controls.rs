//! Takes presses from any device to the game, if it is being played.

use super::{Driver, Phase, Sheet};
use crate::engine::input::bindings::{BACK, Bindings, CANCEL, PAUSE, RESTART, is_gamepad};
use crate::engine::input::{Contact, Input};
use crate::engine::{dom, options};

impl Driver {
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub fn sheet(&self) -> Option<Sheet> {
        self.view.sheet
    }

    /// Whether an action means anything just now. If not, its key is the browser's or the menu's.
    pub fn takes(&self, action: &str) -> bool {
        match (self.view.phase, self.view.sheet) {
            (Phase::Playing, _) => true,
            // With no save, leaving takes the button that says so.
            (Phase::Paused, None) if action == BACK => options::AUTO_SAVE.is_on(),
            (Phase::Paused, None | Some(Sheet::ConfirmRestart)) => {
                [PAUSE, RESTART].contains(&action)
            }
            (Phase::Over, None) => action == RESTART || self.view.outcome.is_none(),
            _ => false,
        }
    }

    /// A key, button or finger, named by `source`, has gone down on an action.
    pub fn press(&mut self, source: &str, action: &'static str) {
        match action {
            _ if !self.takes(action) => {}
            PAUSE | BACK if self.view.phase == Phase::Playing => self.interrupt(),
            PAUSE => self.resume(),
            BACK if self.view.phase == Phase::Paused => self.leave(),
            RESTART => self.restart(),
            CANCEL if self.view.phase == Phase::Playing => {
                if !self.run.as_mut().is_some_and(|run| run.cancel()) && !is_gamepad(source) {
                    self.interrupt();
                }
            }
            _ if self.view.phase == Phase::Over => self.late_press_at = dom::now(),
            _ => {
                self.release(source);
                self.held.press(source, action);
                self.send(Input::Press(action));
            }
        }
    }

    /// Like [`Self::press`], for an action named in markup.
    pub fn press_named(&mut self, source: &str, name: &str) {
        if let Some(action) = self.title.actions.iter().find(|action| action.id == name) {
            self.press(source, action.id);
        }
    }

    pub fn held_by(&self, source: &str) -> Option<&'static str> {
        self.held.action(source)
    }

    pub fn release(&mut self, source: &str) {
        if let Some(action) = self.held.release(source) {
            self.send(Input::Release(action));
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.send(Input::Reset);
    }

    /// Input takes effect at once, in the order it came, without waiting for a frame.
    pub fn send(&mut self, input: Input) {
        if let (Phase::Playing, Some(run)) = (self.view.phase, &mut self.run) {
            let now = dom::now();
            let is_lift = matches!(input, Input::Pointer(it) if it.contact == Contact::Up && it.holding.is_none());
            self.inputs += u32::from(is_lift || matches!(input, Input::Release(_)));
            run.input(input, now);
            run.input(Input::Repeat, now);
            self.notice_the_end();
        }
    }
}
