//! `recess serve`, from start to stop.

use std::io::Write;
use std::net::SocketAddr;

use anyhow::Result;
use clap::Args;
use ipnet::IpNet;
use jiff::tz::TimeZone;
use tracing::{info, warn};

use super::banner::{self, Banner};
use super::data_folder::DataFolder;
use super::{listener, logging, signals};
use crate::auth::Secret;
use crate::housekeeping::Housekeeper;
use crate::http::{self, App, Config, Proxies, PublicUrl};
use crate::limits::{Change, Limits};
use crate::live::LiveService;
use crate::network::{self, Interface};
use crate::{clock, database};

/// How the program was started.
#[derive(Clone, Copy, PartialEq)]
pub enum Launch {
    Typed,
    /// Started with no arguments, probably by a double click.
    Clicked,
}

/// The options of `recess serve`.
#[derive(Args)]
pub struct Options {
    /// Address and port to listen on, or just a port for every interface
    #[arg(long, env = "RECESS_LISTEN", value_name = "ADDR")]
    #[arg(default_value = "0.0.0.0:8080", value_parser = listener::parse_address)]
    listen: SocketAddr,
    #[command(flatten)]
    data: DataFolder,
    /// Where the day turns for daily challenges and leaderboards, such as Asia/Shanghai [default: this computer's]
    #[arg(long, env = "RECESS_TIME_ZONE", value_name = "ZONE", value_parser = parse_zone)]
    time_zone: Option<TimeZone>,
    /// The address that people use, such as https://school.example/recess/
    #[arg(long, env = "RECESS_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Believe X-Forwarded-For from these addresses or networks
    #[arg(long, env = "RECESS_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',')]
    #[arg(value_parser = Proxies::parse)]
    trusted_proxy: Vec<IpNet>,
    /// Change limits, as in rooms=500,connections=20000
    #[arg(long, env = "RECESS_LIMIT", value_name = "NAME=NUMBER", value_delimiter = ',')]
    limit: Vec<Change>,
    #[command(flatten)]
    logging: logging::Options,
}

/// Serves until it is asked to stop.
pub async fn run(options: Options, launch: Launch) -> Result<()> {
    let Options { listen, data, time_zone, public_url, trusted_proxy, limit, logging } = options;
    let (_log, site) = (logging.start(), http::site(public_url.as_ref())?);
    let folder = data.folder()?;
    if let Some(url) = folder.running_at().filter(|_| launch == Launch::Clicked) {
        let _ = writeln!(
            anstream::stdout(),
            "Recess is already open, at {url}\nIf it has no admin yet, the link that makes one is in its own window."
        );
        let _ = open::that_detached(url);
        return Ok(());
    }
    let store = database::open_for_server(&folder).await?;
    // Windows asks as soon as a port is opened.
    if cfg!(windows) && !listen.ip().is_loopback() {
        let _ = writeln!(anstream::stdout(), "{}", banner::FIREWALL_PROMPT);
    }
    let listener = listener::bind(listen, if launch == Launch::Clicked { 9 } else { 0 })?;
    let limits =
        listener::raise_open_file_limit(limit.into_iter().fold(Limits::default(), Limits::with));
    let zone = time_zone.unwrap_or_else(TimeZone::system);
    let (store, stop) = (store.limited_by(limits).in_zone(zone.clone()), signals::listen()?);

    let setup = (!store.has_admin().await?).then(Secret::generate);
    let config = Config {
        bound: listener.local_addr()?,
        public_url,
        proxies: Proxies(trusted_proxy),
        limits,
        folder,
        zone,
        setup: setup.as_ref().map(Secret::hash),
    };
    let interfaces = network::interfaces(store.address_notes().await?.interface.as_deref());
    announce(&config, &interfaces, setup.as_ref(), launch);
    #[cfg(debug_assertions)]
    clock::follow_test();

    let (folder, zone) = (config.folder.clone(), config.zone.clone());
    let housekeeper = Housekeeper { store: store.clone(), folder, zone };
    let live = LiveService::start(store.clone(), limits);
    let app = App::new(config, store, live.clone());
    let serving =
        tokio::spawn(http::serve(listener, app.clone(), http::router(&app, site)?, stop.clone()));
    stop.run_until_cancelled(housekeeper.run()).await;

    info!("stopping");
    let drain = async {
        let _ = tokio::join!(serving, live.stop());
        housekeeper.shut_down().await;
    };
    tokio::select! {
        () = drain => {}
        () = clock::sleep(signals::time_to_stop(std::env::consts::OS)) => {
            warn!("time ran out, and what had not finished was cut off");
        }
    }
    let _ = writeln!(anstream::stdout(), "Recess is closed.");
    Ok(())
}

fn announce(config: &Config, interfaces: &[Interface], setup: Option<&Secret>, launch: Launch) {
    let banner = Banner {
        bound: config.bound,
        interfaces: interfaces.iter().map(|it| it.ip).collect(),
        public_url: config.public_url.as_ref(),
        data: &config.folder.0,
        setup,
    };
    // A service manager may have closed standard output, which is no reason to stop.
    let _ = writeln!(anstream::stdout(), "{}", banner.text());
    info!(version = env!("CARGO_PKG_VERSION"), listen = %config.bound, "serving");
    if let Err(error) = config.folder.note_address(&banner.local()) {
        warn!(%error, "a second double click will not find this server");
    }
    if launch == Launch::Clicked {
        // Where there is no browser, the link has been printed.
        let _ = open::that_detached(banner.setup_link().unwrap_or_else(|| banner.local()));
    }
}

fn parse_zone(name: &str) -> Result<TimeZone, &'static str> {
    TimeZone::get(name)
        .map_err(|_| "expected the name of a time zone, such as Asia/Shanghai or UTC")
}
