//! A setter's page: add words, see what became of each, and earn XP.

use api::{Api, ApiResult, use_api};
use engine::audio;
use platform::i18n::{T, WordStrings, fill, t};
use platform::refresh::use_refresh;
use platform::route::{AdminRoute, WordsRoute};
use platform::url::{encode, with_query};
use shared::accounts::Role;
use shared::api::{BankWord, ImportReport, ImportStatus, Skipped, User};
use shared::message::Code;
use ui::account::approval_notice;
use ui::collection::collection;
use ui::form::{Fields, Form};
use ui::rows::{entry, imported, lines, listing, removal, skipped_row, span, warning};
use ui::{Button, group, status, text};
use yew::prelude::*;

use super::practice;
use crate::level;
use crate::widgets::{invitation, page, section};

const RESULTS_SHOWN: usize = 200;

/// What became of the words that were sent last.
#[derive(Default)]
struct Results {
    report: Option<ImportReport>,
    skipped: Vec<Skipped>,
    /// The lines that did not go in, which stay in the box to be put right.
    left_over: String,
    /// How many times words have gone in. Each gives a fresh box.
    batch: u32,
}

#[component]
pub fn SetWords() -> Html {
    use_refresh();
    let (api, results) = (use_api(), use_state(Results::default));
    let content = status::loaded(api.visit(), |visit| match visit.user {
        Some(user) if user.role != Role::Player => editor(api, &user, &results),
        Some(_) => text("notice", t(T::SettersOnly)),
        None => group("card padded", [invitation(api, T::SettersOnly)]),
    });
    page(T::SetWords, WordsRoute::Lobby, vec![content])
}

fn editor(api: &'static Api, user: &User, results: &UseStateHandle<Results>) -> Html {
    let field = html! {
        <label class="field" key={results.batch}>
            <span>{ t(T::WordsToAdd) }</span>
            <textarea name="words" rows="4" defaultvalue={results.left_over.clone()} placeholder={t(T::WordsToAddHint)} autocapitalize="none" />
        </label>
    };
    let (setter, batch) = (results.setter(), results.batch);
    let add = async move |api: &Api, fields: Fields| {
        add(api, fields.get("words"), batch).await.map(|it| setter.set(it))
    };
    let form = Form::new(Button::new("primary", "plus", T::Add), vec![field], add).html();
    let bar = if user.role == Role::Setter { level::bar(user) } else { Html::default() };
    let own = |path, filter| with_query(path, &[(filter, &user.username)]);
    group(
        "stack",
        [
            approval_notice(api),
            group("card padded", [bar, form]),
            result_list(results),
            section(
                T::WordsIAdded,
                collection(own("words?sort=added", "author"), T::NoOwnWords, own_word),
            ),
            section(T::MyLists, collection(own("lists", "owner"), T::NoOwnLists, practice::row)),
            Button::new("", "book", T::Manage).to(own(AdminRoute::Words.as_ref(), "author")),
        ],
    )
}

async fn add(api: &Api, words: String, batch: u32) -> ApiResult<Results> {
    let report: ImportReport = match api
        .send("POST", "bank/import?charset=utf-8&separator=any", (&words).into())
        .await
    {
        Err(failure) if !failure.skipped().is_empty() => {
            return Ok(Results { skipped: failure.skipped().into(), batch, ..Results::default() });
        }
        Err(failure) if failure.code() == "file_empty" => {
            return Err(api::Failure::Local(T::NoUsableWord));
        }
        reply => api::decode(reply?)?,
    };
    api.load_session().await;
    api.reload();
    audio::play(if report.new_level.is_some() { "words.levelUp" } else { "words.right" });
    let (skipped, left_over) = (report.skipped.clone(), left_over(&words, &report.skipped));
    Ok(Results { skipped, left_over, report: Some(report), batch: batch + 1 })
}

fn left_over(typed: &str, skipped: &[Skipped]) -> String {
    let needs_work =
        |line| skipped.iter().any(|it| it.line == line && it.code != Code::Repeated.name());
    let lines = (1..).zip(typed.lines()).filter(|&(line, _)| needs_work(line));
    Vec::from_iter(lines.map(|(_, text)| text)).join("\n")
}

fn result_list(Results { report, skipped, .. }: &Results) -> Html {
    let mut rows: Vec<_> =
        skipped.iter().take(RESULTS_SHOWN).map(|it| (it.line, skipped_row(it))).collect();
    let mut total = skipped.len() as u32;
    let mut notes = Vec::new();
    if let Some(report) = report {
        rows.extend(report.entries.iter().take(RESULTS_SHOWN).map(|word| {
            let tag = match word.status {
                ImportStatus::Added => span("tag good", t(T::WasAdded)),
                ImportStatus::Existing if word.updated => span("tag good", t(T::WasUpdated)),
                ImportStatus::Existing => span("tag", t(T::WasThere)),
            };
            (word.line, imported(word, tag))
        }));
        total = report.added + report.existing + report.skipped_count;
        notes.extend(report.warnings.iter().map(warning));
        if report.xp > 0 {
            notes.push(group("prizes", level::xp_change(report.xp as i32, report.new_level)));
        }
    }
    rows.sort_by_key(|&(line, _)| line);
    let rows = rows.into_iter().map(|(_, row)| row).collect();
    html! {
        <div class="stack titled results" role="status">
            { notes }
            { listing(T::Results, rows, total) }
        </div>
    }
}

fn own_word(word: BankWord) -> Html {
    let delete =
        removal(fill(T::DeleteWord, &[&word.word]), format!("words/{}", encode(&word.word)));
    let about = lines(entry(&word.word, [&word.phonetic, &word.meaning_zh, &word.meaning_en]));
    html! { <li class="item removable" key={word.word.clone()}>{ about }{ ui::speech::row_button(&word.card()) }{ delete }</li> }
}
