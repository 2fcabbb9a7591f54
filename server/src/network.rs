//! Where other devices can reach this machine.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use route_manager::{Route, RouteManager};
use url::{Host, Url};

/// One address of a network adapter.
pub struct Interface {
    pub name: String,
    pub ip: IpAddr,
    index: Option<u32>,
}

/// The interfaces that are up: `chosen` first, and then those that phones are most likely to reach.
pub fn interfaces(chosen: Option<&str>) -> Vec<Interface> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|it| it.is_oper_up());
    let all = all.map(|it| Interface { ip: it.ip(), index: it.index, name: it.name });
    let routes = RouteManager::new().and_then(|mut table| table.list()).unwrap_or_default();
    ordered(all.collect(), chosen, &default_interfaces(routes))
}

/// The index of each interface that has a default route, the system's favourite first.
fn default_interfaces(mut routes: Vec<Route>) -> Vec<u32> {
    routes.retain(|it| it.prefix() == 0 && it.destination().is_ipv4());
    // A VPN's route has no gateway. Other systems list their routes in order.
    #[cfg(any(target_os = "linux", target_os = "windows"))]
    routes.sort_by_key(Route::metric);
    routes.sort_by_key(|it| it.gateway().is_none_or(|ip| ip.is_unspecified()));
    routes.iter().filter_map(Route::if_index).collect()
}

fn ordered(
    mut interfaces: Vec<Interface>,
    chosen: Option<&str>,
    defaults: &[u32],
) -> Vec<Interface> {
    interfaces.sort_by_key(|it| {
        let route = defaults.iter().position(|&index| Some(index) == it.index);
        // Among interfaces with no default route, 172.x is usually a container or a virtual
        // machine.
        let is_virtual = matches!(it.ip, IpAddr::V4(ip) if ip.octets()[0] == 172);
        (Some(it.name.as_str()) != chosen, it.ip.is_ipv6(), route.unwrap_or(usize::MAX), is_virtual)
    });
    interfaces
}

/// The address that limits are counted by. For IPv6 it is the /64, since one client has all of
/// that.
pub fn client_network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Whether a URL's host is one that the internet can lead to. A firewall may still be in the way.
pub fn is_on_internet(url: &str) -> bool {
    const LOCAL_ENDINGS: [&str; 8] =
        ["local", "localhost", "localdomain", "lan", "home", "internal", "intranet", "arpa"];
    match Url::parse(url).ok().as_ref().and_then(Url::host) {
        Some(Host::Domain(name)) => name
            .trim_end_matches('.')
            .rsplit_once('.')
            .is_some_and(|it| !LOCAL_ENDINGS.contains(&it.1)),
        Some(Host::Ipv4(ip)) => {
            let is_carriers = matches!(ip.octets(), [100, 64..128, ..]);
            !(ip.is_private()
                || ip.is_loopback()
                || ip.is_link_local()
                || ip.is_unspecified()
                || is_carriers)
        }
        Some(Host::Ipv6(ip)) => matches!(ip.segments()[0], 0x2000..0x4000),
        None => false,
    }
}

pub fn url(ip: IpAddr, port: u16) -> String {
    format!("http://{}/", SocketAddr::new(ip, port))
}

/// The URLs at which other devices reach a server bound to `bound`, in the order of `interfaces`.
pub fn urls(bound: SocketAddr, mut interfaces: Vec<IpAddr>) -> Vec<String> {
    interfaces.retain(|ip| bound.is_ipv6() || ip.is_ipv4());
    let mut found = if bound.ip().is_unspecified() { interfaces } else { vec![bound.ip()] };
    found.retain(|ip| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local(),
    });
    found.into_iter().map(|ip| url(ip, bound.port())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A laptop whose Wi-Fi is on 10.x, beside VirtualBox, Docker and a VPN.
    fn laptop(chosen: Option<&str>, routes: Vec<Route>) -> Vec<String> {
        let all = [
            ("docker", "172.17.0.1"),
            ("vbox", "192.168.56.1"),
            ("vpn", "10.8.0.2"),
            ("wifi", "10.1.2.3"),
        ];
        let interface = |(index, (name, ip)): (u32, (&str, &str))| Interface {
            name: name.into(),
            ip: ip.parse().unwrap(),
            index: Some(index),
        };
        let all = (0..).zip(all).map(interface).collect();
        ordered(all, chosen, &default_interfaces(routes)).into_iter().map(|it| it.name).collect()
    }

    #[test]
    fn only_a_public_name_or_address_is_on_the_internet() {
        let is_public = |host: &&str| is_on_internet(&format!("http://{host}:8080/"));
        assert!(["school.example", "203.0.113.9", "[2001:db8::1]"].iter().all(is_public));
        let local = [
            "localhost",
            "room12",
            "Room12.local.",
            "192.168.1.7",
            "10.0.0.5",
            "100.64.0.1",
            "127.0.0.1",
            "[fd00::7]",
            "",
        ];
        assert!(!local.iter().any(is_public));
    }

    #[test]
    fn the_default_routes_interface_comes_first_unless_the_admin_chose_another() {
        let route =
            |to: &str, prefix, index| Route::new(to.parse().unwrap(), prefix).with_if_index(index);
        let routes = || {
            let wifi = route("0.0.0.0", 0, 3).with_gateway("10.1.0.1".parse().unwrap());
            vec![route("192.168.56.0", 24, 1), route("0.0.0.0", 0, 2), wifi]
        };
        assert_eq!(laptop(None, routes()), ["wifi", "vpn", "vbox", "docker"]);
        assert_eq!(laptop(Some("vbox"), routes()), ["vbox", "wifi", "vpn", "docker"]);
        assert_eq!(laptop(Some("unplugged"), routes())[0], "wifi");
        assert_eq!(laptop(None, Vec::new())[3], "docker");
    }
}
