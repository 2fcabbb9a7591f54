use alloc::rc::Rc;

use super::{Game, Log, MAX_LOG_BYTES, MAX_TICKS, Run, RunError, Session};

/// The last entry of a full log may end this far past [`MAX_LOG_BYTES`].
const MAX_ENTRY_BYTES: usize = 64;

/// Plays a stored [`Run`] again, in slices if need be, and checks it on the way.
///
/// The commands go through an ordinary [`Session`], which records them anew. So a run is accepted
/// only if live play could have produced it, and play can go on from where it ends.
#[derive(Clone)]
pub struct Replay<G: Game> {
    session: Session<G>,
    inputs: Rc<Log>,
    ticks: u32,
    effort: u64,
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
        Ok(Self { session, inputs: run.inputs.into(), ticks: run.ticks, effort: 0 })
    }

    /// Adds to a run that is still being played. `part` is its log from byte `offset` on, and may overlap
    /// what is known. Returns `false`, having changed nothing, if it is old or would leave a gap.
    pub fn extend(&mut self, offset: usize, part: &Log, ticks: u32) -> bool {
        let overlap = self.inputs.size().checked_sub(offset);
        let Some(overlap) = overlap.filter(|&it| it <= part.size() && ticks >= self.ticks) else {
            return false;
        };
        Rc::make_mut(&mut self.inputs).append(&part.since(overlap));
        self.ticks = ticks;
        true
    }

    /// Plays at most `steps` ticks and commands. Returns whether the end has been reached.
    pub fn advance(&mut self, steps: u32) -> Result<bool, RunError> {
        for _ in 0..steps {
            if !self.step(MAX_TICKS)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Drops the last step's events, and plays one tick or command. Returns `false`, having played
    /// nothing, at the end of the run or once everything up to tick `until` has been played.
    pub fn step(&mut self, until: u32) -> Result<bool, RunError> {
        self.session.discard_events();
        let played = self.session.run();
        let time_is_left = played.ticks < self.ticks;
        match self.inputs.entry(played.inputs.size())? {
            Some((wait, command)) if wait == self.session.idle() => {
                if !self.session.command(command) {
                    return Err(RunError::Impossible);
                }
            }
            _ if time_is_left && played.ticks >= until => return Ok(false),
            _ if time_is_left && !self.session.is_over() => self.session.tick(),
            None if !time_is_left && played.inputs == *self.inputs => return Ok(false),
            _ => return Err(RunError::Impossible),
        }
        self.effort += u64::from(self.session.effort());
        Ok(true)
    }

    /// Takes the oldest of the last step's events.
    pub fn next_event(&mut self) -> Option<G::Event> {
        self.session.next_event()
    }

    /// The session, as far as the replay has got.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// The sum of [`Game::effort`] so far.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// How much has been played, in per cent.
    pub fn progress(&self) -> u32 {
        self.session.run().ticks * 100 / self.ticks.max(1)
    }

    /// Plays whatever is left, and hands over the session.
    pub fn finish(mut self) -> Result<Session<G>, RunError> {
        while self.step(MAX_TICKS)? {}
        Ok(self.session)
    }
}
