//! The parts of a list's rows. `assets/shell/rows.css` styles them.

use shared::accounts::BUILT_IN_ADMIN;
use shared::api::{ImportedWord, List, Skipped};
use yew::prelude::*;

use super::form::Form;
use super::{Button, Click};
use crate::client;
use crate::format::count;
use crate::i18n::{T, fill, t, translate};

const SKIPPED_SHOWN: usize = 200;

/// A row that opens something, with perhaps a button of its own after it.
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

pub fn word_count(words: u32) -> AttrValue {
    if words == 1 { t(T::OneWord) } else { fill(T::SomeWords, &[&count(words)]) }
}

/// A list's name, over its size and its owner.
pub fn list_summary(list: &List) -> Html {
    let owner = list.owner.as_ref().filter(|&name| name != BUILT_IN_ADMIN);
    let owner = owner.map(|name| format!(" · {}", fill(T::By, &[name]))).unwrap_or_default();
    lines([
        span("name", list.name.clone()),
        span("meaning", format!("{}{owner}", word_count(list.words))),
    ])
}

/// A row's button that asks, and then deletes what is at `path`.
pub fn removal(question: AttrValue, path: String) -> Html {
    let button =
        Button { label: question.clone(), ..Button::new("round danger", "trash", T::Close) };
    let delete = async move |_| client::write("DELETE", &path, &()).await.map(drop);
    Form::new(button, Vec::new(), delete).asking(question).html()
}

/// A word as an import took it.
pub fn imported(word: &ImportedWord, tag: Option<Html>) -> Html {
    let entry = lines(entry(&word.word, [&word.phonetic, &word.meaning_zh, &word.meaning_en]));
    html! { <li class="item">{ span("line", word.line.to_string()) }{ entry }{ tag }</li> }
}

/// The lines that gave nothing, each with its reason.
pub fn skipped(all: &[Skipped], total: u32) -> Html {
    listing(T::SkippedLines, all.iter().take(SKIPPED_SHOWN).map(skipped_row).collect(), total)
}

pub fn skipped_row(line: &Skipped) -> Html {
    let reason = span("meaning reason", translate(&line.code, &line.args, &line.reason));
    let text = lines([span("quoted", line.text.clone()), reason]);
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
