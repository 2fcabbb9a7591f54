//! `recess site` and `recess words link`: the site with no server, and links to it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use shared::words::lesson::{self};
use shared::words::{ListName, PortableList};

use super::output::print;
use super::storage::StorageOptions;
use crate::actor::Actor;
use crate::http::PublicUrl;
use crate::static_site;

#[derive(Args)]
pub struct Site {
    /// The folder to make. Upload all that is in it to any static host
    folder: PathBuf,
}

#[derive(Args)]
pub struct Link {
    /// The list to carry
    #[arg(long, value_name = "NAME")]
    list: String,
    /// The static site's address [default: the one that an admin has named]
    #[arg(long, value_name = "URL", value_parser = PublicUrl::of_static_site)]
    site: Option<PublicUrl>,
    /// Carry only this unit of ten words, counted from 1
    #[arg(long)]
    unit: Option<u32>,
    /// How many units to carry, from that one on
    #[arg(long, requires = "unit", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    units: u32,
    #[command(flatten)]
    data: StorageOptions,
}

impl Site {
    /// Prints the folder's path, and nothing else.
    pub fn run(self) -> Result<()> {
        static_site::write(&self.folder)?;
        print(format!("{}\n", self.folder.display()))
    }
}

impl Link {
    /// Prints the link, and nothing else.
    pub async fn run(self) -> Result<()> {
        let store = self.data.open().await?;
        let mut name = store.list(Actor::BUILT_IN.into(), &self.list).await?.name;
        let mut entries = store.entries(Actor::BUILT_IN.into(), Some(&name)).await?;
        let site = self.site.map(|it| it.to_string()).or(store.address_notes().await?.static_site);
        store.close().await;

        if let Some(first) = self.unit {
            let size = entries.len() as u32;
            let places = lesson::checked_units(&name, size, first, self.units)?;
            entries = entries.drain(places.start as usize..places.end as usize).collect();
            name = lesson::part_title(&name, places, size);
        }
        let list = PortableList { name: ListName::cut_short(&name)?, entries };
        let site = site.context("no static site has been named; give its address with --site")?;
        print(static_site::link(&list, &site)?.url + "\n")
    }
}
