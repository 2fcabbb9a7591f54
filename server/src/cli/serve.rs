use std::io::{ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Result, anyhow};
use axum::serve::ListenerExt;
use clap::Args;
use jiff::tz::TimeZone;
use tokio::net::TcpListener;

use super::{DataFolder, banner};
use crate::auth::Secret;
use crate::live::Live;
use crate::{http, network};

/// The options of `recess serve`.
#[derive(Args)]
pub struct Options {
    /// Address and port to listen on, or just a port for every interface
    #[arg(long, env = "RECESS_LISTEN", value_name = "ADDR")]
    #[arg(default_value = "0.0.0.0:8080", value_parser = parse_address)]
    listen: SocketAddr,
    /// Where the day turns for daily challenges and leaderboards, such as Asia/Shanghai [default: this computer's]
    #[arg(long, env = "RECESS_TIME_ZONE", value_name = "ZONE", value_parser = parse_zone)]
    time_zone: Option<TimeZone>,
    #[command(flatten)]
    data: DataFolder,
}

/// Serves until Ctrl+C.
pub async fn run(options: Options) -> Result<()> {
    let site = http::site()?;
    let listener = bind(options.listen).await?;
    let store = options.data.open().await?;

    let bound = listener.local_addr()?;
    let setup = (!store.has_admin().await?).then(Secret::generate);
    let text = banner::text(bound, network::interfaces(), &options.data.path()?, setup.as_ref());
    // A service manager may have closed standard output, which is no reason to stop.
    let _ = writeln!(anstream::stdout(), "{text}");

    let zone = options.time_zone.unwrap_or_else(TimeZone::system);
    let live = Live::start(store.clone());
    let app =
        http::App::new(store.clone(), live.clone(), bound, setup.map(|code| code.hash()), zone);
    let service = http::router(app, site).into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::select! {
        served = axum::serve(listener, service) => served?,
        stopped = tokio::signal::ctrl_c() => stopped?,
    }
    live.stop().await;
    store.close().await;
    Ok(())
}

async fn bind(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {} is already in use; stop the program that has it, or choose another with --listen",
            address.port()
        ),
        _ => anyhow!("cannot listen on {address}: {error}; choose another address with --listen"),
    })
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    if let Ok(port) = text.trim_start_matches(':').parse::<u16>() {
        return Ok((Ipv4Addr::UNSPECIFIED, port).into());
    }
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("expected a port, or an address with a port, such as 127.0.0.1:8080")
}

fn parse_zone(name: &str) -> Result<TimeZone, &'static str> {
    TimeZone::get(name)
        .map_err(|_| "expected the name of a time zone, such as Asia/Shanghai or UTC")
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
