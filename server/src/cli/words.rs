//! `recess words`: the word bank from the command line, with or without a server running.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand};
use indicatif::ProgressBar;
use shared::api::{ImportReport, MAX_IMPORT_BYTES};

use super::{DataFolder, print};
use crate::builtin;
use crate::export::{self, Format};
use crate::import;
use crate::store::{Actor, Filing, StoreError};

/// How many entries and skipped lines the summary shows.
const SHOWN_ENTRIES: usize = 3;
const SHOWN_SKIPPED: usize = 20;

#[derive(Subcommand)]
pub enum Command {
    /// Add the words of a text, CSV, Anki, JSON or xlsx file to the bank
    Import(Box<Import>),
    /// Write the bank, or one list, as CSV or JSON
    Export(Export),
    /// Print the sources and licences of the built-in words
    Credits,
}

#[derive(Args)]
pub struct Import {
    /// The word list, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    filing: Filing,
    #[command(flatten)]
    reading: import::Options,
    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(Args)]
pub struct Export {
    /// The file to write [default: standard output]
    file: Option<PathBuf>,
    /// Only this list, with its own meanings
    #[arg(long, value_name = "NAME")]
    list: Option<String>,
    /// [default: json for a .json file, or else csv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    data: DataFolder,
}

impl Command {
    pub async fn run(self) -> Result<()> {
        match self {
            Self::Import(import) => import.run().await,
            Self::Export(export) => export.run().await,
            Self::Credits => print(builtin::CREDITS),
        }
    }
}

impl Import {
    async fn run(self) -> Result<()> {
        let bytes =
            read(&self.file).with_context(|| format!("cannot read {}", self.file.display()))?;
        let parsed = import::parse(&bytes, &self.reading)?;

        let store = self.data.open().await?;
        let bar = ProgressBar::new(parsed.entries.len() as u64);
        let progress = |done| bar.inc(done as u64);
        let imported = store.import(Actor::BUILT_IN, &parsed.entries, &self.filing, progress).await;
        bar.finish_and_clear();
        store.close().await;

        let report = parsed.report(imported.context("nothing was imported")?);
        let text = if self.json {
            serde_json::to_string(&report)?
        } else {
            summary(&report, &self.filing)
        };
        print(text + "\n")
    }
}

impl Export {
    async fn run(self) -> Result<()> {
        let store = self.data.open().await?;
        let entries = match store.entries(self.list.as_deref(), None).await {
            Err(StoreError::Refused(missing)) => {
                bail!("{missing} There are {}.", store.list_names(None).await?.join(", "))
            }
            entries => entries?,
        };
        store.close().await;

        let extension = self.file.as_deref().and_then(Path::extension);
        let is_workbook =
            extension.is_some_and(|it| it.to_string_lossy().to_lowercase().starts_with("xls"));
        ensure!(!is_workbook, "an export is CSV or JSON; name it .csv, which Excel opens");
        let is_json = extension.is_some_and(|it| it.eq_ignore_ascii_case("json"));
        let content = export::write(
            &entries,
            self.format.unwrap_or(if is_json { Format::Json } else { Format::Csv }),
        );
        let Some(path) = self.file else { return print(&content) };
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
        print(format!("Wrote {} words to {}.\n", entries.len(), path.display()))
    }
}

/// Reads one byte past the limit at most, which is enough for the importer to refuse it.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn summary(report: &ImportReport, filing: &Filing) -> String {
    let ImportReport { encoding, added, existing, skipped_count, unfiled, .. } = report;
    let mut lines = vec![format!("Read as {encoding}. The first entries:")];
    for entry in report.entries.iter().take(SHOWN_ENTRIES) {
        let glosses = [&entry.phonetic, &entry.meaning_zh, &entry.meaning_en].into_iter().flatten();
        lines.push(glosses.fold(format!("  {}", entry.word), |line, gloss| line + " | " + gloss));
    }
    for skipped in report.skipped.iter().take(SHOWN_SKIPPED) {
        lines
            .push(format!("Skipped line {}, “{}”. {}", skipped.line, skipped.text, skipped.reason));
    }
    if let more @ 1.. = (*skipped_count as usize).saturating_sub(SHOWN_SKIPPED) {
        lines.push(format!("Skipped {more} more, which --json lists."));
    }
    lines.extend(report.warnings.iter().map(|it| it.detail.clone()));
    lines.extend(filing.replace.then(|| format!("{unfiled} other words left the list.")));
    let list = filing
        .list
        .as_ref()
        .map(|name| format!("; {} filed in {}", added + existing, name.as_str()));
    lines.push(format!(
        "{added} new, {existing} already in the bank, {skipped_count} skipped{}.",
        list.unwrap_or_default()
    ));
    lines.extend(filing.dry_run.then(|| "This was a dry run, so nothing has changed.".into()));
    lines.join("\n")
}
