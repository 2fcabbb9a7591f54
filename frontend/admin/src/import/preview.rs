//! The preview of an import: its counts, warnings, words and skipped lines.

use platform::format::count;
use platform::i18n::{AdminStrings, T, fill, t};
use shared::api::{ImportReport, ImportStatus, ImportedWord};
use shared::message::Code;
use ui::rows::{entry, imported, lines, listing, skipped, span, warning, word_count};
use ui::{Button, facts, group, on, text};
use yew::prelude::*;

use crate::state::import::{ImportState, OmittedRow};

const ENTRIES_SHOWN: usize = 300;

pub fn counts(report: &ImportReport) -> Html {
    let all = [
        (T::NewWords, report.added),
        (T::InTheBank, report.existing),
        (T::Skipped, report.skipped_count),
    ];
    facts(&all.map(|(label, number)| (label, count(number))))
}

/// The warnings, the counts, and notices about what the import will merge, drop or remove.
pub fn summary(report: &ImportReport) -> Html {
    let notes = [
        (report.merged, T::MergedRows, count(report.merged).to_string()),
        (report.unsaved, T::UnsavedMeanings, word_count(report.unsaved).to_string()),
        (report.unfiled, T::WillLeaveList, word_count(report.unfiled).to_string()),
    ];
    let notes = notes.into_iter().filter(|&(number, ..)| number > 0);
    let notes = notes.map(|(_, note, number)| text("notice", fill(note, &[&number])));
    report
        .warnings
        .iter()
        .map(warning)
        .chain([group("card padded", [counts(report)])])
        .chain(notes)
        .collect()
}

pub fn entries(
    import: &'static ImportState,
    report: &ImportReport,
    omitted: &[OmittedRow],
) -> Html {
    // An omitted row disappears at once, without waiting for the next preview.
    let (gone, kept): (Vec<_>, Vec<_>) = report
        .entries
        .iter()
        .take(ENTRIES_SHOWN)
        .partition(|entry| omitted.iter().any(|it| it.row == entry.row));
    let total = report.added + report.existing - gone.len() as u32;
    listing(T::Preview, kept.into_iter().map(|word| entry_row(import, word)).collect(), total)
}

fn entry_row(import: &'static ImportState, word: &ImportedWord) -> Html {
    let tag = (word.status == ImportStatus::Added).then(|| span("tag bright", t(T::NewTag)));
    // A word that the bank has gets its meaning from there.
    let lacks_meaning = tag.is_some() && word.meaning_zh.is_none() && word.meaning_en.is_none();
    let warning = lacks_meaning.then(|| span("tag warm", t(T::NoMeaning)));
    let unwanted = OmittedRow { row: word.row.clone(), word: word.word.clone() };
    let button = Button {
        label: fill(T::OmitRow, &[&word.word]),
        ..Button::new("round", "close", T::Close)
    };
    let omit = button
        .on(on(move || import.edit(|draft| draft.read_options.omitted.push(unwanted.clone()))));
    imported(word, html! { <>{ warning }{ tag }{ omit }</> })
}

/// The rows that the teacher has left out, each with a button that restores it.
pub fn omitted(import: &'static ImportState, all: &[OmittedRow]) -> Html {
    let row = |OmittedRow { row, word }: &OmittedRow| {
        let button = Button {
            label: fill(T::RestoreRow, &[word]),
            ..Button::new("round", "undo", T::Close)
        };
        let row = row.clone();
        let restore = button.on(on(move || {
            import.edit(|draft| draft.read_options.omitted.retain(|it| it.row != row))
        }));
        html! { <li class="item">{ lines(entry(word, [&None; 3])) }{ restore }</li> }
    };
    listing(T::OmittedRows, all.iter().map(row).collect(), all.len() as u32)
}

/// The skipped lines, except those that [`omitted`] shows.
pub fn skipped_lines(report: &ImportReport) -> Html {
    let (omitted, unreadable): (Vec<_>, Vec<_>) =
        report.skipped.iter().cloned().partition(|it| it.code == Code::LeftOut.name());
    skipped(&unreadable, report.skipped_count - omitted.len() as u32)
}
