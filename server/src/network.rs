//! Where other devices can reach this machine.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

/// The addresses of the interfaces that are up.
pub fn interfaces() -> Vec<IpAddr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default();
    all.iter().filter(|it| it.is_oper_up()).map(if_addrs::Interface::ip).collect()
}

/// What counts as one address: a home or a school has a whole IPv6 /64 to choose from.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub fn url(ip: IpAddr, port: u16) -> String {
    format!("http://{}/", SocketAddr::new(ip, port))
}

/// The URLs at which other devices reach a server bound to `bound`, the likeliest first.
pub fn urls(bound: SocketAddr, mut interfaces: Vec<IpAddr>) -> Vec<String> {
    interfaces.retain(|ip| bound.is_ipv6() || ip.is_ipv4());
    let mut found = if bound.ip().is_unspecified() { interfaces } else { vec![bound.ip()] };
    found.retain(|ip| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local(),
    });
    // Homes and schools use 192.168 and 10; 172 is mostly containers and virtual machines.
    found.sort_by_key(|ip| match ip {
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(ip) if ip.octets()[0] == 10 => 1,
        IpAddr::V4(_) => 2,
        IpAddr::V6(_) => 3,
    });
    found.into_iter().map(|ip| url(ip, bound.port())).collect()
}
