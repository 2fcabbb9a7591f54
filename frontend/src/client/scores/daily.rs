//! Beginning a daily challenge.

use std::cell::RefCell;

use shared::api::{DAILY, NewDailyAttempt};

use super::seeds;
use crate::client::{self, Outcome};
use crate::engine::title::Title;
use crate::engine::{driver, json};

thread_local! {
    /// The id of a request that got no answer. It is used again, or a lost reply would cost the attempt.
    static UNANSWERED: RefCell<Option<String>> = RefCell::default();
}

pub async fn begin(title: &Title) -> Outcome<()> {
    let id = UNANSWERED.take().unwrap_or_else(|| seeds::new_id(DAILY));
    let reply = client::write(
        "POST",
        &format!("dailies/{}", title.name),
        &NewDailyAttempt { id: id.clone() },
    )
    .await;
    let run = reply.inspect_err(|it| UNANSWERED.set(it.code().is_empty().then(|| id.clone())))?;
    for (key, value) in [
        ("id", id.into()),
        ("game", title.name.into()),
        ("rules", title.rules.into()),
        ("inputs", "".into()),
        ("ticks", 0.into()),
    ] {
        json::set(&run, key, &value);
    }
    driver::with(|driver| driver.load(run));
    Ok(())
}
