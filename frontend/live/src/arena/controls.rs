//! Turns what the devices report into a scene's input.

use engine::game_info::GameInfo;
use engine::input::bindings::Bindings;
use engine::input::held::Held;
use engine::input::{DeviceEvent, Input, Pointer};

pub struct Controls {
    info: &'static GameInfo,
    bindings: Bindings,
    held: Held,
}

impl Controls {
    pub fn new(info: &'static GameInfo) -> Self {
        Self { info, bindings: info.action_set().bindings(), held: Held::default() }
    }

    /// `None` if the event is the browser's.
    pub fn translate(&mut self, event: DeviceEvent) -> Option<Vec<Input>> {
        Some(match event {
            DeviceEvent::KeyDown(key) => match self.bindings.action_of_key(&key)? {
                // The game repeats held keys itself, at the player's own rate.
                _ if key.is_repeat => Vec::new(),
                action => self.press(&key.code, action),
            },
            DeviceEvent::PadDown(control) => self
                .bindings
                .action(&control)
                .map(|it| self.press(&control, it))
                .unwrap_or_default(),
            DeviceEvent::ButtonDown { source, action } => {
                self.press(&source, self.info.actions.iter().find(|it| it.id == action)?.id)
            }
            DeviceEvent::Up(source) => {
                Vec::from_iter(self.held.release(&source).map(Input::Release))
            }
            DeviceEvent::Moved(mut input) => {
                if let Input::Pointer(pointer) = &mut input {
                    pointer.holding = self.held.action(&Pointer::source(pointer.id));
                }
                vec![input]
            }
            DeviceEvent::AllUp | DeviceEvent::Unplugged | DeviceEvent::Rebound => {
                *self = Self::new(self.info);
                vec![Input::Reset]
            }
        })
    }

    fn press(&mut self, source: &str, action: &'static str) -> Vec<Input> {
        let released = self.held.release(source).map(Input::Release);
        self.held.press(source, action);
        released.into_iter().chain([Input::Press(action)]).collect()
    }
}
