//! Binding a port, and raising the limit on open files to allow enough connections.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZero;

use anyhow::{Result, bail};
use tokio::net::{TcpListener, TcpSocket};

use crate::limits::{Change, Limit, Limits};

/// File descriptors that are kept for the database, backups and the like.
const SPARE_FILES: u64 = 100;
/// Connections waiting to be accepted: a whole school may scan one code at once.
const BACKLOG: u32 = 4096;

/// If the port is taken, tries as many as `others` after it.
pub fn bind(address: SocketAddr, others: u16) -> Result<TcpListener> {
    for port in address.port()..=address.port().saturating_add(others) {
        match listen((address.ip(), port).into()) {
            Ok(listener) => return Ok(listener),
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            // Windows keeps some ports for itself.
            Err(error) if error.kind() == ErrorKind::PermissionDenied && others > 0 => {}
            Err(error) => {
                bail!("cannot listen on {address}: {error}; choose another address with --listen")
            }
        }
    }
    bail!(
        "port {} is already in use; stop the program that has it, or choose another with --listen",
        address.port()
    )
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers bind the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Raises this process's limit on open files. Where the system allows too few, takes fewer connections.
pub fn raise_open_file_limit(limits: Limits) -> Limits {
    let wanted = u64::from(limits.get(Limit::Connections)) + SPARE_FILES;
    let Ok(files) = rlimit::increase_nofile_limit(wanted) else { return limits };
    match NonZero::new(files.saturating_sub(SPARE_FILES) as u32).filter(|_| files < wanted) {
        Some(connections) => {
            tracing::warn!(
                connections,
                "the system's limit on open files allows only so many connections"
            );
            limits.with(Change(Limit::Connections, connections))
        }
        None => limits,
    }
}

pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    if let Ok(port) = text.trim_start_matches(':').parse::<u16>() {
        return Ok((Ipv4Addr::UNSPECIFIED, port).into());
    }
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("expected a port, or an address with a port, such as 127.0.0.1:8080")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_be_typed_in_the_usual_ways() {
        for (typed, meant) in [
            ("9000", "0.0.0.0:9000"),
            (":9000", "0.0.0.0:9000"),
            ("localhost:9000", "127.0.0.1:9000"),
            ("[::1]:9000", "[::1]:9000"),
        ] {
            assert_eq!(parse_address(typed).unwrap().to_string(), meant);
        }
        assert!(["127.0.0.1", "70000", ""].iter().all(|typed| parse_address(typed).is_err()));
    }
}
