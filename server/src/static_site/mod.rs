//! The site with no server: the same browser app, with the built-in bank and its recordings as plain files.

mod bank;
mod file;
mod pages;

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::Dir;
use shared::api::ListLink;
use shared::message::Message;
use shared::words::PortableList;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use self::file::File;
use crate::builtin::{self, media};
use crate::bundle;

/// Writes the whole site into a folder that is new or empty.
pub fn write(folder: &Path) -> Result<()> {
    let is_empty = fs::read_dir(folder).map_or(true, |mut files| files.next().is_none());
    ensure!(is_empty, "{} is not empty; name a new folder", folder.display());
    let files = files()?;
    for (name, content) in files {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, content));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// The whole site as one archive, which is not compressed: it is nearly all recordings.
pub fn zipped() -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files()? {
        archive.start_file(
            format!("recess/{name}"),
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        archive.write_all(&content)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn files() -> Result<Vec<File>> {
    let app = bundle::text(pages::PAGE).zip(bundle::text(pages::WORKER));
    let (page, worker) =
        app.context("a debug build has no site inside it; use ./x package --target static")?;
    let mut files = pages::files(page, worker, bank::files())?;
    files.extend(app_files(&bundle::FILES));
    files.extend(media::all_files().map(|(path, content)| (path, content.into())));
    files.push(("CREDITS.txt".into(), builtin::CREDITS.into()));
    // Without it, GitHub Pages would run the site through Jekyll.
    files.push((".nojekyll".into(), Vec::new()));
    Ok(files)
}

/// The bundle's scripts, wasm and assets. A host does its own compressing.
fn app_files(folder: &Dir) -> Vec<File> {
    let files =
        folder.files().map(|it| (it.path().to_string_lossy().replace('\\', "/"), it.contents()));
    let is_wanted = |name: &str| {
        ![pages::PAGE, pages::WORKER].contains(&name)
            && !name.ends_with(".br")
            && !name.ends_with(".gz")
            && pages::is_used(name)
    };
    let own = files.filter(|it| is_wanted(&it.0)).map(|(name, content)| (name, content.into()));
    own.chain(folder.dirs().flat_map(app_files)).collect()
}

/// The link that carries a list to the static site at this address.
pub fn link(list: &PortableList, site: &str) -> Result<ListLink, Message> {
    let built_in = builtin::entries_of(&list.entries);
    list.link(site, |key| built_in.get(key).cloned())
}
