//! `recess user`: the way in for whoever has the data folder.

use std::io;

use anyhow::Result;
use clap::{Args, Subcommand};
use shared::accounts::{Nickname, Password, Role, Username};

use super::{DataFolder, print};
use crate::auth::{PasswordHash, generate_password};
use crate::store::{NewUser, UserEdit};

#[derive(Subcommand)]
pub enum Command {
    /// Make an account, an admin unless --role says otherwise, and print its password
    Create {
        #[command(flatten)]
        account: Account,
        /// [default: the username]
        #[arg(long)]
        nickname: Option<Nickname>,
        /// player, setter or admin
        #[arg(long, default_value = "admin", value_parser = parse_role)]
        role: Role,
    },
    /// Give an account a new password, print it, and end the account's sign-ins and tokens
    ResetPassword(Account),
}

#[derive(Args)]
pub struct Account {
    username: Username,
    /// Take the password from the first line of standard input, and print nothing
    #[arg(long)]
    password_stdin: bool,
    #[command(flatten)]
    data: DataFolder,
}

fn parse_role(text: &str) -> Result<Role, &'static str> {
    text.parse().map_err(|_| "expected player, setter or admin")
}

impl Command {
    pub async fn run(self) -> Result<()> {
        let (Self::Create { account, .. } | Self::ResetPassword(account)) = &self;
        let password: Password = match account.password_stdin {
            true => io::stdin().lines().next().transpose()?.unwrap_or_default().parse()?,
            false => generate_password(),
        };
        let (username, password_hash) = (account.username.clone(), PasswordHash::of(&password));

        let store = account.data.open().await?;
        match &self {
            &Self::Create { ref nickname, role, .. } => {
                let nickname = nickname.clone().unwrap_or(username.as_str().parse()?);
                store.add_users(&[NewUser { username, nickname, role, password_hash }]).await?;
            }
            Self::ResetPassword(_) => {
                let edit = UserEdit { password_hash: Some(password_hash), ..UserEdit::default() };
                store.edit_user(store.account_named(username.as_str()).await?.id, &edit).await?;
            }
        }
        store.close().await;
        if account.password_stdin { Ok(()) } else { print(format!("{}\n", password.reveal())) }
    }
}
