//! `recess token`: API tokens of the built-in admin.

use anyhow::Result;
use clap::Subcommand;

use super::output::print;
use super::storage::StorageOptions;
use crate::actor::Actor;
use crate::store::Paging;

#[derive(Subcommand)]
pub enum Command {
    /// Print a new admin token, and nothing else
    Create {
        /// What it is for
        name: String,
        #[command(flatten)]
        data: StorageOptions,
    },
    /// Print the id and the name of each token made this way
    List(StorageOptions),
    /// Make a token stop working
    Revoke {
        id: i64,
        #[command(flatten)]
        data: StorageOptions,
    },
}

impl Command {
    pub async fn run(self) -> Result<()> {
        let store = match &self {
            Self::Create { data, .. } => data.open().await?,
            Self::List(data) | Self::Revoke { data, .. } => data.open_existing().await?,
        };
        let admin = Actor::BUILT_IN;
        let lines: Vec<String> = match self {
            Self::Create { name, .. } => {
                store.add_token(admin, &name).await?.token.into_iter().collect()
            }
            Self::List(_) => {
                let tokens = store.tokens(Some(admin.id), Paging::ALL).await?.items;
                tokens.iter().map(|it| format!("{}\t{}", it.id, it.name)).collect()
            }
            Self::Revoke { id, .. } => store.revoke_token(admin, id).await.map(|_| Vec::new())?,
        };
        store.close().await;
        lines.into_iter().try_for_each(|line| print(line + "\n"))
    }
}
