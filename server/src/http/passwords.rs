//! Hashing and checking passwords, off the async threads and within the limits on guessing.

use std::time::Duration;

use shared::accounts::Password;
use shared::message::Code;

use super::address::Address;
use super::app::App;
use super::limiters::RateKey;
use super::problem::Reply;
use crate::auth::{Browser, PasswordAttempt, PasswordHash, RefillTimes};
use crate::clock::now_ms;
use crate::limits::Limit;
use crate::network;

impl App {
    pub(super) async fn hash(&self, password: Password) -> PasswordHash {
        self.hashers.run(move || PasswordHash::of(&password)).await
    }

    /// Whether `guess` is the password, if the attempt is allowed at all.
    pub(super) async fn verify(
        &self,
        attempt: PasswordAttempt,
        hash: Option<PasswordHash>,
        guess: &str,
    ) -> Reply<bool> {
        let too_many = |wait: Duration| Code::TooManyAttempts.with(wait.as_millis().div_ceil(1000));
        // A throttled guess must not use up the rate limit that the whole address shares.
        self.with_allowances(&attempt, |it| attempt.peek(it, now_ms())).await?.map_err(too_many)?;
        let key = match attempt.browser {
            Browser::Known(_) => RateKey::Owner(attempt.account.clone()),
            Browser::New(_) => RateKey::Browsers(network::client_network(attempt.address)),
            Browser::Unnamed => Address(attempt.address).into(),
        };
        self.limiters.check_rate(Limit::PasswordsPerMinute, key)?;
        let guess = Password::guess(guess);
        let is_right = move || match hash {
            Some(hash) => hash.matches(&guess),
            None => {
                // Hash anyway: a quicker reply would reveal that the username does not exist.
                std::hint::black_box(PasswordHash::of(&guess));
                false
            }
        };
        // It pays only once its turn has come, so that right guesses that are waiting use up nothing.
        let worker = self.hashers.acquire().await;
        self.with_allowances(&attempt, |it| attempt.pay(it, now_ms())).await?.map_err(too_many)?;
        let is_right = worker.run(is_right).await;
        drop(worker);
        if is_right {
            self.with_allowances(&attempt, |it| attempt.refund(it)).await?;
        }
        Ok(is_right)
    }

    async fn with_allowances<T>(
        &self,
        attempt: &PasswordAttempt,
        change: impl FnOnce(&mut RefillTimes) -> T,
    ) -> Reply<T> {
        Ok(match self.cluster.membership() {
            Some(it) => it.directory.with_allowances(&attempt.keys(), change).await?,
            None => self.throttle.with_allowances(now_ms(), change),
        })
    }
}
