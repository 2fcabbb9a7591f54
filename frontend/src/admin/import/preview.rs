//! What an import would do.

use shared::api::{ImportReport, ImportStatus, ImportedWord};
use yew::prelude::*;

use crate::format::count;
use crate::i18n::{T, fill, t, translate};
use crate::ui::rows::{imported, listing, span, word_count};
use crate::ui::{facts, group, text};

const ENTRIES_SHOWN: usize = 300;

pub fn counts(report: &ImportReport) -> Html {
    let all = [
        (T::NewWords, report.added),
        (T::InTheBank, report.existing),
        (T::Skipped, report.skipped_count),
    ];
    facts(&all.map(|(label, number)| (label, count(number))))
}

/// The counts, and whatever the teacher should check.
pub fn summary(report: &ImportReport) -> Html {
    let warnings =
        report.warnings.iter().map(|it| text("notice", translate(&it.code, &it.args, &it.detail)));
    let unfiled = (report.unfiled > 0)
        .then(|| text("notice", fill(T::WillLeaveList, &[&word_count(report.unfiled)])));
    [group("card padded", [counts(report)])].into_iter().chain(warnings).chain(unfiled).collect()
}

pub fn entries(report: &ImportReport) -> Html {
    let row = |it: &ImportedWord| {
        imported(it, (it.status == ImportStatus::Added).then(|| span("tag bright", t(T::NewTag))))
    };
    let entries = report.entries.iter().take(ENTRIES_SHOWN).map(row).collect();
    listing(T::Preview, entries, report.added + report.existing)
}
