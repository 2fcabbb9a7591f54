//! `recess serve`, from start to stop.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use clap::Args;
use ipnet::IpNet;
use jiff::tz::TimeZone;
use tokio::sync::mpsc;
use tracing::{info, warn};

use super::banner::{self, Banner};
use super::storage::StorageOptions;
use super::{listener, logging, signals};
use crate::auth::{Secret, random_id};
use crate::cluster::{Cluster, News};
use crate::housekeeping::Housekeeper;
use crate::http::{self, App, Config, Proxies, PublicUrl};
use crate::limits::{Change, Limits};
use crate::live::LiveService;
use crate::network::{self, Interface};
use crate::store::{Directory, NewNode};
use crate::{clock, database, names};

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
    data: StorageOptions,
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
    /// With --database-url, where the other nodes reach this one [default: --listen, or this computer's address with its port]
    #[arg(long, env = "RECESS_NODE_ADDRESS", value_name = "ADDR", value_parser = listener::parse_address)]
    node_address: Option<SocketAddr>,
    /// Change limits, as in rooms=500,connections=20000
    #[arg(long, env = "RECESS_LIMIT", value_name = "NAME=NUMBER", value_delimiter = ',')]
    limit: Vec<Change>,
    #[command(flatten)]
    logging: logging::Options,
}

/// Serves until it is asked to stop.
pub async fn run(options: Options, launch: Launch) -> Result<()> {
    let Options {
        listen,
        data,
        time_zone,
        public_url,
        trusted_proxy,
        node_address,
        limit,
        logging,
    } = options;
    let (_log, site) = (logging.start(), http::site(public_url.as_ref())?);
    let storage = data.storage()?;
    if let Some(url) = storage.folder.running_at().filter(|_| launch == Launch::Clicked) {
        let _ = writeln!(
            anstream::stdout(),
            "Recess is already open, at {url}\nIf it has no admin yet, the link that makes one is in its own window."
        );
        let _ = open::that_detached(url);
        return Ok(());
    }
    names::prepare_filter();
    let store = database::open_for_server(&storage).await?;
    // Filling a new database takes memory that this thread will not need again.
    mimalloc::collect(true);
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
        storage,
        zone,
        setup: setup.as_ref().map(Secret::hash),
    };
    let interfaces = network::interfaces(store.address_notes().await?.interface.as_deref());
    let (news, news_for_live) = mpsc::unbounded_channel();
    let cluster = join_cluster(&config, node_address, &interfaces, news).await?;
    announce(&config, &interfaces, setup.as_ref(), launch);
    #[cfg(debug_assertions)]
    clock::follow_test();

    let (storage, zone) = (config.storage.clone(), config.zone.clone());
    let housekeeper = Housekeeper { store: store.clone(), storage, cluster: cluster.clone(), zone };
    let live = LiveService::start(store.clone(), cluster.clone(), limits);
    tokio::spawn(live.clone().follow(news_for_live));
    let app = App::new(config, store, cluster, live.clone());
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
        () = clock::sleep(clock::patience(signals::time_to_stop(std::env::consts::OS))) => {
            warn!("time ran out, and what had not finished was cut off");
        }
    }
    let _ = writeln!(anstream::stdout(), "Recess is closed.");
    Ok(())
}

async fn join_cluster(
    config: &Config,
    named: Option<SocketAddr>,
    interfaces: &[Interface],
    news: mpsc::UnboundedSender<News>,
) -> Result<Cluster> {
    let Some(url) = &config.storage.postgres else { return Ok(Cluster::default()) };
    let mut address = named.unwrap_or(config.bound);
    if address.ip().is_unspecified() {
        let ips = interfaces.iter().map(|it| it.ip).find(|it| it.is_ipv4() && !it.is_loopback());
        address.set_ip(ips.unwrap_or(Ipv4Addr::LOCALHOST.into()));
    }
    let (secret, setup) = (random_id(), config.setup.clone());
    let predecessor = config.storage.folder.swap_node_secret(&secret)?;
    // Zones are compared by their offset, since one zone has several names.
    let time_zone =
        format!("UTC{}", config.zone.to_offset(jiff::Timestamp::constant(1_800_000_000, 0)));
    let node = NewNode { address: address.to_string(), secret, setup, time_zone };
    Cluster::join(Directory::new(url)?, node, &predecessor, news)
        .await
        .context("cannot join the other nodes")
}

fn announce(config: &Config, interfaces: &[Interface], setup: Option<&Secret>, launch: Launch) {
    let banner = Banner {
        bound: config.bound,
        interfaces: interfaces.iter().map(|it| it.ip).collect(),
        public_url: config.public_url.as_ref(),
        data: &config.storage.folder.0,
        postgres: config.storage.postgres.as_ref(),
        setup,
    };
    // A service manager may have closed standard output, which is no reason to stop.
    let _ = writeln!(anstream::stdout(), "{}", banner.text());
    info!(version = env!("CARGO_PKG_VERSION"), listen = %config.bound, "serving");
    if let Err(error) = config.storage.folder.note_address(&banner.local()) {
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
