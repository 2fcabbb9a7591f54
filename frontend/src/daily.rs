//! Beginning a daily challenge, or going on with one.

use api::scores::seeds;
use api::{Api, ApiResult};
use engine::driver::{DriverHandle, Phase};
use engine::game_info::GameInfo;
use engine::request::Request;
use engine::saves;
use platform::storage::Slot;
use platform::{json, random};
use shared::api::{DAILY, Dailies, NewDailyAttempt, owner_of};

/// A saved challenge that is worth going on with.
#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    /// The attempt that counts.
    Todays,
    /// It was begun just before midnight, and still counts.
    Yesterdays,
    /// Today's practice, or a garden that has been won.
    Uncounted,
}

pub fn saved(info: &GameInfo, dailies: &Dailies) -> Option<Saved> {
    let id = saves::saved_id(info, DAILY)?;
    let is_players = owner_of(&id).is_some() == seeds::owner().is_some();
    match (id.contains(&dailies.day), dailies.unfinished.contains(&id)) {
        (true, true) => Some(Saved::Todays),
        (false, true) => Some(Saved::Yesterdays),
        (is_todays, false) => (is_todays && is_players).then_some(Saved::Uncounted),
    }
}

/// The same request is sent until its game has begun, or a lost reply would cost the attempt.
pub async fn begin(api: &Api, driver: &DriverHandle) -> ApiResult<()> {
    let info = driver.info;
    let pending = Slot::new(&format!("{}.attempt", info.name), 1);
    let attempt = pending
        .read()
        .and_then(json::to_rust)
        .unwrap_or_else(|| NewDailyAttempt { nonce: random::hex(1) });
    pending.write(&json::from_rust(&attempt));
    let run = api.write("POST", &format!("dailies/{}", info.name), &attempt).await?;
    for (key, value) in [
        ("game", info.name.into()),
        ("rules", info.rules.into()),
        ("inputs", "".into()),
        ("ticks", 0.into()),
    ] {
        json::set(&run, key, &value);
    }
    if driver.phase() == Phase::Menu {
        pending.remove();
        driver.send(Request::Load(run));
    }
    Ok(())
}
