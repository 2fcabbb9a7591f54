//! The last battle's result, which this tab keeps so that a reload still offers the rematch.

use gloo::utils::window;
use js_sys::JSON;
use platform::json;
use shared::api::BattleReport;
use web_sys::Storage;

const KEY: &str = "recess.battle";
const WISH_KEY: &str = "recess.rematch";

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn write(player: &str, report: &BattleReport) {
    let kept = json::object(&[("player", player.into()), ("report", json::from_rust(report))]);
    storage().map(|it| it.set_item(KEY, &json::text(&kept)));
}

pub fn read(player: &str) -> Option<BattleReport> {
    let kept = JSON::parse(&storage()?.get_item(KEY).ok()??).ok()?;
    json::to_rust(json::get(&kept, "report")).filter(|_| json::get(&kept, "player") == player)
}

/// Notes whether the player is waiting for a rematch.
pub fn set_wants_rematch(wants: bool) {
    storage().map(|it| if wants { it.set_item(WISH_KEY, "1") } else { it.remove_item(WISH_KEY) });
}

pub fn wants_rematch() -> bool {
    storage().and_then(|it| it.get_item(WISH_KEY).ok()?).is_some()
}

pub fn forget() {
    set_wants_rematch(false);
    storage().map(|it| it.remove_item(KEY));
}
