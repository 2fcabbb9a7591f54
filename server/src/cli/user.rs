//! `recess user`: the way in for whoever has the data folder.

use std::io;

use anyhow::Result;
use clap::{Args, Subcommand};
use shared::accounts::{Nickname, Role, Username};
use shared::api::User;

use super::output::print;
use super::storage::StorageOptions;
use crate::actor::Actor;
use crate::auth::{PasswordHash, generate_password};
use crate::store::{NewUser, Paging, Ranking, UserEdit, UserFilter};

#[derive(Subcommand)]
pub enum Command {
    /// Make an account, an admin unless --role says otherwise, and print its password
    Create {
        #[command(flatten)]
        account: Account,
        /// [default: the username]
        #[arg(long)]
        nickname: Option<Nickname>,
        /// player, setter, teacher or admin
        #[arg(long, default_value = "admin", value_parser = parse_role)]
        role: Role,
    },
    /// Give an account a new password, print it, and end the account's sign-ins and tokens
    ResetPassword(Account),
    /// Print each account's role, username and nickname
    List(StorageOptions),
}

#[derive(Args)]
pub struct Account {
    username: Username,
    /// Take the password from the first line of standard input, and print nothing
    #[arg(long)]
    password_stdin: bool,
    #[command(flatten)]
    data: StorageOptions,
}

fn parse_role(text: &str) -> Result<Role, &'static str> {
    text.parse().map_err(|_| "expected player, setter, teacher or admin")
}

impl Command {
    pub async fn run(self) -> Result<()> {
        let (store, output) = match self {
            Self::Create { account, nickname, role } => {
                let (password_hash, output) = account.password()?;
                let (store, username) = (account.data.open().await?, account.username);
                let nickname = nickname.unwrap_or(username.as_str().parse()?);
                store
                    .add_user(&NewUser { username, nickname, role, listed: false, password_hash })
                    .await?;
                (store, output)
            }
            Self::ResetPassword(account) => {
                let ((hash, output), store) =
                    (account.password()?, account.data.open_existing().await?);
                let edit = UserEdit { password_hash: Some(hash), ..UserEdit::default() };
                let account =
                    store.account_named(Actor::BUILT_IN.into(), account.username.as_str()).await?;
                store.edit_user(account.person.id, &edit).await?;
                (store, output)
            }
            Self::List(data) => {
                let store = data.open_existing().await?;
                let users = store
                    .users(
                        Actor::BUILT_IN.into(),
                        &UserFilter::default(),
                        Ranking::default(),
                        Paging::ALL,
                    )
                    .await?;
                let line =
                    |it: &User| format!("{}\t{}\t{}\n", it.role.name(), it.username, it.nickname);
                (store, users.items.iter().map(line).collect())
            }
        };
        store.close().await;
        print(output)
    }
}

impl Account {
    /// The new password's hash, and what to print of it.
    fn password(&self) -> Result<(PasswordHash, String)> {
        if self.password_stdin {
            let password = io::stdin().lines().next().transpose()?.unwrap_or_default().parse()?;
            return Ok((PasswordHash::of(&password), String::new()));
        }
        let password = generate_password();
        Ok((PasswordHash::of(&password), format!("{}\n", password.reveal())))
    }
}
