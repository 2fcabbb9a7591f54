//! Overruling how a file was read: its columns, its separator and its encoding.

use shared::api::{Field, ImportedColumn};
use yew::prelude::*;

use super::draft::{Draft, FIELDS, edit};
use crate::admin::widgets::options;
use crate::i18n::{T, fill, t};
use crate::ui::group;
use crate::ui::search::select;

const SEPARATORS: [(&str, T); 6] = [
    ("", T::Auto),
    ("tab", T::Tab),
    ("comma", T::Comma),
    ("semicolon", T::Semicolon),
    ("space", T::Space),
    ("none", T::WholeLines),
];
const CHARSETS: [&str; 5] = ["UTF-8", "GBK", "Big5", "UTF-16LE", "windows-1252"];

pub fn controls(draft: &Draft) -> Html {
    let Some(preview) = &draft.preview else { return Html::default() };
    let encoding = preview.as_ref().map_or("", |report| &report.encoding);
    let is_hopeless = preview.as_ref().is_err_and(|it| {
        !["nothing_usable", "unknown_column", "file_is_not_text"].contains(&it.code())
    });
    if is_hopeless && draft.reading == Default::default() {
        return Html::default();
    }
    let mut controls = Vec::new();
    if draft.columns.len() > 1 {
        controls.extend((0..FIELDS.len()).map(|field| column_choice(draft, field)));
    }
    if encoding != "xlsx" {
        controls.push(select(
            T::Separator,
            &draft.reading.separator,
            options(&SEPARATORS),
            |choice| {
                edit(|draft| {
                    (draft.reading.separator, draft.reading.columns) = (choice, Default::default())
                });
            },
        ));
        controls
            .extend(draft.file.as_ref().map(|_| charset_choice(&draft.reading.charset, encoding)));
    }
    html! {
        if !controls.is_empty() {
            <section class="sections reading"><h2>{ t(T::HowItWasRead) }</h2>{ group("card padded", controls) }</section>
        }
    }
}

fn column_choice(draft: &Draft, index: usize) -> Html {
    let (field, _, label) = FIELDS[index];
    let read_from: Vec<_> = draft.columns.iter().filter(|it| it.field == Some(field)).collect();
    let chosen = match (&draft.reading.columns[index], &read_from[..]) {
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
    select(label, &chosen, all, move |choice| edit(|draft| draft.set_column(index, choice)))
}

fn describe(column: &ImportedColumn) -> AttrValue {
    let heading = column.heading.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
    fill(T::Column, &[&column.number.to_string(), &(heading + &column.sample.join(", "))])
}

fn charset_choice(chosen: &str, found: &str) -> Html {
    let auto = if chosen.is_empty() && !found.is_empty() {
        fill(T::Detected, &[found])
    } else {
        t(T::Auto)
    };
    let all = [(String::new(), auto)].into_iter().chain(CHARSETS.map(|it| (it.into(), it.into())));
    select(T::Encoding, chosen, all.collect(), |choice| {
        edit(|draft| draft.reading.charset = choice)
    })
}
