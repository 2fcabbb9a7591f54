//! A setter's page: add words, see what became of each, and earn XP.

use shared::accounts::Role;
use shared::api::{BankWord, ImportReport, ImportStatus, Skipped, User};
use yew::prelude::*;

use super::{level, lobby, page, practice, section};
use crate::client::{self, Outcome, encode, remote, session, with_query};
use crate::engine::audio;
use crate::engine::refresh::use_refresh;
use crate::i18n::{T, fill, t, translate};
use crate::ui::account::approval_notice;
use crate::ui::collection::collection;
use crate::ui::form::{Fields, Form};
use crate::ui::rows::{entry, imported, lines, listing, removal, skipped_row, span};
use crate::ui::{Button, group, status, text};

const RESULTS_SHOWN: usize = 200;

/// What the last words came to.
#[derive(Default)]
struct Results {
    report: Option<ImportReport>,
    skipped: Vec<Skipped>,
    xp: i32,
    new_level: Option<u32>,
    /// How many times words have gone in. Each gives a fresh box.
    round: u32,
}

#[component]
pub fn SetWords() -> Html {
    use_refresh();
    let results = use_state(Results::default);
    let content = status::loaded(session::visit(), |visit| match visit.user {
        Some(user) if user.role != Role::Player => workbench(&user, &results),
        Some(_) => text("notice", t(T::SettersOnly)),
        None => group("card padded", [lobby::invitation(T::SettersOnly)]),
    });
    page(T::SetWords, "words", vec![content])
}

fn workbench(user: &User, results: &UseStateHandle<Results>) -> Html {
    let field = html! {
        <label class="field" key={results.round}>
            <span>{ t(T::WordsToAdd) }</span>
            <textarea name="words" rows="4" placeholder={t(T::WordsToAddHint)} autocapitalize="none" />
        </label>
    };
    let (setter, round) = (results.setter(), results.round);
    let add =
        async move |fields: Fields| add(fields.get("words"), round).await.map(|it| setter.set(it));
    let form = Form::new(Button::new("primary", "plus", T::Add), vec![field], add).html();
    let bar = if user.role == Role::Setter { level::bar(user) } else { Html::default() };
    let own = |path, filter| with_query(path, &[(filter, &user.username)]);
    group(
        "stack",
        [
            approval_notice(),
            group("card padded", [bar, form]),
            outcome(results),
            section(
                T::MyWords,
                collection(own("words?sort=added", "author"), T::NoOwnWords, own_word),
            ),
            section(T::MyLists, collection(own("lists", "owner"), T::NoOwnLists, practice::row)),
            Button::new("", "book", T::Manage).to(&own("admin/words", "author")),
        ],
    )
}

async fn add(words: String, round: u32) -> Outcome<Results> {
    let before = session::user();
    let report: ImportReport =
        match client::send("POST", "bank/import?charset=utf-8&separator=any", words.into()).await {
            Err(failure) if !failure.skipped().is_empty() => {
                return Ok(Results {
                    skipped: failure.skipped().into(),
                    round,
                    ..Results::default()
                });
            }
            Err(failure) if failure.code() == "file_empty" => {
                return Err(client::Failure::Local(T::NoUsableWord));
            }
            reply => client::decode(reply?)?,
        };
    session::load().await;
    remote::reload();
    let change = before.zip(session::user());
    let xp = change.as_ref().map_or(0, |(before, after)| after.xp.wrapping_sub(before.xp) as i32);
    let new_level =
        change.filter(|(before, after)| after.level > before.level).map(|it| it.1.level);
    audio::play(if new_level.is_some() { "words.levelUp" } else { "words.right" });
    Ok(Results {
        skipped: report.skipped.clone(),
        report: Some(report),
        xp,
        new_level,
        round: round + 1,
    })
}

fn outcome(Results { report, skipped, xp, new_level, .. }: &Results) -> Html {
    let mut rows: Vec<_> =
        skipped.iter().take(RESULTS_SHOWN).map(|it| (it.line, skipped_row(it))).collect();
    let mut total = skipped.len() as u32;
    let mut notes = Vec::new();
    if let Some(report) = report {
        rows.extend(report.entries.iter().take(RESULTS_SHOWN).map(|word| {
            let tag = match word.status {
                ImportStatus::Added => span("tag good", t(T::WasAdded)),
                ImportStatus::Existing => span("tag", t(T::WasThere)),
            };
            (word.line, imported(word, Some(tag)))
        }));
        total = report.added + report.existing + report.skipped_count;
        notes.extend(
            report
                .warnings
                .iter()
                .map(|it| text("notice", translate(&it.code, &it.args, &it.detail))),
        );
    }
    rows.sort_by_key(|&(line, _)| line);
    let rows = rows.into_iter().map(|(_, row)| row).collect();
    html! {
        <div class="stack titled results" role="status">
            if *xp != 0 { { group("prizes", level::news(*xp, *new_level)) } }
            { notes }
            { listing(T::Results, rows, total) }
        </div>
    }
}

fn own_word(word: BankWord) -> Html {
    let delete =
        removal(fill(T::DeleteWord, &[&word.word]), format!("words/{}", encode(&word.word)));
    let about = lines(entry(&word.word, [&word.phonetic, &word.meaning_zh, &word.meaning_en]));
    html! { <li class="item removable" key={word.word}>{ about }{ delete }</li> }
}
