//! Limits on wrong passwords.
//!
//! A guess is paid for before it is checked and refunded if it was right, so that guesses sent all
//! at once gain nothing and right ones cost nothing. Rate-limiting libraries offer no refund.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::network;

/// Who is guessing whose password.
pub struct Attempt {
    /// The username's key.
    pub account: String,
    pub address: IpAddr,
    /// Names a browser that has been signed in to this account, which a guesser's has not.
    pub known_as: Option<String>,
}

/// None is for an address as a whole, which one pupil could spend for the entire school.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Allowance {
    /// Nobody else can spend this one, so nobody can keep an owner out of their own browser.
    KnownBrowser(String, String),
    AccountFromAddress(String, IpAddr),
    /// It refills faster than one address can spend it.
    Account(String),
}

impl Allowance {
    /// How many wrong passwords it allows at once, and how soon it allows one more.
    fn limit(&self) -> (u32, Duration) {
        match self {
            Self::KnownBrowser(..) | Self::AccountFromAddress(..) => (10, Duration::from_secs(15)),
            Self::Account(_) => (100, Duration::from_secs(3)),
        }
    }
}

impl Attempt {
    fn allowances(&self) -> Vec<Allowance> {
        let account = || self.account.clone();
        let address = network::household(self.address);
        match self.known_as.clone() {
            Some(browser) => vec![Allowance::KnownBrowser(account(), browser)],
            None => vec![
                Allowance::AccountFromAddress(account(), address),
                Allowance::Account(account()),
            ],
        }
    }
}

/// For each allowance that is partly spent, when it will be whole again.
#[derive(Default)]
pub struct Throttle(Mutex<HashMap<Allowance, Instant>>);

impl Throttle {
    /// Runs `is_right` if the attempt is allowed, or else says how long to wait.
    pub fn check(
        &self,
        attempt: &Attempt,
        now: Instant,
        is_right: impl FnOnce() -> bool,
    ) -> Result<bool, Duration> {
        let allowances = attempt.allowances();
        self.pay(&allowances, now)?;
        let is_right = is_right();
        if is_right {
            self.refund(&allowances);
        }
        Ok(is_right)
    }

    fn pay(&self, allowances: &[Allowance], now: Instant) -> Result<(), Duration> {
        let mut whole_at = self.0.lock().unwrap();
        if whole_at.len() + allowances.len() > whole_at.capacity() {
            whole_at.retain(|_, at| *at > now);
            // Room for as many again keeps sweeps rare.
            let live = whole_at.len();
            whole_at.reserve(live);
        }
        let wait = |allowance: &Allowance| {
            let (burst, each) = allowance.limit();
            whole_at.get(allowance)?.checked_duration_since(now + each * (burst - 1))
        };
        if let Some(wait) = allowances.iter().filter_map(wait).max().filter(|it| !it.is_zero()) {
            return Err(wait);
        }
        for allowance in allowances {
            let at = whole_at.entry(allowance.clone()).or_insert(now);
            *at = now.max(*at) + allowance.limit().1;
        }
        Ok(())
    }

    fn refund(&self, allowances: &[Allowance]) {
        let mut whole_at = self.0.lock().unwrap();
        for allowance in allowances {
            whole_at.entry(allowance.clone()).and_modify(|at| *at -= allowance.limit().1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct School(Throttle, Instant);

    impl School {
        fn new() -> Self {
            Self(Throttle::default(), Instant::now())
        }

        /// The seconds to wait, which are 0 if the guess was heard.
        fn guess(&self, second: u64, account: &str, from: &str, is_right: bool) -> u64 {
            let address = from.trim_start_matches("known ").parse().unwrap();
            let attempt = Attempt {
                account: account.into(),
                address,
                known_as: from.starts_with("known").then(String::new),
            };
            let outcome = self.0.check(&attempt, self.1 + Duration::from_secs(second), || is_right);
            outcome.map_or_else(|wait| wait.as_secs_f32().ceil() as u64, |_| 0)
        }

        /// How many of these wrong guesses were heard.
        fn heard(&self, guesses: impl Iterator<Item = (u64, String, String)>) -> usize {
            guesses.filter(|(at, account, from)| self.guess(*at, account, from, false) == 0).count()
        }
    }

    #[test]
    fn a_guesser_gets_ten_tries_and_then_four_a_minute() {
        let guesses = (0..=600).map(|tenth| (tenth / 10, "mei".into(), "10.0.0.1".into()));
        assert_eq!(School::new().heard(guesses), 14);
    }

    #[test]
    fn right_passwords_cost_nothing_and_forty_pupils_can_each_mistype_nine_times() {
        let school = School::new();
        for pupil in (0..40).map(|number| format!("pupil{number}")) {
            for is_right in [[false; 9], [true; 9], [true; 9]].concat() {
                assert_eq!(school.guess(0, &pupil, "10.0.0.1", is_right), 0);
            }
        }
    }

    #[test]
    fn guessing_holds_up_only_a_new_browser_at_the_guessers_address_until_it_stops() {
        let school = School::new();
        school.heard((0..=3600).map(|second| (second, "mei".into(), "10.0.0.1".into())));
        assert_eq!(school.guess(3600, "mei", "10.0.0.1", true), 15);
        assert_eq!(school.guess(3600, "mei", "known 10.0.0.1", true), 0);
        assert_eq!(school.guess(3600, "mei", "10.0.0.2", true), 0);
        assert_eq!(school.guess(3600, "jun", "10.0.0.1", true), 0);
        assert_eq!(school.guess(3615, "mei", "10.0.0.1", true), 0);
    }

    #[test]
    fn spreading_guesses_over_addresses_is_limited_too() {
        let heard = |guess: fn(u32) -> (String, String)| {
            School::new().heard((0..1000).map(guess).map(|(account, from)| (0, account, from)))
        };
        assert_eq!(heard(|it| ("mei".into(), format!("fd00:{it}::1"))), 100);
        assert_eq!(heard(|it| ("mei".into(), format!("fd00::{it}"))), 10);
    }

    #[test]
    fn allowances_that_are_whole_again_are_forgotten() {
        let school = School::new();
        school.heard((0..10_000).map(|it| (it, format!("pupil{it}"), "10.0.0.1".into())));
        assert!(school.0.0.lock().unwrap().len() < 200);
    }
}
