//! A finished run, played back through its game's own scene.

use platform::json;
use shared::run::{Replay, Run, TICKS_PER_SECOND};
use wasm_bindgen::JsValue;

use crate::active_run::describe;
use crate::scene::{ConfigOf, Scene, SceneContext};

/// A seek starts from the nearest of about this many earlier states.
const CHECKPOINTS: u32 = 40;
/// How far a seek gets between two frames.
const STEPS_PER_SLICE: u32 = 10_000;

/// Any game's run, being watched.
pub trait ReplayPlayer {
    /// The tick that it is at, and its last.
    fn position(&self) -> (u32, u32);
    /// Plays on to a tick, with sound and effects.
    fn play_to(&mut self, tick: u32, now: f64);
    /// Goes some way towards a tick. Returns whether it is there.
    fn seek(&mut self, tick: u32) -> bool;
    /// See [`Scene::music`].
    fn music(&self) -> &'static str;
    fn configure(&mut self);
    fn draw(&mut self, now: f64);
    fn state(&self) -> JsValue;
}

/// `None` if this release cannot play the run.
pub fn open<S: Scene>(
    context: &'static SceneContext<S::Assets>,
    run: JsValue,
) -> Option<Box<dyn ReplayPlayer>> {
    let run: Run<ConfigOf<S>> = json::to_rust(run)?;
    let (length, replay) = (run.ticks, Replay::new(run).ok()?);
    Some(Box::new(ScenePlayer {
        context,
        scene: S::new(context, replay.session().game()),
        checkpoints: vec![replay.clone()],
        replay,
        length,
    }))
}

struct ScenePlayer<S: Scene> {
    context: &'static SceneContext<S::Assets>,
    scene: S,
    replay: Replay<S::Game>,
    /// Evenly spaced from the start, as far as it has been played.
    checkpoints: Vec<Replay<S::Game>>,
    length: u32,
}

impl<S: Scene> ScenePlayer<S> {
    fn spacing(&self) -> u32 {
        (self.length / CHECKPOINTS).max(TICKS_PER_SECOND)
    }

    fn step(&mut self, until: u32) -> bool {
        let has_stepped = self.replay.step(until) == Ok(true);
        if self.position().0 == self.checkpoints.len() as u32 * self.spacing() {
            self.checkpoints.push(self.replay.clone());
        }
        has_stepped
    }
}

impl<S: Scene> ReplayPlayer for ScenePlayer<S> {
    fn position(&self) -> (u32, u32) {
        (self.replay.session().run().ticks, self.length)
    }

    fn play_to(&mut self, tick: u32, now: f64) {
        while self.step(tick) {
            while let Some(event) = self.replay.next_event() {
                self.scene.react(self.replay.session().game(), event, now);
            }
        }
    }

    fn seek(&mut self, tick: u32) -> bool {
        let nearest = ((tick / self.spacing()) as usize).min(self.checkpoints.len() - 1);
        if !(nearest as u32 * self.spacing()..=tick).contains(&self.position().0) {
            self.replay = self.checkpoints[nearest].clone();
        }
        let is_there = (0..STEPS_PER_SLICE).any(|_| !self.step(tick));
        if is_there {
            // A scene follows its game by events, and has missed them.
            self.scene = S::new(self.context, self.replay.session().game());
            self.configure();
        }
        is_there
    }

    fn music(&self) -> &'static str {
        S::music(self.replay.session().game())
    }

    fn configure(&mut self) {
        self.scene.configure();
        self.scene.zoom_out();
    }

    fn draw(&mut self, now: f64) {
        self.scene.draw(self.replay.session().game(), now);
    }

    fn state(&self) -> JsValue {
        describe(self.replay.session())
    }
}
