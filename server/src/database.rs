//! Opening the database in a data folder: locking it, checking it, and backing it up before an upgrade.

use anyhow::{Context, Result, bail};

use crate::backup;
use crate::folder::Folder;
use crate::store::{self, SchemaState, Store, StoreError};

/// A command may run beside a server, unless the database has to be created or upgraded.
pub async fn open_for_command(folder: &Folder) -> Result<Store> {
    let _opening = folder.lock_for_opening()?;
    let schema = inspect(folder).await?;
    let _no_server =
        (schema != SchemaState::Current).then(|| folder.lock_for_serving()).transpose()?;
    let lock = folder.lock_for_command()?;
    Ok(upgrade_and_open(folder, schema).await?.holding(lock))
}

pub async fn open_for_server(folder: &Folder) -> Result<Store> {
    let (_opening, lock) = (folder.lock_for_opening()?, folder.lock_for_serving()?);
    Ok(upgrade_and_open(folder, inspect(folder).await?).await?.holding(lock))
}

async fn inspect(folder: &Folder) -> Result<SchemaState> {
    let (database, has_backups) = (folder.database(), !folder.backups().is_empty());
    let cause = match store::inspect(&database).await {
        // With a new, empty database, the daily backups would replace the good ones within a week.
        Ok(SchemaState::New) if has_backups => {
            let state = if database.exists() { "empty" } else { "missing" };
            format!("it is {state}. To start afresh, move the backups folder away")
        }
        Ok(schema) => return Ok(schema),
        Err(StoreError::Unusable(cause)) => cause,
        Err(cause) => bail!(
            "cannot open {}: {cause}. Check that its disk has room and can be written to",
            database.display()
        ),
    };
    let advice =
        has_backups.then(|| format!(" To list the backups, run: {}", folder.restore_command()));
    let advice = advice.unwrap_or_default();
    bail!("nothing was changed, since {} cannot be opened: {cause}.{advice}", database.display())
}

async fn upgrade_and_open(folder: &Folder, schema: SchemaState) -> Result<Store> {
    if let SchemaState::Older(version) = schema {
        // There is one backup for each version, so that an upgrade that keeps failing does not fill
        // the disk.
        let file = folder.backups_folder().join(format!("before-upgrade-{version}.db"));
        let copy = backup::snapshot(folder).await;
        copy.context("the database was not upgraded, since it could not be backed up first")?
            .keep_as(&file)?;
    }
    let database = folder.database();
    Store::open(&database).await.with_context(|| format!("cannot open {}", database.display()))
}
