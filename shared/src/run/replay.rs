use super::{Game, Log, MAX_LOG_BYTES, MAX_TICKS, Run, RunError, Session};

/// The last entry of a full log may end this far past [`MAX_LOG_BYTES`].
const MAX_ENTRY_BYTES: usize = 64;

/// Plays a stored [`Run`] again, in slices if need be, and checks it on the way.
///
/// The commands go through an ordinary [`Session`], which records them anew. So a run is accepted
/// only if live play could have produced it, and play can go on from where it ends.
pub struct Replay<G: Game> {
    session: Session<G>,
    inputs: Log,
    ticks: u32,
}

impl<G: Game> Replay<G> {
    /// Checks the run's limits and sets up its opening position.
    pub fn new(run: Run<G::Config>) -> Result<Self, RunError> {
        if run.game != G::NAME {
            return Err(RunError::WrongGame);
        }
        if !(1..=G::RULES).contains(&run.rules) {
            return Err(RunError::UnknownRules);
        }
        if run.ticks > MAX_TICKS || run.inputs.size() > MAX_LOG_BYTES + MAX_ENTRY_BYTES {
            return Err(RunError::TooLong);
        }
        let session = Session::under_rules(run.rules, run.id, run.config, run.seed)?;
        Ok(Self { session, inputs: run.inputs, ticks: run.ticks })
    }

    /// Plays at most `steps` ticks and commands. Returns whether the end has been reached.
    pub fn advance(&mut self, steps: u32) -> Result<bool, RunError> {
        for _ in 0..steps {
            let played = self.session.run();
            let time_is_left = played.ticks < self.ticks;
            match self.inputs.entry(played.inputs.size())? {
                Some((wait, command)) if wait == self.session.idle() => {
                    if !self.session.command(command) {
                        return Err(RunError::Impossible);
                    }
                }
                _ if time_is_left && !self.session.is_over() => self.session.tick(),
                None if !time_is_left && played.inputs == self.inputs => return Ok(true),
                _ => return Err(RunError::Impossible),
            }
            self.session.discard_events();
        }
        Ok(false)
    }

    /// How much has been played, in per cent.
    pub fn progress(&self) -> u32 {
        self.session.run().ticks * 100 / self.ticks.max(1)
    }

    /// Plays whatever is left, and hands over the session.
    pub fn finish(mut self) -> Result<Session<G>, RunError> {
        while !self.advance(u32::MAX)? {}
        Ok(self.session)
    }
}
