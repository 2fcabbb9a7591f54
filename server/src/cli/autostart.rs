//! `recess autostart`: an entry in this user's `Run` key of the Windows registry.

use std::{env, path};

use anyhow::{Result, ensure};
use auto_launch::{AutoLaunch, WindowsEnableMode};
use clap::Subcommand;

use super::output::print;
use super::storage::StorageOptions;

/// Windows ignores a longer command in that key.
const LONGEST_COMMAND: usize = 260;

#[derive(Subcommand)]
pub enum Command {
    /// Start this copy of Recess at every sign-in, without opening the browser
    On(StorageOptions),
    /// Stop starting it
    Off,
}

impl Command {
    pub fn run(self) -> Result<()> {
        let program = format!("\"{}\"", env::current_exe()?.display());
        let entry = |args: &[&str]| {
            AutoLaunch::new("Recess", &program, WindowsEnableMode::CurrentUser, args)
        };
        match self {
            Self::On(data) => {
                ensure!(
                    data.storage()?.postgres.is_none(),
                    "autostart keeps no password; set RECESS_DATABASE_URL for your Windows account, and leave it out here"
                );
                // Unless a folder is named, each start looks for its data as a double click does.
                let folder = data.named_folder().map(path::absolute).transpose()?;
                // A backslash just before the quote would escape it.
                let args = folder.map_or("serve".into(), |it| {
                    format!("serve --data \"{}\"", it.join(".").display())
                });
                let length = format!("{program} {args}").encode_utf16().count();
                ensure!(
                    length < LONGEST_COMMAND,
                    "the path of this folder is too long for Windows to start; move it nearer the top"
                );
                entry(&[&args]).enable()?;
                print(
                    "Recess will start when you sign in. If you move its folder, do this again.\n登录 Windows 后“课间”会自动启动。如果移动了文件夹，请再设置一次。\n",
                )
            }
            Self::Off => {
                if entry(&[]).is_enabled()? {
                    entry(&[]).disable()?;
                }
                print("Recess will not start by itself.\n“课间”不会再自动启动。\n")
            }
        }
    }
}
