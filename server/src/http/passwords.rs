//! Hashing and checking passwords, off the async threads and within the limits on guessing.

use std::time::Duration;

use shared::accounts::Password;
use shared::message::{Code, Message};

use super::address::Address;
use super::app::App;
use super::limiters::RateKey;
use crate::auth::{Browser, PasswordAttempt, PasswordHash};
use crate::limits::Limit;
use crate::{clock, network};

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
    ) -> Result<bool, Message> {
        let too_many = |wait: Duration| Code::TooManyAttempts.with(wait.as_millis().div_ceil(1000));
        // A throttled guess must not use up the rate limit that the whole address shares.
        self.throttle.peek(&attempt, clock::now()).map_err(too_many)?;
        let key = match attempt.browser {
            Browser::Known(_) => RateKey::Owner(attempt.account.clone()),
            Browser::New(_) => RateKey::Browsers(network::client_network(attempt.address)),
            Browser::Unnamed => Address(attempt.address).into(),
        };
        self.limiters.check_rate(Limit::PasswordsPerMinute, key)?;
        let (throttle, guess) = (self.throttle.clone(), Password::guess(guess));
        let is_right = move || match hash {
            Some(hash) => hash.matches(&guess),
            None => {
                // Hash anyway: a quicker reply would reveal that the username does not exist.
                std::hint::black_box(PasswordHash::of(&guess));
                false
            }
        };
        let checked = self.hashers.run(move || throttle.check(&attempt, clock::now(), is_right));
        checked.await.map_err(too_many)
    }
}
