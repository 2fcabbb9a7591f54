//! The referee of Moles, the example of `docs/developers/adding-a-game.md`.

use shared::api::RunOutcome;
use shared::games::moles::{Config, Moles};
use shared::run::Game;

use crate::referee::judge::{Referee, Scored};
use crate::store::RunSummary;

const MODE: &str = "sprint";

pub fn referee() -> Referee {
    let (standard_under, dailies) = (|_rules| vec![Config {}], vec![Config {}]);
    Referee::new::<Moles>(vec![MODE.into()], standard_under, dailies)
}

impl Scored for Moles {
    fn summary(&self) -> RunSummary {
        let (score, ticks, merit) = (self.score(), self.elapsed, Some(self.score().into()));
        RunSummary {
            mode: MODE.into(),
            outcome: RunOutcome::Ended,
            score,
            ticks,
            tally: score,
            merit,
        }
    }
}

#[cfg(test)]
mod tests {
    use shared::run::Session;

    use super::*;

    #[test]
    fn a_game_is_ranked_by_its_hits_on_a_board_that_the_referee_has() {
        let mut session = Session::<Moles>::new("moles".into(), Config {}, 7).unwrap();
        session.command(session.game().hole);
        let summary = session.game().summary();
        assert_eq!((vec![summary.mode], summary.merit), (referee().modes, Some(1)));
    }
}
