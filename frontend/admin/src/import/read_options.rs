//! The controls for how a file is read: its columns, its separator and its encoding.

use platform::i18n::{AdminStrings, T, fill, t};
use shared::api::{Field, ImportedColumn};
use ui::group;
use ui::search::{on_value, select};
use yew::prelude::*;

use crate::state::import::{FIELDS, ImportDraft, ImportState, ReadOptions};
use crate::widgets::options;

/// The choice that opens a box to type the separator in.
const OTHER: &str = "other";
const SEPARATORS: [(&str, T); 7] = [
    ("", T::Auto),
    ("tab", T::Tab),
    ("comma", T::Comma),
    ("semicolon", T::Semicolon),
    ("space", T::Space),
    ("none", T::WholeLines),
    (OTHER, T::OtherSeparator),
];
const CHARSETS: [&str; 5] = ["UTF-8", "GBK", "Big5", "UTF-16LE", "windows-1252"];

pub fn controls(import: &'static ImportState, draft: &ImportDraft) -> Html {
    let Some(preview) = &draft.preview else { return Html::default() };
    let encoding = preview.as_ref().map_or("", |report| &report.encoding);
    // These controls can fix only some failures.
    let is_unfixable = preview.as_ref().is_err_and(|it| {
        !["nothing_usable", "unknown_column", "file_is_not_text"].contains(&it.code())
    });
    if is_unfixable && draft.read_options == Default::default() {
        return Html::default();
    }
    let fields = if draft.columns.len() > 1 { FIELDS.len() } else { 0 };
    let has_text = encoding != "xlsx" && draft.sheets.is_empty();
    let has_charset = has_text && draft.file.is_some() && encoding != "docx";
    // Each control keeps its index even when hidden, so Yew does not recreate the one being typed in.
    let controls = [
        (0..fields).map(|field| column_choice(import, draft, field)).collect(),
        html! { if has_text { { separator_choice(import, &draft.read_options) } } },
        html! { if has_charset { { charset_choice(import, &draft.read_options.charset, encoding) } } },
    ];
    html! {
        if fields > 0 || has_text {
            <section class="sections reading"><h2>{ t(T::HowItWasRead) }</h2>{ group("card padded", controls) }</section>
        }
    }
}

fn separator_choice(import: &'static ImportState, read_options: &ReadOptions) -> Html {
    let chosen = if read_options.has_own_separator { OTHER } else { &read_options.separator };
    let choose = move |choice: String| {
        let is_own = choice == OTHER;
        import
            .edit(|draft| draft.set_separator(if is_own { String::new() } else { choice }, is_own));
    };
    let oninput = on_value(move |text| import.edit(|draft| draft.set_separator(text, true)));
    let own = html! {
        <label class="field own-separator">
            <span>{ t(T::OwnSeparator) }</span>
            <input type="text" value={read_options.separator.clone()} {oninput} autocomplete="off" autocapitalize="none" />
        </label>
    };
    let usual = select(T::Separator, chosen, options(&SEPARATORS), choose);
    html! { <>{ usual }{ read_options.has_own_separator.then_some(own) }</> }
}

fn column_choice(import: &'static ImportState, draft: &ImportDraft, index: usize) -> Html {
    let (field, _, label) = FIELDS[index];
    let read_from: Vec<_> = draft.columns.iter().filter(|it| it.field == Some(field)).collect();
    let chosen = match (&draft.read_options.columns[index], &read_from[..]) {
        (chosen, _) if !chosen.is_empty() => chosen.clone(),
        (_, []) => "none".into(),
        (_, all) if field == Field::Word && all.len() == draft.columns.len() => "all".into(),
        (_, [first, ..]) => first.number.to_string(),
    };
    let mut all: Vec<_> =
        draft.columns.iter().map(|it| (it.number.to_string(), describe(it))).collect();
    all.extend(options(&[if field == Field::Word {
        ("all", T::EveryColumn)
    } else {
        ("none", T::NoColumn)
    }]));
    select(label, &chosen, all, move |choice| import.edit(|draft| draft.set_column(index, choice)))
}

fn describe(column: &ImportedColumn) -> AttrValue {
    let heading = column.heading.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
    fill(T::Column, &[&column.number.to_string(), &(heading + &column.sample.join(", "))])
}

fn charset_choice(import: &'static ImportState, chosen: &str, detected: &str) -> Html {
    let auto = if chosen.is_empty() && !detected.is_empty() {
        fill(T::Detected, &[detected])
    } else {
        t(T::Auto)
    };
    let all = [(String::new(), auto)].into_iter().chain(CHARSETS.map(|it| (it.into(), it.into())));
    select(T::Encoding, chosen, all.collect(), move |choice| {
        import.edit(|draft| draft.read_options.charset = choice)
    })
}
