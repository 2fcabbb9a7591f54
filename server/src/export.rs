//! Writes entries as files that a spreadsheet opens safely and the importer reads back unchanged.

use shared::words::Entry;

/// A kind of file.
#[derive(Clone, Copy, clap::ValueEnum, serde::Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Json,
}

/// The whole file.
pub fn write(entries: &[Entry], format: Format) -> Vec<u8> {
    match format {
        Format::Csv => csv(entries).expect("writing to memory succeeds"),
        Format::Json => serde_json::to_vec_pretty(entries).expect("entries are plain data"),
    }
}

fn csv(entries: &[Entry]) -> csv::Result<Vec<u8>> {
    // Without the byte order mark, Excel reads UTF-8 as the system's legacy encoding.
    let mut file = "\u{feff}".as_bytes().to_vec();
    let mut builder = csv::WriterBuilder::new();
    // Quoted, a semicolon stays inside its cell where that is Excel's separator.
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    let mut writer = builder.from_writer(&mut file);
    writer.write_record(["word", "phonetic", "meaning_zh", "meaning_en"])?;
    for Entry { word, phonetic, meaning_zh, meaning_en } in entries {
        writer.write_field(word.as_str())?;
        writer.write_record(
            [phonetic, meaning_zh, meaning_en].map(|it| guarded(it.as_deref().unwrap_or(""))),
        )?;
    }
    writer.flush()?;
    drop(writer);
    Ok(file)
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
