//! Making a list from pasted text, which is read as a server would read it.

use api::{Api, ApiResult, Failure};
use import::words::{self, EntryStatus, ImportError, Imported};
use platform::i18n::{ShareStrings, T, t};
use platform::nav;
use platform::route::practice_address;
use shared::api::{ImportReport, List, Notice};
use shared::words::{ListName, PortableList};
use ui::form::{Fields, Form, field};
use ui::{Button, group, rows};
use yew::prelude::*;

/// A thousand entries with their sentences are well inside it, and a slow phone reads it in a moment.
const MOST_BYTES: usize = 300_000;
const ENTRIES_SHOWN: usize = 50;

/// A text that did not read cleanly, and what to check. Sending the same text again takes it as it was read.
type Doubt = UseStateHandle<Option<(String, Html)>>;

#[component]
pub fn Paste() -> Html {
    platform::refresh::use_refresh();
    let doubt: Doubt = use_state(|| None);
    let hint = t(T::OwnWordsHint);
    let fields = vec![
        html! { <h2>{ t(T::NewOwnList) }</h2> },
        field("list", "off", T::OwnListName, "", None),
        html! { <label class="field"><span>{ t(T::Words) }</span><textarea name="words" rows="7" placeholder={hint} spellcheck="false" autocapitalize="none" /></label> },
        group("fields", doubt.iter().map(|it| it.1.clone())),
    ];
    let make = async move |api: &Api, fields: Fields| make(api, &fields, &doubt).await;
    group(
        "card padded",
        [Form::new(Button::new("primary", "check", T::MakeOwnList), fields, make).html()],
    )
}

async fn make(api: &Api, fields: &Fields, doubt: &Doubt) -> ApiResult<()> {
    let (text, checked) = (fields.get("words"), doubt.as_ref().map(|it| it.0.clone()));
    doubt.set(None);
    if text.trim().is_empty() || text.len() > MOST_BYTES {
        return Err(Failure::Local(if text.len() > MOST_BYTES {
            T::TooMuchPasted
        } else {
            T::NothingPasted
        }));
    }
    let parsed = words::parse_text(&text).map_err(|ImportError { cause, skipped, warnings }| {
        let warnings = warnings.iter().map(|it| rows::warning(&Notice::from(it)));
        doubt.set(Some((
            String::new(),
            warnings.chain([rows::skipped(&skipped, skipped.len() as u32)]).collect(),
        )));
        Failure::from(&cause)
    })?;
    let entries = parsed.entries.clone();
    let report = parsed.report(Imported {
        statuses: vec![EntryStatus::Added; entries.len()],
        ..Imported::default()
    });
    if (report.skipped_count > 0 || !report.warnings.is_empty()) && checked.as_ref() != Some(&text)
    {
        doubt.set(Some((text, findings(&report))));
        return Err(Failure::Local(T::CheckOwnWords));
    }
    let typed = Some(fields.get("list")).filter(|it| !it.trim().is_empty());
    let name: ListName = typed
        .unwrap_or_else(|| t(T::UnnamedList).to_string())
        .parse()
        .map_err(|it| Failure::from(&it))?;
    let list: List = api::decode(
        api.send("POST", "device/lists", PortableList { name, entries }.text().into()).await?,
    )?;
    nav::go(&practice_address(&list.name));
    Ok(())
}

fn findings(report: &ImportReport) -> Html {
    let read =
        report.entries.iter().take(ENTRIES_SHOWN).map(|it| rows::imported(it, Html::default()));
    let lists = [
        rows::skipped(&report.skipped, report.skipped_count),
        rows::listing(T::WordsAsRead, read.collect(), report.added),
    ];
    report.warnings.iter().map(rows::warning).chain(lists).collect()
}
