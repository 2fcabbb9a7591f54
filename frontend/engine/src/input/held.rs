//! Which actions are held down, and by what.

/// Sources (keys, buttons, fingers) that are down, each with the action that it went down on.
#[derive(Default)]
pub struct Held(Vec<(String, &'static str)>);

impl Held {
    pub fn press(&mut self, source: &str, action: &'static str) {
        self.0.push((source.into(), action));
    }

    pub fn action(&self, source: &str) -> Option<&'static str> {
        self.0.iter().find(|(held, _)| held == source).map(|&(_, action)| action)
    }

    /// Returns the source's action if nothing else still holds it.
    pub fn release(&mut self, source: &str) -> Option<&'static str> {
        let (_, action) = self.0.remove(self.0.iter().position(|(held, _)| held == source)?);
        self.0.iter().all(|&(_, other)| other != action).then_some(action)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_stays_held_until_its_last_source_is_released() {
        let mut held = Held::default();
        held.press("KeyA", "left");
        held.press("ArrowLeft", "left");
        let released = ["KeyZ", "KeyA", "ArrowLeft", "ArrowLeft"].map(|key| held.release(key));
        assert_eq!(released, [None, None, Some("left"), None]);
    }
}
