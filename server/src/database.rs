//! Opening a site's database: locking it, checking it, and backing it up before an upgrade.

use anyhow::{Context, Result, bail, ensure};

use crate::backup;
use crate::folder::Folder;
use crate::storage::Storage;
use crate::store::{self, PostgresUrl, SchemaState, Store, StoreError};

/// A command may run beside a server, unless a file has to be created or upgraded.
pub async fn open_for_command(Storage { folder, postgres }: &Storage) -> Result<Store> {
    if let Some(url) = postgres {
        return connect(url, folder).await;
    }
    let _opening = folder.lock_for_opening()?;
    let schema = inspect(folder).await?;
    let _no_server =
        (schema != SchemaState::Current).then(|| folder.lock_for_serving()).transpose()?;
    let lock = folder.lock_for_command()?;
    Ok(upgrade_and_open(folder, schema).await?.holding(lock))
}

pub async fn open_for_server(storage @ Storage { folder, postgres }: &Storage) -> Result<Store> {
    let (_opening, lock) = (folder.lock_for_opening()?, folder.lock_for_serving()?);
    let store = match postgres {
        Some(url) => connect(url, folder).await?,
        None => upgrade_and_open(folder, inspect(folder).await?).await?,
    };
    storage.note_engine()?;
    Ok(store.holding(lock))
}

/// Whether PostgreSQL holds a site. It fails if it holds anything else.
pub async fn has_site(url: &PostgresUrl) -> Result<bool> {
    let schema =
        store::inspect_postgres(url).await.with_context(|| format!("cannot open {url}"))?;
    Ok(schema != SchemaState::New)
}

async fn connect(url: &PostgresUrl, folder: &Folder) -> Result<Store> {
    // An empty site would look as if everything was lost, and its daily backups would replace the good ones.
    let advice = match folder.database().exists() {
        true => "To move it there, run `recess copy --to postgres` with the same options",
        false => "To list its backups, run `recess restore` with the same options",
    };
    ensure!(
        has_site(url).await? || !folder.has_data(),
        "{url} is empty, but {} has a site. {advice}. To start afresh, name another folder with --data",
        folder.0.display()
    );
    Store::connect(url).await.with_context(|| format!("cannot open {url}"))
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
        let copy = backup::snapshot(&folder.clone().into()).await;
        copy.context("the database was not upgraded, since it could not be backed up first")?
            .keep_as(&file)?;
    }
    let database = folder.database();
    Store::open(&database).await.with_context(|| format!("cannot open {}", database.display()))
}
