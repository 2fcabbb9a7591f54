//! Limits on wrong passwords.
//!
//! A guess is charged before it is checked, so that parallel guesses gain nothing. A right guess is
//! then refunded, which rate-limiting libraries cannot do.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::Secret;
use crate::network;

/// How many allowances one attempt can spend from.
const MOST_FOR_AN_ATTEMPT: usize = 4;

/// Who is guessing whose password.
pub struct PasswordAttempt {
    /// The username's key.
    pub account: String,
    pub address: IpAddr,
    pub browser: Browser,
}

/// Distinguishes a guesser from their classmates, who all share the school's address.
pub enum Browser {
    /// The browser has signed in to this account before.
    Known(String),
    /// The browser has a name in its cookie, but has never signed in to this account.
    New(String),
    /// A script, or a browser that keeps no cookie.
    Unnamed,
}

/// A budget of wrong guesses. There is none for a whole address, since one pupil could then lock
/// out the entire school.
#[derive(serde::Serialize)]
enum Allowance {
    /// One account in one browser. Nobody else can spend it, so nobody can lock an owner out of
    /// their own browser.
    AccountFromBrowser(String, String),
    /// One browser, over all accounts. This stops it from using up the sign-ins that its address is
    /// allowed.
    Browser(String),
    AccountFromScripts(String, IpAddr),
    /// Limits a guesser who keeps clearing their cookies. It refills faster than one browser can
    /// spend it.
    AccountFromNewBrowsers(String, IpAddr),
    /// One account, from anywhere. It refills faster than one address can spend it.
    Account(String),
}

impl Allowance {
    /// How many wrong passwords it allows at once, and in how many milliseconds it allows one more.
    fn limit(&self) -> (i64, i64) {
        match self {
            Self::AccountFromBrowser(..) | Self::AccountFromScripts(..) => (10, 15_000),
            Self::Browser(_) => (100, 1000),
            Self::AccountFromNewBrowsers(..) => (80, 4000),
            Self::Account(_) => (100, 3000),
        }
    }

    /// It is a hash, since people sometimes type their password as their username.
    fn key(&self) -> String {
        let text = serde_json::to_string(self).expect("it is plain data");
        Secret::from(text.as_str()).hash().as_str().into()
    }
}

impl PasswordAttempt {
    fn allowances(&self) -> Vec<Allowance> {
        let account = || self.account.clone();
        let address = network::client_network(self.address);
        match &self.browser {
            Browser::Known(name) => vec![Allowance::AccountFromBrowser(account(), name.clone())],
            Browser::New(name) => vec![
                // The prefix stops a stranger who copies the owner's browser name from spending the
                // owner's allowance.
                Allowance::AccountFromBrowser(account(), format!("new {name}")),
                Allowance::Browser(name.clone()),
                Allowance::AccountFromNewBrowsers(account(), address),
                Allowance::Account(account()),
            ],
            Browser::Unnamed => {
                vec![
                    Allowance::AccountFromScripts(account(), address),
                    Allowance::Account(account()),
                ]
            }
        }
    }
}

/// For each allowance that is partly spent, when it will be full again, in milliseconds since 1970.
pub type RefillTimes = HashMap<String, i64>;

impl PasswordAttempt {
    /// Those of [`RefillTimes`] that it reads or changes.
    pub fn keys(&self) -> Vec<String> {
        self.allowances().iter().map(Allowance::key).collect()
    }

    /// Refuses with how long to wait, if any of its allowances is spent.
    pub fn peek(&self, times: &RefillTimes, now: i64) -> Result<(), Duration> {
        let wait = |allowance: &Allowance| {
            let (burst, each) = allowance.limit();
            u64::try_from(times.get(&allowance.key())? - now - each * (burst - 1)).ok()
        };
        let longest = self.allowances().iter().filter_map(wait).max().filter(|&it| it > 0);
        longest.map_or(Ok(()), |it| Err(Duration::from_millis(it)))
    }

    pub fn pay(&self, times: &mut RefillTimes, now: i64) -> Result<(), Duration> {
        self.peek(times, now)?;
        for allowance in self.allowances() {
            let at = times.entry(allowance.key()).or_default();
            *at = now.max(*at) + allowance.limit().1;
        }
        Ok(())
    }

    pub fn refund(&self, times: &mut RefillTimes) {
        for allowance in self.allowances() {
            times.entry(allowance.key()).and_modify(|at| *at -= allowance.limit().1);
        }
    }
}

/// Every allowance, in memory.
#[derive(Default)]
pub struct Throttle(Mutex<RefillTimes>);

impl Throttle {
    pub fn with_allowances<T>(&self, now: i64, change: impl FnOnce(&mut RefillTimes) -> T) -> T {
        let mut times = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if times.len() + MOST_FOR_AN_ATTEMPT > times.capacity() {
            times.retain(|_, at| *at > now);
            // Doubling the capacity keeps these sweeps rare.
            let in_use = times.len();
            times.reserve(in_use);
        }
        change(&mut times)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct TestThrottle(Throttle);

    impl TestThrottle {
        fn new() -> Self {
            Self(Throttle::default())
        }

        /// The seconds to wait, or 0 if the guess was checked.
        fn guess(&self, second: u64, account: &str, from: &str, is_right: bool) -> u64 {
            let (browser, address) = from.rsplit_once(' ').unwrap_or(("", from));
            let browser = match browser {
                "" => Browser::Unnamed,
                "known" => Browser::Known(String::new()),
                name => Browser::New(name.into()),
            };
            let attempt = PasswordAttempt {
                account: account.into(),
                address: address.parse().unwrap(),
                browser,
            };
            let now = 1_800_000_000_000 + 1000 * second as i64;
            let result = self.0.with_allowances(now, |times| {
                attempt.pay(times, now).map(|()| is_right.then(|| attempt.refund(times)))
            });
            result.map_or_else(|wait| wait.as_secs_f32().ceil() as u64, |_| 0)
        }

        /// How many of these wrong guesses were checked and not throttled.
        fn checked(&self, guesses: impl Iterator<Item = (u64, String, String)>) -> usize {
            guesses.filter(|(at, account, from)| self.guess(*at, account, from, false) == 0).count()
        }
    }

    #[test]
    fn a_guesser_gets_ten_tries_and_then_four_a_minute() {
        let guesses = (0..=600).map(|tenth| (tenth / 10, "mei".into(), "10.0.0.1".into()));
        assert_eq!(TestThrottle::new().checked(guesses), 14);
    }

    #[test]
    fn right_passwords_cost_nothing_and_forty_pupils_can_each_mistype_nine_times() {
        let throttle = TestThrottle::new();
        for pupil in (0..40).map(|number| format!("pupil{number}")) {
            for is_right in [[false; 9], [true; 9], [true; 9]].concat() {
                assert_eq!(throttle.guess(0, &pupil, "10.0.0.1", is_right), 0);
            }
        }
    }

    #[test]
    fn an_hour_of_guessing_holds_up_no_classmate_at_the_same_address() {
        let throttle = TestThrottle::new();
        let guessers = ["10.0.0.1", "phone 10.0.0.1", "tablet 10.0.0.1"];
        let guesses =
            (0..=3600).flat_map(|second| guessers.map(|it| (second, "mei".into(), it.into())));
        throttle.checked(guesses);
        assert_eq!(guessers.map(|it| throttle.guess(3600, "mei", it, true)), [15; 3]);
        for owner in ["known 10.0.0.1", "hers 10.0.0.1", "10.0.0.2"] {
            assert_eq!(throttle.guess(3600, "mei", owner, true), 0);
        }
        assert_eq!(throttle.guess(3600, "jun", "10.0.0.1", true), 0);
        assert_eq!(throttle.guess(3615, "mei", "10.0.0.1", true), 0);
    }

    #[test]
    fn a_guesser_with_a_new_cookie_each_time_is_limited_and_holds_up_no_other_address() {
        let throttle = TestThrottle::new();
        let guesses =
            (0..=600).map(|tenth| (tenth / 10, "mei".into(), format!("{tenth} 10.0.0.1")));
        assert_eq!(throttle.checked(guesses), 95);
        for owner in ["known 10.0.0.1", "hers 10.0.0.2"] {
            assert_eq!(throttle.guess(60, "mei", owner, true), 0);
        }
    }

    #[test]
    fn spreading_guesses_over_addresses_is_limited_too() {
        let checked = |guess: fn(u32) -> (String, String)| {
            TestThrottle::new()
                .checked((0..1000).map(guess).map(|(account, from)| (0, account, from)))
        };
        assert_eq!(checked(|it| ("mei".into(), format!("fd00:{it}::1"))), 100);
        assert_eq!(checked(|it| ("mei".into(), format!("fd00::{it}"))), 10);
    }

    #[test]
    fn allowances_that_have_refilled_are_forgotten() {
        let throttle = TestThrottle::new();
        throttle.checked((0..10_000).map(|it| (it, format!("pupil{it}"), "10.0.0.1".into())));
        assert!(throttle.0.0.lock().unwrap().len() < 200);
    }
}
