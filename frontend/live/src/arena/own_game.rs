//! The player's own game, which answers each input in the same frame.

use engine::input::Input;
use engine::scene::{Scene, SceneContext};
use shared::run::{Replay, TICKS_PER_SECOND};
use shared::versus::{Prediction, Seat, Versus};

/// After a gap this long, as when the tab was hidden, the game catches up with no sounds or effects.
const SILENT_GAP_TICKS: u32 = TICKS_PER_SECOND;

pub struct OwnGame<S: Scene<Game: Versus>> {
    pub seat: u32,
    /// The game as the server has it.
    pub confirmed: Replay<S::Game>,
    pub prediction: Prediction<S::Game>,
    /// `None` until the markup is in the page.
    pub scene: Option<S>,
}

impl<S: Scene<Game: Versus>> OwnGame<S> {
    /// The server's seat has played `batches` and `taken` deliveries.
    pub fn new(seat: u32, mut confirmed: Replay<S::Game>, batches: u32, taken: u32) -> Self {
        while confirmed.step(u32::MAX) == Ok(true) {}
        let prediction =
            Prediction::new(Seat::new(confirmed.session().clone(), Vec::new(), taken), batches);
        Self { seat, confirmed, prediction, scene: None }
    }

    pub fn game(&self) -> &S::Game {
        self.prediction.session().game()
    }

    pub fn attach(&mut self, context: &SceneContext<S::Assets>) {
        self.scene = Some(S::new(context, self.game()));
    }

    /// Call it after `confirmed` has been extended.
    pub fn reconcile(&mut self, batches: u32, taken: u32, now: f64) {
        while self.confirmed.step(u32::MAX) == Ok(true) {}
        if self.prediction.reconcile(self.confirmed.session(), batches, taken) {
            self.jump(now);
        }
    }

    pub fn advance_to(&mut self, tick: u32, now: f64) {
        let gap = tick.saturating_sub(self.prediction.session().run().ticks);
        let is_silent = gap > SILENT_GAP_TICKS && !self.prediction.session().is_over();
        self.prediction.advance_to(tick);
        if is_silent {
            while self.prediction.next_event().is_some() {}
            self.jump(now);
        }
        self.react(now);
    }

    pub fn input(&mut self, input: Input, now: f64) {
        if let Some(scene) = &mut self.scene {
            scene.input(&mut self.prediction, input, now);
        }
        self.react(now);
    }

    pub fn react(&mut self, now: f64) {
        while let Some(event) = self.prediction.next_event() {
            if let Some(scene) = &mut self.scene {
                scene.react(self.prediction.session().game(), event, now);
            }
        }
    }

    pub fn draw(&mut self, now: f64) {
        if let Some(scene) = &mut self.scene {
            scene.draw(self.prediction.session().game(), now);
        }
    }

    fn jump(&mut self, now: f64) {
        if let Some(scene) = &mut self.scene {
            scene.jump(self.prediction.session().game(), now);
        }
    }
}
