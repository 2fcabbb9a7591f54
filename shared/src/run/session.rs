use alloc::string::String;
use alloc::vec::Vec;

use super::{Game, Log, MAX_LOG_BYTES, MAX_TICKS, Run, RunError};

/// A game under way, recording its own [`Run`].
pub struct Session<G: Game> {
    run: Run<G::Config>,
    game: G,
    events: Vec<G::Event>,
    /// Ticks since the last logged command.
    idle: u32,
}

/// A copy has no events waiting.
impl<G: Game> Clone for Session<G> {
    fn clone(&self) -> Self {
        Self { run: self.run.clone(), game: self.game.clone(), events: Vec::new(), idle: self.idle }
    }
}

impl<G: Game> Session<G> {
    /// Starts a game under the current rules.
    pub fn new(id: String, config: G::Config, seed: u32) -> Result<Self, RunError> {
        Self::under_rules(G::RULES, id, config, seed)
    }

    /// Starts a game under any rules version.
    pub fn under_rules(
        rules: u32,
        id: String,
        config: G::Config,
        seed: u32,
    ) -> Result<Self, RunError> {
        let game = G::new(rules, &config, seed)?;
        let (inputs, ticks) = (Log::default(), 0);
        let run = Run { id, game: G::NAME.into(), rules, config, seed, inputs, ticks };
        Ok(Self { run, game, events: Vec::new(), idle: 0 })
    }

    /// Carries out and logs a command. One that is not possible returns `false` and leaves no trace.
    pub fn command(&mut self, command: G::Command) -> bool {
        let applied = !self.is_at_limit() && self.game.apply(command, &mut self.events);
        if applied {
            self.run.inputs.push(core::mem::take(&mut self.idle), command);
        }
        applied
    }

    /// Lets one tick pass, unless the run is over.
    pub fn tick(&mut self) {
        if !self.is_over() {
            self.game.tick(&mut self.events);
            self.run.ticks += 1;
            self.idle += 1;
        }
    }

    /// Takes the oldest event that has not been taken yet.
    pub fn next_event(&mut self) -> Option<G::Event> {
        (!self.events.is_empty()).then(|| self.events.remove(0))
    }

    /// Whether the game has ended or the run has reached a limit.
    pub fn is_over(&self) -> bool {
        self.game.is_over() || self.is_at_limit()
    }

    /// Whether the run is as long as any may be.
    pub fn is_at_limit(&self) -> bool {
        self.run.ticks >= MAX_TICKS || self.run.inputs.size() >= MAX_LOG_BYTES
    }

    /// The present state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Everything needed to get here again.
    pub fn run(&self) -> &Run<G::Config> {
        &self.run
    }

    pub(super) fn effort(&self) -> u32 {
        self.game.effort(&self.events)
    }

    pub(super) fn idle(&self) -> u32 {
        self.idle
    }

    pub(super) fn discard_events(&mut self) {
        self.events.clear();
    }
}
