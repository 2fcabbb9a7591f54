//! `recess words`: the word bank from the command line, with or without a server running.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand};
use import::export::{self, Format};
use import::words;
use indicatif::ProgressBar;
use shared::api::{ImportReport, ImportedSheet, MAX_IMPORT_BYTES, Skipped};

use super::output::print;
use super::storage::StorageOptions;
use crate::actor::Actor;
use crate::builtin;
use crate::store::{ImportOptions, ListFilter, Paging, StoreError};

/// How many entries and skipped lines the summary shows.
const SHOWN_ENTRIES: usize = 3;
const SHOWN_SKIPPED: usize = 20;

#[derive(Subcommand)]
pub enum Command {
    /// Add the words of a text, CSV, Anki, JSON, xlsx or docx file to the bank
    Import(Box<Import>),
    /// Write the bank, or one list, as CSV or JSON
    Export(Export),
    /// Print a link that carries a list to a static site
    Link(super::site::Link),
    /// Print the sources and licences of the built-in words
    Credits,
}

#[derive(Args)]
pub struct Import {
    /// The word list, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    saving: ImportOptions,
    #[command(flatten)]
    reading: words::Options,
    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: StorageOptions,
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
    data: StorageOptions,
}

impl Command {
    pub async fn run(self) -> Result<()> {
        match self {
            Self::Import(import) => import.run().await,
            Self::Export(export) => export.run().await,
            Self::Link(link) => link.run().await,
            Self::Credits => print(builtin::CREDITS),
        }
    }
}

impl Import {
    async fn run(self) -> Result<()> {
        let bytes =
            read(&self.file).with_context(|| format!("cannot read {}", self.file.display()))?;
        let mut parsed = words::parse(&bytes, &self.reading)?;
        let count = parsed.entries.len();
        let lists = parsed.lists(self.saving.list.as_ref())?;

        let store = self.data.open().await?;
        let bar = ProgressBar::new(count as u64);
        let progress = |done| bar.inc(done as u64);
        let imported = store.import(Actor::BUILT_IN, &lists, &self.saving, progress).await;
        bar.finish_and_clear();
        store.close().await;

        let report = parsed.report(imported.context("nothing was imported")?);
        let text = if self.json {
            serde_json::to_string(&report)?
        } else {
            summary(&report, &self.saving)
        };
        print(text + "\n")
    }
}

impl Export {
    async fn run(self) -> Result<()> {
        let store = self.data.open().await?;
        let entries = match store.entries(Actor::BUILT_IN.into(), self.list.as_deref()).await {
            Err(StoreError::Refused(missing)) => {
                let all = store
                    .lists(Actor::BUILT_IN.into(), &ListFilter::default(), Paging::ALL)
                    .await?;
                let names = Vec::from_iter(all.items.into_iter().map(|it| it.name));
                bail!("{missing} There are {}.", names.join(", "))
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

/// The warnings come first, since they may say that all the rest is a misreading.
fn summary(report: &ImportReport, saving: &ImportOptions) -> String {
    let ImportReport { encoding, added, existing, skipped_count, unfiled, merged, unsaved, .. } =
        report;
    let mut lines = Vec::from_iter(report.warnings.iter().map(|it| it.detail.clone()));
    lines.push(format!("Read as {encoding}. The first entries:"));
    for entry in report.entries.iter().take(SHOWN_ENTRIES) {
        let glosses = [
            &entry.phonetic,
            &entry.meaning_zh,
            &entry.meaning_en,
            &entry.example,
            &entry.example_zh,
        ]
        .into_iter()
        .flatten();
        lines.push(glosses.fold(format!("  {}", entry.word), |line, gloss| line + " | " + gloss));
    }
    if report.sheets.len() > 1 || report.sheets.iter().any(|it| it.list.is_some()) {
        lines.extend(report.sheets.iter().map(sheet_summary));
    }
    for Skipped { line, sheet, text, reason, .. } in report.skipped.iter().take(SHOWN_SKIPPED) {
        let sheet = sheet.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
        lines.push(format!("Skipped line {line}{sheet}, “{text}”. {reason}"));
    }
    if let more @ 1.. = (*skipped_count as usize).saturating_sub(SHOWN_SKIPPED) {
        lines.push(format!("Skipped {more} more, which --json lists."));
    }
    lines.extend(
        (*merged > 0).then(|| format!("Lines that add a meaning to an earlier word: {merged}.")),
    );
    lines.extend((*unsaved > 0).then(|| {
        format!(
            "The bank keeps its own meanings for {unsaved} of the words. --list keeps the file's."
        )
    }));
    lines.extend(saving.replace.then(|| format!("{unfiled} other words left the list.")));
    let list = saving.list.as_ref().filter(|_| report.sheets.iter().all(|it| it.list.is_none()));
    let list = list.map(|name| format!("; {} filed in {}", added + existing, name.as_str()));
    lines.push(format!(
        "{added} new, {existing} already in the bank, {skipped_count} skipped{}.",
        list.unwrap_or_default()
    ));
    lines.extend(saving.dry_run.then(|| "This was a dry run, so nothing has changed.".into()));
    lines.join("\n")
}

fn sheet_summary(ImportedSheet { number, name, read, words, list, .. }: &ImportedSheet) -> String {
    let status = match list {
        _ if !read => "left out; --sheets chooses which are read".into(),
        Some(list) => format!("{words} filed in {list}"),
        None => format!("{words} read"),
    };
    format!("Sheet {number}, {name}: {status}.")
}
