//! The last battle's result, which this tab keeps so that a reload still offers the rematch.

use platform::tab;
use shared::api::BattleReport;

const REPORT: &str = "battle";
const PLAYER: &str = "battle.player";
const WISH: &str = "rematch";

pub fn write(player: &str, report: &BattleReport) {
    tab::write(PLAYER, &player);
    tab::write(REPORT, report);
}

pub fn read(player: &str) -> Option<BattleReport> {
    tab::read(REPORT).filter(|_| tab::read::<String>(PLAYER).is_some_and(|it| it == player))
}

/// Notes whether the player is waiting for a rematch.
pub fn set_wants_rematch(wants: bool) {
    tab::write(WISH, &wants);
}

pub fn wants_rematch() -> bool {
    tab::read(WISH).unwrap_or(false)
}

pub fn forget() {
    [REPORT, PLAYER, WISH].into_iter().for_each(tab::remove);
}
