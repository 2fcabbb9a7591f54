//! How many connections there may be, and how often anyone may ask for each kind of thing.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use shared::message::{Code, Message};

use super::caller::{Address, Caller};
use crate::limits::{Limit, Limits};
use crate::network;

type Period = fn(NonZero<u32>) -> Quota;

/// All of a period's allowance may be spent at once.
const RATES: [(Limit, Period); 6] = [
    (Limit::RequestsPerMinute, Quota::per_minute),
    (Limit::PasswordsPerMinute, Quota::per_minute),
    (Limit::SignUpsPerHour, Quota::per_hour),
    (Limit::RoundsPerHour, Quota::per_hour),
    (Limit::RoomEntriesPerHour, Quota::per_hour),
    (Limit::ExportsPerHour, Quota::per_hour),
];

/// Whose allowance something comes out of.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Spender {
    Address(IpAddr),
    Account(i64),
    /// The browsers that have been signed in to the account with this username.
    Owner(String),
}

impl From<Address> for Spender {
    fn from(Address(address): Address) -> Self {
        Self::Address(network::household(address))
    }
}

impl Spender {
    /// An account has its own, which nobody else at its school can use up.
    pub fn of(caller: Option<Caller>, address: Address) -> Self {
        caller.map_or(address.into(), |it| Self::Account(it.actor.id))
    }
}

pub struct Admission {
    pub connections: Door,
    pub sockets: Door,
    rates: HashMap<Limit, DefaultKeyedRateLimiter<Spender>>,
}

impl Admission {
    pub fn start(limits: &Limits) -> Arc<Self> {
        let limiter = |(limit, period): (_, Period)| {
            let count = NonZero::new(limits.get(limit)).unwrap_or(NonZero::<u32>::MIN);
            (limit, RateLimiter::keyed(period(count)))
        };
        let door = |each| Door::new(limits.get(Limit::Connections), limits.get(each));
        let admission = Arc::new(Self {
            connections: door(Limit::ConnectionsPerAddress),
            sockets: door(Limit::SocketsPerAddress),
            rates: RATES.map(limiter).into(),
        });
        tokio::spawn(admission.clone().forget_the_quiet());
        admission
    }

    pub fn spend(&self, limit: Limit, spender: impl Into<Spender>) -> Result<(), Message> {
        let limiter = &self.rates[&limit];
        limiter.check_key(&spender.into()).map_err(|refusal| {
            Code::TooManyRequests.with(refusal.wait_time_from(limiter.clock().now()).as_secs() + 1)
        })
    }

    async fn forget_the_quiet(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_mins(1)).await;
            for limiter in self.rates.values() {
                limiter.retain_recent();
                limiter.shrink_to_fit();
            }
        }
    }
}

/// In all, and by address.
type Counts = (u32, HashMap<Option<IpAddr>, u32>);

/// Counts what is open.
#[derive(Clone)]
pub struct Door {
    in_all: u32,
    each: u32,
    inside: Arc<Mutex<Counts>>,
}

/// One that has been let in, until it is dropped.
pub struct Pass(Door, Option<IpAddr>);

impl Door {
    fn new(in_all: u32, each: u32) -> Self {
        Self { in_all, each, inside: Arc::default() }
    }

    /// With no address, it counts only towards the total.
    pub fn enter(&self, address: Option<IpAddr>) -> Option<Pass> {
        let (address, (total, by_address)) = (address.map(network::household), &mut *self.lock());
        let is_crowded = address.is_some() && by_address.get(&address) >= Some(&self.each);
        (*total < self.in_all && !is_crowded).then(|| {
            *total += 1;
            *by_address.entry(address).or_default() += 1;
            Pass(self.clone(), address)
        })
    }

    pub fn count(&self) -> u32 {
        self.lock().0
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.inside.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let (total, by_address) = &mut *self.0.lock();
        *total -= 1;
        if let Some(others @ 1..) = by_address.remove(&self.1).map(|it| it - 1) {
            by_address.insert(self.1, others);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_fill_the_door_and_an_ipv6_network_is_one_address() {
        let door = Door::new(3, 2);
        let enter = |address: &str| door.enter(address.parse().ok());
        let passes = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "10.0.0.1", "proxy"].map(enter);
        assert_eq!(passes.map(|it| it.is_some()), [true, true, false, true, false]);
        assert_eq!((door.count(), door.lock().1.len()), (0, 0));
        assert!(["proxy"; 3].map(enter).iter().all(Option::is_some));
    }
}
