//! The proxies that are trusted to report a client's address.

use std::net::{IpAddr, SocketAddr};
use std::sync::Once;

use axum::http::HeaderMap;
use ipnet::IpNet;

const FORWARDED_FOR: &str = "x-forwarded-for";

pub struct Proxies(pub Vec<IpNet>);

impl Proxies {
    pub fn parse(text: &str) -> Result<IpNet, &'static str> {
        let network =
            text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(Into::into));
        network.map_err(|_| "expected an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
    }

    pub fn has(&self, address: IpAddr) -> bool {
        self.0.iter().any(|it| it.contains(&address))
    }

    /// Each proxy appends the address that it received from. So the list is read backwards, up to
    /// the first address that is not a trusted proxy.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        if headers.contains_key(FORWARDED_FOR) && !self.has(peer) {
            static ADVICE: Once = Once::new();
            ADVICE.call_once(|| {
                tracing::warn!(%peer, "X-Forwarded-For was ignored; if this is your proxy, list it with --trusted-proxy")
            });
        }
        let lines = headers.get_all(FORWARDED_FOR).iter().map(|it| it.as_bytes());
        let mut hops = lines.flat_map(|line| line.split(|&it| it == b',')).rev().map_while(|hop| {
            let hop = str::from_utf8(hop).ok()?.trim();
            hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip())).ok()
        });
        let mut client = peer;
        while let Some(earlier) = self.has(client).then(|| hops.next()).flatten() {
            client = IpAddr::to_canonical(&earlier);
        }
        client
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_is_believed_only_as_far_as_listed_proxies_vouch_for_it() {
        let proxies =
            Proxies(["127.0.0.1", " 10.0.0.0/8"].map(|it| Proxies::parse(it).unwrap()).into());
        for (peer, lines, client) in [
            ("192.0.2.1", &["198.51.100.1"][..], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("127.0.0.1", &["198.51.100.9, 198.51.100.1"], "198.51.100.1"),
            ("127.0.0.1", &["198.51.100.9", "198.51.100.1:4000, 10.1.1.1"], "198.51.100.1"),
            ("127.0.0.1", &["198.51.100.9, unknown"], "127.0.0.1"),
            ("127.0.0.1", &["课, ::ffff:198.51.100.1"], "198.51.100.1"),
        ] {
            let line =
                |it: &&str| (FORWARDED_FOR.parse().unwrap(), it.as_bytes().try_into().unwrap());
            let headers = lines.iter().map(line).collect();
            assert_eq!(proxies.client(peer.parse().unwrap(), &headers).to_string(), client);
        }
    }
}
