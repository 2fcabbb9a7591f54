//! Importing: drop or paste a list, see how it was read, put that right, and confirm.

mod draft;
mod preview;
mod reading;

use shared::api::{ImportReport, List};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::lists::use_list;
use super::widgets::toggle;
use super::{manages, words};
use crate::client::session;
use crate::games::words::room;
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::form::Form;
use crate::ui::rows::{skipped, word_count};
use crate::ui::search::on_value;
use crate::ui::{Button, group, icon, on, status, text};
use draft::{Draft, edit};

/// Opens the screen with a list already named.
pub fn start_for(list: &str) {
    edit(|draft| {
        draft.clear();
        draft.list = list.into();
    });
    nav::go("admin/import");
}

#[component]
pub fn Import() -> Html {
    use_effect_with((), |()| || _ = draft::current().is_done.then(|| edit(Draft::clear)));
    let draft = draft::current();
    let list = use_list(draft.list.trim());
    let report = draft.preview.clone().and_then(Result::ok);
    if let Some(report) = report.as_ref().filter(|_| draft.is_done) {
        return done(report, draft.list.trim());
    }

    let ondragover = |event: DragEvent| event.prevent_default();
    let ondrop = |event: DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|it| it.files()?.get(0)) {
            event.prevent_default();
            edit(|draft| draft.set_file(Some(file)));
        }
    };
    let outcome = match &draft.preview {
        Some(Ok(report)) => preview::summary(report),
        Some(Err(failure)) => {
            let lines = skipped(
                &failure.skipped()[..failure.skipped().len().min(3)],
                failure.skipped().len() as u32,
            );
            html! { <>{ group("card padded", [text("failure", failure.text())]) }{ group("sections", [lines]) }</> }
        }
        None if draft.is_stale => status::waiting(),
        None => group("status awaiting", [icon("list"), text("blurb", t(T::FormsRead))]),
    };
    html! {
        <div class="import" {ondragover} {ondrop}>
            { group("card padded", [source(&draft), destination(&draft, list)]) }
            <div class="sections outcome" aria-busy={draft.is_stale.then_some("true")}>
                <div role="status" class="fields">{ outcome }</div>
                { report.as_deref().map(preview::entries) }
            </div>
            { reading::controls(&draft) }
            { group("sections leftovers", report.iter().map(|it| skipped(&it.skipped, it.skipped_count))) }
            { report.map(|report| confirmation(&report, draft.is_stale)) }
        </div>
    }
}

fn source(draft: &Draft) -> Html {
    if let Some(file) = &draft.file {
        let remove = Button::new("round", "close", T::RemoveFile)
            .on(on(|| edit(|draft| draft.set_file(None))));
        return group("chosen-file", [icon("list"), text("name", file.name().into()), remove]);
    }
    let onchange = |event: Event| {
        let file =
            event.target_unchecked_into::<HtmlInputElement>().files().and_then(|all| all.get(0));
        edit(|draft| draft.set_file(file));
    };
    let oninput = on_value(|text| {
        edit(|draft| {
            // Columns chosen for one text say nothing about the next.
            if !text.starts_with(draft.pasted.lines().next().unwrap_or_default()) || text.is_empty()
            {
                (draft.reading, draft.columns) = Default::default();
            }
            draft.pasted = text;
        });
    });
    html! {
        <>
            <label class="dropzone">
                <input class="unseen" type="file" {onchange} />
                <span>{ icon("upload") }<b>{ t(T::ChooseFile) }</b><small>{ t(T::FileKinds) }</small></span>
            </label>
            <label class="field">
                <span>{ t(T::OrPaste) }</span>
                <textarea rows="4" placeholder={t(T::PasteHint)} defaultvalue={draft.pasted.clone()} {oninput}
                    autocapitalize="none" spellcheck="false" />
            </label>
        </>
    }
}

fn destination(draft: &Draft, list: Option<List>) -> Html {
    let existing = list.as_ref().filter(|it| manages(it.owner.as_deref()));
    let hint = match (existing, &list) {
        (Some(list), _) => text("hint", fill(T::ListHas, &[&word_count(list.words)])),
        (None, Some(_)) => text("failure", t(T::ListIsAnothers)),
        (None, None) => text(
            "hint",
            t(if draft.list.trim().is_empty() { T::NoListHint } else { T::NewListHint }),
        ),
    };
    let oninput = on_value(|name| edit(|draft| (draft.list, draft.replace) = (name, false)));
    let flip = on(|| edit(|draft| draft.replace = !draft.replace));
    html! {
        <>
            <div class="field">
                <label>
                    <span>{ t(T::IntoList) }</span>
                    <input type="text" value={draft.list.clone()} placeholder={t(T::ListExample)} {oninput} autocomplete="off" />
                </label>
                { hint }
            </div>
            { existing.map(|_| toggle(T::Replace, t(T::ReplaceBlurb), draft.replace, flip)) }
        </>
    }
}

fn confirmation(report: &ImportReport, is_stale: bool) -> Html {
    let label = fill(T::ImportCount, &[&word_count(report.added + report.existing)]);
    let button =
        Button { label, is_disabled: is_stale, ..Button::new("primary", "check", T::Import) };
    let form = Form::new(button, Vec::new(), async |_| draft::confirm().await);
    let question = fill(T::ReplaceWarning, &[&word_count(report.unfiled)]);
    group("confirm", [if report.unfiled > 0 { form.asking(question) } else { form }.html()])
}

fn done(report: &ImportReport, list: &str) -> Html {
    let words = word_count(report.added + report.existing);
    let news = if list.is_empty() {
        fill(T::Imported, &[&words])
    } else {
        fill(T::ImportedInto, &[&words, list])
    };
    let me = session::user().filter(|_| list.is_empty()).map(|it| it.username);
    let see = Button::new("primary", "book", T::SeeThem)
        .to(&words::address(list, &me.unwrap_or_default()));
    let race = (!list.is_empty())
        .then(|| Button::new("", "people", T::OpenARoom).to(&room::hosting_address(list)));
    let again = Button::new("", "upload", T::ImportAnother).on(on(|| edit(Draft::clear)));
    let left = (report.unfiled > 0)
        .then(|| text("notice", fill(T::LeftList, &[&word_count(report.unfiled)])));
    let headline = html! { <h2 role="status">{ news }</h2> };
    let card = [
        group("logo", [icon("check")]),
        headline,
        preview::counts(report),
        left.unwrap_or_default(),
        group("actions", [see, race.unwrap_or_default(), again]),
    ];
    group(
        "sections",
        [group("card padded celebration", card), skipped(&report.skipped, report.skipped_count)],
    )
}
