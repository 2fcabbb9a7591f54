//! A save, being replayed to where the player left it.

use shared::run::{Replay, RunError};

use crate::active_run::{self, ActiveRun};
use crate::scene::{Scene, SceneContext};

/// Any game's save. The methods are those of [`Replay`].
pub trait SaveLoader {
    fn advance(&mut self, steps: u32) -> Result<bool, RunError>;
    fn progress(&self) -> u32;
    fn finish(self: Box<Self>) -> Result<Box<dyn ActiveRun>, RunError>;
}

pub struct Loader<S: Scene> {
    pub context: &'static SceneContext<S::Assets>,
    pub replay: Replay<S::Game>,
}

impl<S: Scene> SaveLoader for Loader<S> {
    fn advance(&mut self, steps: u32) -> Result<bool, RunError> {
        self.replay.advance(steps)
    }

    fn progress(&self) -> u32 {
        self.replay.progress()
    }

    fn finish(self: Box<Self>) -> Result<Box<dyn ActiveRun>, RunError> {
        Ok(active_run::show::<S>(self.context, self.replay.finish()?))
    }
}
