//! The parts of a list's rows. `assets/shell/rows.css` styles them.

use api::Api;
use platform::format::count;
use platform::i18n::{self, T, fill, t, translate};
use shared::accounts::BUILT_IN_ADMIN;
use shared::api::{Card, ImportedWord, List, Notice, Skipped};
use shared::message::Code;
use yew::prelude::*;

use crate::account::{real_username, second_name};
use crate::form::Form;
use crate::{Button, Click, text};

const SKIPPED_SHOWN: usize = 200;
/// The warnings which say that a whole file was misread.
const SEVERE_WARNINGS: [Code; 7] = [
    Code::MostlyDigits,
    Code::MostlyBadBytes,
    Code::MostlyUnsplit,
    Code::MostlyTooLong,
    Code::MostlyWordless,
    Code::MostlyRepeated,
    Code::OneEntry,
];

/// The built-in list of each school level.
pub const LEVELS: [(T, &str); 4] = [
    (T::PrimarySchool, "小学"),
    (T::JuniorSchool, "中考"),
    (T::SeniorSchool, "高考"),
    (T::College, "CET-4"),
];

/// A row that opens something, with an optional extra button after it.
pub fn item(content: Vec<Html>, onclick: Click, extra: Option<Html>) -> Html {
    html! { <li><button class="item" {onclick}>{ content }</button>{ extra }</li> }
}

pub fn span(class: &'static str, text: impl Into<AttrValue>) -> Html {
    html! { <span {class}>{ text.into() }</span> }
}

/// Lines of text, one above another.
pub fn lines(content: impl IntoIterator<Item = Html>) -> Html {
    html! { <span class="lines">{ for content }</span> }
}

/// A word, with its phonetic beside it and its meanings below.
pub fn entry(word: &str, [phonetic, zh, en]: [&Option<String>; 3]) -> Vec<Html> {
    let phonetic = phonetic.as_ref().map(|it| span("phonetic", format!(" /{it}/")));
    let head = html! { <span><b lang="en">{ word }</b>{ phonetic }</span> };
    [head]
        .into_iter()
        .chain([zh, en].into_iter().flatten().map(|it| span("meaning", it.clone())))
        .collect()
}

/// A sentence and its translation, each on a line.
pub fn sentence(example: &Option<String>, zh: &Option<String>) -> Vec<Html> {
    let example =
        example.as_ref().map(|it| html! { <span class="meaning example" lang="en">{ it }</span> });
    example.into_iter().chain(zh.iter().map(|it| span("meaning", it.clone()))).collect()
}

/// All that a card says, in lines.
pub fn card_lines(card: &Card) -> Html {
    let Card { word, phonetic, meaning_zh, meaning_en, example, example_zh, .. } = card;
    lines([entry(word, [phonetic, meaning_zh, meaning_en]), sentence(example, example_zh)].concat())
}

/// A word's picture, which the text beside it explains.
pub fn picture(url: &Option<String>) -> Html {
    html! { if let Some(url) = url { <img class="picture" src={api::media_url(url).to_owned()} alt="" /> } }
}

pub fn word_count(words: u32) -> AttrValue {
    if words == 1 { t(T::OneWord) } else { fill(T::SomeWords, &[&count(words)]) }
}

/// Who made something: their username, or else their alias.
pub fn byline(username: &Option<String>, nickname: &Option<String>) -> Option<AttrValue> {
    Some(fill(T::By, &[real_username(username.as_ref()?).or(nickname.as_deref())?]))
}

/// A nickname, over its username if that is known.
pub fn names(username: &str, nickname: &str) -> Html {
    let username = second_name(username, nickname).map(|it| span("meaning", it.to_owned()));
    lines([span("name", nickname.to_owned())].into_iter().chain(username))
}

/// A built-in list that has only a Chinese name is given its level in English first.
pub fn list_name(name: &str) -> AttrValue {
    let mut levels = LEVELS.into_iter().chain([(T::Postgraduate, "考研")]);
    match levels.find(|it| it.1 == name && !name.is_ascii() && i18n::language() == "en") {
        Some((level, _)) => format!("{} {name}", t(level)).into(),
        None => name.to_owned().into(),
    }
}

/// A list's name, over its size and its owner.
pub fn list_summary(list: &List) -> Html {
    let owner = byline(&list.owner, &list.owner_nickname)
        .filter(|_| list.owner.as_deref() != Some(BUILT_IN_ADMIN));
    let owner = owner.map(|it| format!(" · {it}")).unwrap_or_default();
    lines([
        span("name", list_name(&list.name)),
        span("meaning", format!("{}{owner}", word_count(list.words))),
    ])
}

/// A row's button that asks, and then deletes what is at `path`.
pub fn removal(question: AttrValue, path: String) -> Html {
    let button =
        Button { label: question.clone(), ..Button::new("round danger", "trash", T::Close) };
    let delete = async move |api: &Api, _| {
        api.write("DELETE", &path, &()).await?;
        // Deleting a word takes back its XP.
        api.load_session().await;
        Ok(())
    };
    Form::new(button, Vec::new(), delete).asking(question).html()
}

/// A warning about an import, for the person importing to check.
pub fn warning(notice: &Notice) -> Html {
    let is_severe = SEVERE_WARNINGS.iter().any(|code| code.name() == notice.code);
    let class = if is_severe { "notice alarm" } else { "notice" };
    text(class, translate(&notice.code, &notice.args, &notice.detail))
}

/// A word as an import read it. Meanings that will not be saved are replaced by a notice.
pub fn imported(word: &ImportedWord, tag: Html) -> Html {
    let entry = lines(match word.unsaved {
        true => {
            [entry(&word.word, [&None; 3]), vec![span("meaning reason", t(T::MeaningNotSaved))]]
                .concat()
        }
        false => [
            entry(&word.word, [&word.phonetic, &word.meaning_zh, &word.meaning_en]),
            sentence(&word.example, &word.example_zh),
        ]
        .concat(),
    });
    html! { <li class="item">{ span("line", word.line.to_string()) }{ entry }{ tag }</li> }
}

/// The lines that an import skipped, each with the reason.
pub fn skipped(all: &[Skipped], total: u32) -> Html {
    listing(T::SkippedLines, all.iter().take(SKIPPED_SHOWN).map(skipped_row).collect(), total)
}

pub fn skipped_row(line: &Skipped) -> Html {
    let reason = span("meaning reason", translate(&line.code, &line.args, &line.reason));
    let sheet = line.sheet.clone().map(|name| span("meaning", name));
    let text = lines(sheet.into_iter().chain([span("quoted", line.text.clone()), reason]));
    html! { <li class="item">{ span("line", line.line.to_string()) }{ text }</li> }
}

/// Some rows out of `total`, in a box that scrolls.
pub fn listing(heading: T, rows: Vec<Html>, total: u32) -> Html {
    let more = total - rows.len() as u32;
    html! {
        if total > 0 {
            <section aria-label={t(heading)}>
                <h2>{ t(heading) }</h2>
                <ul class="card items scrolls" tabindex="0">
                    { rows }
                    if more > 0 { <li class="item blurb">{ fill(T::AndMore, &[&count(more)]) }</li> }
                </ul>
            </section>
        }
    }
}
