//! Turns what the devices report into shortcuts, the driver's own actions, and input for the scene.

use platform::refresh::refresh;
use platform::{dom, settings};

use super::Phase;
use super::state::{Driver, Play, State, Status};
use crate::input::bindings::{BACK, CANCEL, PAUSE, RESTART, is_gamepad};
use crate::input::{Contact, DeviceEvent, Input, Key, Pointer};
use crate::request::Sheet;

impl Driver {
    /// Returns whether the event was used.
    pub fn device_event(&mut self, event: DeviceEvent) -> bool {
        self.wake();
        match event {
            DeviceEvent::KeyDown(key) => return self.shortcut(&key) || self.key_down(&key),
            DeviceEvent::PadDown(control) => match self.bindings.action(&control) {
                Some(action) if self.takes(action) => self.press(&control, action),
                _ => return self.state.phase() == Phase::Playing,
            },
            DeviceEvent::ButtonDown { source, action } => {
                if let Some(action) = self.info.actions.iter().find(|it| it.id == action) {
                    self.press(&source, action.id);
                }
            }
            DeviceEvent::Up(source) => self.release(&source),
            DeviceEvent::AllUp => {
                self.held.clear();
                self.send(Input::Reset);
            }
            DeviceEvent::Moved(mut input) => {
                if let Input::Pointer(pointer) = &mut input {
                    pointer.holding = self.held.action(&Pointer::source(pointer.id));
                }
                self.send(input);
            }
            DeviceEvent::Unplugged => self.pause(),
            DeviceEvent::Rebound => self.configure(),
        }
        true
    }

    /// F1 always, and Ctrl+P and Ctrl+D once a game has started. Until then those two are the browser's.
    fn shortcut(&mut self, key: &Key) -> bool {
        let chord = key.chord.as_deref().filter(|_| self.state.phase() != Phase::Menu);
        match (key.code.as_str(), chord) {
            // Held down, it would flicker.
            ("F1", _) | (_, Some("Ctrl+P" | "Ctrl+D")) if key.is_repeat => {}
            (_, Some("Ctrl+P")) => settings::SHOW_STATS.set((!settings::SHOW_STATS.is_on()).into()),
            (_, Some("Ctrl+D")) => {
                self.shows_state_panel ^= true;
                refresh();
            }
            ("F1", _) => {
                self.show((!matches!(self.sheet, Some(Sheet::Help))).then_some(Sheet::Help))
            }
            _ => return false,
        }
        true
    }

    fn key_down(&mut self, key: &Key) -> bool {
        match self.bindings.action_of_key(key).filter(|action| self.takes(action)) {
            // The game repeats held keys itself, at the player's own rate.
            Some(_) if key.is_repeat => {}
            Some(action) => self.press(&key.code, action),
            // A key still held from the game must not press a button on its result.
            None => return self.state.phase() == Phase::Over && key.is_repeat && key.code != "Tab",
        }
        true
    }

    /// Whether an action means anything just now. If not, its key is the browser's or the menu's.
    fn takes(&self, action: &str) -> bool {
        let State::InRun(play) = &self.state else { return false };
        match (&play.status, &self.sheet) {
            (Status::Playing, _) | (Status::Ending { .. }, None) => true,
            // With no save, leaving takes the button that says so.
            (Status::Paused, None) if action == BACK => settings::AUTO_SAVE.is_on(),
            (Status::Paused, None | Some(Sheet::ConfirmRestart)) => {
                [PAUSE, RESTART].contains(&action)
            }
            (Status::Over(_), None) => action == RESTART,
            _ => false,
        }
    }

    /// A key, button or finger, named by `source`, has gone down on an action.
    fn press(&mut self, source: &str, action: &'static str) {
        let is_taken = self.takes(action);
        let State::InRun(Play { run, status, .. }) = &mut self.state else { return };
        match (action, status) {
            _ if !is_taken => {}
            (PAUSE | BACK, Status::Playing) => self.pause(),
            (PAUSE, _) => self.resume(),
            (BACK, Status::Paused) => self.leave(),
            (RESTART, _) => self.restart(),
            (CANCEL, Status::Playing) => {
                if !run.cancel() && !is_gamepad(source) {
                    self.pause();
                }
            }
            (_, Status::Ending { pressed_at }) => *pressed_at = dom::now(),
            _ => {
                self.release(source);
                self.held.press(source, action);
                self.send(Input::Press(action));
            }
        }
    }

    fn release(&mut self, source: &str) {
        if let Some(action) = self.held.release(source) {
            self.send(Input::Release(action));
        }
    }

    /// Input takes effect at once, in the order it came, without waiting for a frame.
    fn send(&mut self, input: Input) {
        let Some(Play { run, lesson, .. }) = self.state.playing() else { return };
        if let (
            Some(lesson),
            Input::Release(_) | Input::Pointer(Pointer { contact: Contact::Up, holding: None, .. }),
        ) = (lesson, input)
        {
            lesson.count_input();
        }
        let now = dom::now();
        run.input(input, now);
        run.input(Input::Repeat, now);
        self.notice_the_end();
    }
}
