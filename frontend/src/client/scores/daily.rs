//! Beginning a daily challenge.

use std::cell::Cell;

use shared::api::NewDailyAttempt;

use crate::client::{self, Outcome};
use crate::engine::driver::{self, Phase};
use crate::engine::json;
use crate::engine::random;
use crate::engine::storage::Slot;
use crate::engine::title::Title;

thread_local! {
    static IS_ASKING: Cell<bool> = const { Cell::new(false) };
}

/// A request is made again as it was until its game has begun, or a lost reply would cost the attempt.
pub async fn begin(title: &Title) -> Outcome<()> {
    if IS_ASKING.replace(true) {
        return Ok(());
    }
    let pending = Slot::new(&format!("{}.attempt", title.name), 1);
    let attempt = pending
        .read()
        .and_then(json::to_rust)
        .unwrap_or_else(|| NewDailyAttempt { nonce: random::hex(1) });
    pending.write(&json::from_rust(&attempt));
    let reply = client::write("POST", &format!("dailies/{}", title.name), &attempt).await;
    IS_ASKING.set(false);
    let run = reply?;
    for (key, value) in [
        ("game", title.name.into()),
        ("rules", title.rules.into()),
        ("inputs", "".into()),
        ("ticks", 0.into()),
    ] {
        json::set(&run, key, &value);
    }
    driver::with(|driver| {
        if driver.phase() == Phase::Menu {
            pending.remove();
            driver.load(run);
        }
    });
    Ok(())
}
