//! Making a list of a teacher's own, from pasted text or from some cards.

use api::{Api, ApiResult, Failure};
use platform::i18n::{SchoolStrings, T};
use platform::url::with_query;
use platform::{json, random};
use shared::api::{Card, ImportReport, MAX_ASSIGNED, Name};

/// A name that is taken gets a number, up to this one.
const MOST_NAMESAKES: u32 = 50;
const LONGEST_NAME: usize = 55;

/// What a text would come to. Nothing is stored.
pub async fn preview(api: &Api, text: &str) -> ApiResult<ImportReport> {
    if text.trim().is_empty() {
        return Err(Failure::Local(T::PasteSomeWords));
    }
    // A list takes meanings that the bank would not, so it is read into one that nobody has.
    let path = format!("bank/import?dry_run=true&list={}", random::hex(2));
    let report: ImportReport = api::decode(api.send("POST", &path, text.into()).await?)?;
    match report.added + report.existing {
        0..=MAX_ASSIGNED => Ok(report),
        _ => Err(Failure::Local(T::TooManyPasted)),
    }
}

/// Puts a text's words in a new list, and never in one that has others. Returns its name.
pub async fn import(api: &Api, name: &str, text: &str) -> ApiResult<String> {
    let (stem, mut numbers) =
        (String::from_iter(name.trim().chars().take(LONGEST_NAME)), 2..=MOST_NAMESAKES);
    let mut list = Name { name: stem.clone() };
    while let Err(failure) = api.send("POST", "lists", api::body(&list)).await {
        let number = numbers.next().filter(|_| failure.code() == "list_exists").ok_or(failure)?;
        list.name = format!("{stem} ({number})");
    }
    api.send("POST", &with_query("bank/import", &[("list", &list.name)]), text.into()).await?;
    Ok(list.name)
}

/// These cards as a file that imports.
pub fn as_text<'a>(cards: impl Iterator<Item = &'a Card>) -> String {
    let entry = |it: &Card| {
        let glosses = [
            ("phonetic", &it.phonetic),
            ("meaning_zh", &it.meaning_zh),
            ("meaning_en", &it.meaning_en),
            ("example", &it.example),
            ("example_zh", &it.example_zh),
        ];
        let entry = json::object(&[("word", it.word.as_str().into())]);
        glosses.into_iter().for_each(|(name, gloss)| {
            json::set(&entry, name, &gloss.as_deref().unwrap_or_default().into())
        });
        entry
    };
    api::to_text(&js_sys::Array::from_iter(cards.map(entry))).as_string().unwrap_or_default()
}
