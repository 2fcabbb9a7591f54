//! How many connections there may be, and how often anyone may ask for each kind of thing.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use shared::message::{Code, Message};

use super::address::Address;
use crate::limits::{Limit, Limits};
use crate::network;
use crate::privacy::Viewer;

type QuotaFor = fn(NonZero<u32>) -> Quota;

/// All of a period's allowance may be spent at once.
const RATES: [(Limit, QuotaFor); 8] = [
    (Limit::RequestsPerMinute, Quota::per_minute),
    (Limit::PasswordsPerMinute, Quota::per_minute),
    (Limit::SignUpsPerHour, Quota::per_hour),
    (Limit::CodesPerHour, Quota::per_hour),
    (Limit::RoundsPerHour, Quota::per_hour),
    (Limit::RoomEntriesPerHour, Quota::per_hour),
    (Limit::MatchesPerHour, Quota::per_hour),
    (Limit::ExportsPerHour, Quota::per_hour),
];

/// Whom a rate limit is counted against.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum RateKey {
    Address(IpAddr),
    /// The browsers at an address, counted separately from its scripts.
    Browsers(IpAddr),
    Account(i64),
    /// The browsers that have been signed in to the account with this username.
    Owner(String),
}

impl From<Address> for RateKey {
    fn from(Address(address): Address) -> Self {
        Self::Address(network::client_network(address))
    }
}

impl RateKey {
    /// An account is counted by itself, so that others at the same address cannot use up its
    /// allowance.
    pub fn of(viewer: Viewer, address: Address) -> Self {
        viewer.id().map_or(address.into(), Self::Account)
    }
}

pub struct Limiters {
    pub connections: ConnectionLimiter,
    pub sockets: ConnectionLimiter,
    rates: HashMap<Limit, DefaultKeyedRateLimiter<RateKey>>,
}

impl Limiters {
    pub fn start(limits: &Limits) -> Arc<Self> {
        let limiter = |(limit, period): (_, QuotaFor)| {
            let count = NonZero::new(limits.get(limit)).unwrap_or(NonZero::<u32>::MIN);
            (limit, RateLimiter::keyed(period(count)))
        };
        let limiter_for = |per_address| {
            ConnectionLimiter::new(limits.get(Limit::Connections), limits.get(per_address))
        };
        let limiters = Arc::new(Self {
            connections: limiter_for(Limit::ConnectionsPerAddress),
            sockets: limiter_for(Limit::SocketsPerAddress),
            rates: RATES.map(limiter).into(),
        });
        tokio::spawn(limiters.clone().prune_idle_keys());
        limiters
    }

    pub fn check_rate(&self, limit: Limit, key: impl Into<RateKey>) -> Result<(), Message> {
        let limiter = &self.rates[&limit];
        limiter.check_key(&key.into()).map_err(|refusal| {
            Code::TooManyRequests.with(refusal.wait_time_from(limiter.clock().now()).as_secs() + 1)
        })
    }

    async fn prune_idle_keys(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_mins(1)).await;
            for limiter in self.rates.values() {
                limiter.retain_recent();
                limiter.shrink_to_fit();
            }
        }
    }
}

/// The total, and the count for each address.
type Counts = (u32, HashMap<Option<IpAddr>, u32>);

/// Limits how many connections are open, in total and from each address.
#[derive(Clone)]
pub struct ConnectionLimiter {
    max_total: u32,
    max_per_address: u32,
    counts: Arc<Mutex<Counts>>,
}

/// One open connection. Dropping it frees the slot.
pub struct Permit(ConnectionLimiter, Option<IpAddr>);

impl ConnectionLimiter {
    fn new(max_total: u32, max_per_address: u32) -> Self {
        Self { max_total, max_per_address, counts: Arc::default() }
    }

    /// `None` if a limit is reached. A connection with no address counts only towards the total.
    pub fn try_acquire(&self, address: Option<IpAddr>) -> Option<Permit> {
        let (address, (total, by_address)) =
            (address.map(network::client_network), &mut *self.lock());
        let is_crowded =
            address.is_some() && by_address.get(&address) >= Some(&self.max_per_address);
        (*total < self.max_total && !is_crowded).then(|| {
            *total += 1;
            *by_address.entry(address).or_default() += 1;
            Permit(self.clone(), address)
        })
    }

    pub fn count(&self) -> u32 {
        self.lock().0
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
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
    fn one_address_cannot_take_every_permit_and_an_ipv6_network_is_one_address() {
        let limiter = ConnectionLimiter::new(3, 2);
        let enter = |address: &str| limiter.try_acquire(address.parse().ok());
        let permits = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "10.0.0.1", "proxy"].map(enter);
        assert_eq!(permits.map(|it| it.is_some()), [true, true, false, true, false]);
        assert_eq!((limiter.count(), limiter.lock().1.len()), (0, 0));
        assert!(["proxy"; 3].map(enter).iter().all(Option::is_some));
    }
}
