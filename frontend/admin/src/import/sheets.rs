//! Which sheets of a workbook are read, and whether each becomes a list.

use api::Failure;
use platform::format::count;
use platform::i18n::{AdminStrings, T, fill};
use shared::api::ImportedSheet;
use shared::message::Code;
use ui::rows::{lines, listing, span, word_count};
use ui::{Button, on};
use yew::prelude::*;

use crate::state::import::{ImportDraft, ImportState};
use crate::widgets::toggle;

pub fn choices(import: &'static ImportState, draft: &ImportDraft) -> Html {
    let row = |sheet: &ImportedSheet| {
        let about = match &sheet.list {
            _ if !sheet.read => fill(T::SheetRows, &[&count(sheet.rows)]),
            Some(list) => fill(T::SheetIntoList, &[&word_count(sheet.words), list]),
            None => word_count(sheet.words),
        };
        let (number, is_on) = (sheet.number, draft.reads(sheet).to_string());
        let onclick = on(move || import.edit(|draft| draft.toggle_sheet(number)));
        html! {
            <li class="item">
                { lines([span("name", sheet.name.clone()), span("meaning", about)]) }
                <button class="switch" role="switch" aria-checked={is_on} aria-label={sheet.name.clone()} {onclick} />
            </li>
        }
    };
    let sheets = if draft.sheets.len() > 1 { &draft.sheets[..] } else { &[] };
    listing(T::Sheets, sheets.iter().map(row).collect(), sheets.len() as u32)
}

pub fn sheet_lists_toggle(import: &'static ImportState, draft: &ImportDraft) -> Option<Html> {
    let onclick = on(move || {
        import.edit(|draft| (draft.sheet_lists, draft.replace) = (!draft.sheet_lists, false))
    });
    let about = fill(T::SheetCount, &[&count(draft.sheets.len() as u32)]);
    (draft.sheets.len() > 1).then(|| toggle(T::SheetLists, about, draft.sheet_lists, onclick))
}

/// Offered when an import failed because a sheet was skipped for looking like people's names.
pub fn read_anyway_button(import: &'static ImportState, failure: &Failure) -> Option<Html> {
    let warning = failure.warnings().iter().find(|it| it.code == Code::SheetOfNames.name())?;
    let name = warning.args.clone();
    let read_sheet = on(move || import.edit(|draft| draft.read_options.sheets.clone_from(&name)));
    Some(Button::new("", "eye", T::ReadSheetAnyway).on(read_sheet))
}
