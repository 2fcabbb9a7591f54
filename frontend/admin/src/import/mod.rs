//! The import screen: choose a file or paste text, check the preview, correct it, and confirm.

mod preview;
mod read_options;
mod sheets;

use platform::i18n::{AdminStrings, T, fill, t};
use platform::route::AdminRoute;
use shared::api::{ImportReport, List};
use ui::form::Form;
use ui::rows::{skipped, warning, word_count};
use ui::search::on_value;
use ui::{Button, group, icon, on, status, text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::links::{hosting_address, words_address};
use crate::list_lookup::use_list;
use crate::state::import::{ImportDraft, ImportState};
use crate::state::{Admin, use_admin};
use crate::widgets::toggle;

#[component]
pub fn ImportScreen() -> Html {
    let admin = use_admin();
    let import = &admin.import;
    // Leaving the screen clears a finished import, but keeps an unfinished one.
    use_effect_with((), move |()| {
        move || _ = import.draft().is_done.then(|| import.edit(ImportDraft::clear))
    });
    let draft = import.draft();
    // The lookup also finds a list by a former name, but importing under that name makes a new list.
    let list = use_list(draft.list.trim())
        .filter(|it| shared::text::key(&it.name) == shared::text::key(&draft.list));
    let report = draft.preview.clone().and_then(Result::ok);
    if let Some(report) = report.as_ref().filter(|_| draft.is_done) {
        return success(admin, report, draft.list.trim());
    }

    let ondragover = |event: DragEvent| event.prevent_default();
    let ondrop = move |event: DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|it| it.files()?.get(0)) {
            event.prevent_default();
            import.edit(|draft| draft.set_file(Some(file)));
        }
    };
    let summary = match &draft.preview {
        Some(Ok(report)) => preview::summary(report),
        Some(Err(failure)) => {
            let lines = skipped(
                &failure.skipped()[..failure.skipped().len().min(3)],
                failure.skipped().len() as u32,
            );
            let cause = group("card padded", [text("failure", failure.text())]);
            let warnings = failure.warnings().iter().map(warning);
            html! { <>{ cause }{ for warnings }{ sheets::read_anyway_button(import, failure) }{ group("sections", [lines]) }</> }
        }
        None if draft.is_stale => status::waiting(),
        None => group("status awaiting", [icon("list"), text("blurb", t(T::FormsRead))]),
    };
    html! {
        <div class="import" {ondragover} {ondrop}>
            { group("card padded", [source(import, &draft), destination(admin, &draft, list)]) }
            <div class="sections outcome" aria-busy={draft.is_stale.then_some("true")}>
                <div role="status" class="fields">{ summary }</div>
                { sheets::choices(import, &draft) }
                { report.as_deref().map(|report| preview::entries(import, report, &draft.read_options.omitted)) }
                { preview::omitted(import, &draft.read_options.omitted) }
            </div>
            { read_options::controls(import, &draft) }
            { group("sections leftovers", report.iter().map(|it| preview::skipped_lines(it))) }
            { report.map(|report| confirm_form(import, &report, draft.is_stale)) }
        </div>
    }
}

/// The chosen file, or else the controls to choose a file or paste text.
fn source(import: &'static ImportState, draft: &ImportDraft) -> Html {
    if let Some(file) = &draft.file {
        let remove = Button::new("round", "close", T::RemoveFile)
            .on(on(move || import.edit(|draft| draft.set_file(None))));
        return group("chosen-file", [icon("list"), text("name", file.name().into()), remove]);
    }
    let onchange = move |event: Event| {
        let file =
            event.target_unchecked_into::<HtmlInputElement>().files().and_then(|all| all.get(0));
        import.edit(|draft| draft.set_file(file));
    };
    let oninput = on_value(move |text| {
        import.edit(|draft| {
            // A different first line means a different text, so the column choices are reset.
            if !text.starts_with(draft.pasted.lines().next().unwrap_or_default()) || text.is_empty()
            {
                (draft.read_options, draft.columns) = Default::default();
            }
            // An edit can renumber the rows, so the omitted ones are reset.
            draft.read_options.omitted.clear();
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

/// The controls for the list that the words go into. `list` is the existing list of that name.
fn destination(admin: &'static Admin, draft: &ImportDraft, list: Option<List>) -> Html {
    let import = &admin.import;
    let editable = list.as_ref().filter(|it| admin.can_edit(it.owner.as_deref()));
    let hint = match (editable, &list) {
        _ if draft.sheet_lists => text("hint", t(T::SheetListsBlurb)),
        (Some(list), _) => text("hint", fill(T::ListHas, &[&word_count(list.words)])),
        (None, Some(_)) => text("failure", t(T::ListIsAnothers)),
        (None, None) => text(
            "hint",
            t(if draft.list.trim().is_empty() { T::NoListHint } else { T::NewListHint }),
        ),
    };
    let oninput =
        on_value(move |name| import.edit(|draft| (draft.list, draft.replace) = (name, false)));
    let onclick = on(move || import.edit(|draft| draft.replace = !draft.replace));
    html! {
        <>
            <div class="field">
                <label>
                    <span>{ t(if draft.sheet_lists { T::ListPrefix } else { T::IntoList }) }</span>
                    <input type="text" value={draft.list.clone()} placeholder={t(T::ListExample)} {oninput} autocomplete="off" />
                </label>
                { hint }
            </div>
            { sheets::sheet_lists_toggle(import, draft) }
            if editable.is_some() || draft.sheet_lists {
                { toggle(T::Replace, t(T::ReplaceBlurb), draft.replace, onclick) }
            }
        </>
    }
}

fn confirm_form(import: &'static ImportState, report: &ImportReport, is_stale: bool) -> Html {
    let label = fill(T::ImportCount, &[&word_count(report.added + report.existing)]);
    let button =
        Button { label, is_disabled: is_stale, ..Button::new("primary", "check", T::Import) };
    let form = Form::new(button, Vec::new(), async move |_, _| import.confirm().await);
    let question = fill(T::ReplaceWarning, &[&word_count(report.unfiled)]);
    group("confirm", [if report.unfiled > 0 { form.asking(question) } else { form }.html()])
}

/// What is shown after the words have been imported.
fn success(admin: &'static Admin, report: &ImportReport, list: &str) -> Html {
    let import = &admin.import;
    let words = word_count(report.added + report.existing);
    let lists = Vec::from_iter(report.sheets.iter().filter_map(|it| it.list.as_deref()));
    let message = if !lists.is_empty() {
        fill(T::ImportedIntoLists, &[&words, &lists.join(" · ")])
    } else if list.is_empty() {
        fill(T::Imported, &[&words])
    } else {
        fill(T::ImportedInto, &[&words, list])
    };
    let me = admin.api.user().filter(|_| list.is_empty()).map(|it| it.username);
    let see = match lists.is_empty() {
        true => Button::new("primary", "book", T::SeeThem)
            .to(words_address(list, &me.unwrap_or_default())),
        false => Button::new("primary", "list", T::SeeLists).to(AdminRoute::Lists),
    };
    let open_room = (!list.is_empty() && lists.is_empty())
        .then(|| Button::new("", "people", T::OpenARoom).to(hosting_address(list)));
    let again =
        Button::new("", "upload", T::ImportAnother).on(on(move || import.edit(ImportDraft::clear)));
    let removed = (report.unfiled > 0)
        .then(|| text("notice", fill(T::LeftList, &[&word_count(report.unfiled)])));
    let headline = html! { <h2 role="status">{ message }</h2> };
    let card = [
        group("logo", [icon("check")]),
        headline,
        preview::counts(report),
        removed.unwrap_or_default(),
        group("actions", [see, open_room.unwrap_or_default(), again]),
    ];
    group(
        "sections",
        [group("card padded celebration", card), skipped(&report.skipped, report.skipped_count)],
    )
}
