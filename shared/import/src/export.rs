//! Writes files that a spreadsheet opens safely, and whose entries the importer reads back unchanged.

use shared::words::Entry;

/// The names of an export's columns, by which the importer knows it.
pub const HEADER: [&str; 6] =
    ["word", "phonetic", "meaning_zh", "meaning_en", "example", "example_zh"];

/// A kind of file.
#[derive(Clone, Copy, serde::Deserialize)]
#[cfg_attr(feature = "server", derive(clap::ValueEnum, utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Json,
}

/// The whole file.
pub fn write(entries: &[Entry], format: Format) -> Vec<u8> {
    match format {
        Format::Csv => table(HEADER, entries.iter().map(row)),
        Format::Json => serde_json::to_vec_pretty(entries).expect("entries are plain data"),
    }
}

fn row(entry: &Entry) -> [&str; 6] {
    let [phonetic, zh, en, example, example_zh] =
        entry.glosses().map(|it| it.as_deref().unwrap_or(""));
    [entry.word.as_str(), phonetic, zh, en, example, example_zh]
}

/// A CSV file, in which no cell can run as a formula.
pub fn table(
    header: impl IntoIterator<Item: AsRef<str>>,
    rows: impl Iterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory succeeds";
    let mut builder = csv::WriterBuilder::new();
    // Quoting keeps a semicolon inside its cell in locales where Excel separates cells with one.
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    // Without the byte order mark, Excel reads UTF-8 as the system's legacy encoding.
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(header.into_iter().map(|it| guarded(it.as_ref()))).expect(IN_MEMORY);
    rows.for_each(|row| {
        writer.write_record(row.into_iter().map(|it| guarded(it.as_ref()))).expect(IN_MEMORY)
    });
    writer.into_inner().expect(IN_MEMORY)
}

/// Text that already has apostrophes in front counts too, so that guarding can always be undone.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// An apostrophe in front stops a spreadsheet from running a cell as a formula.
fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.into() }
}

/// Undoes [`guarded`].
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}
