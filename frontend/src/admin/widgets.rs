//! The pieces that only these pages use.

use gloo::timers::callback::Timeout;
use shared::api::Skipped;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::engine::json;
use crate::i18n::{T, fill, t, translate};
use crate::ui::format::count;
use crate::ui::{self, Click, group, icon, text};

/// How long typing must pause before the server is asked.
pub const PAUSE_MS: u32 = 250;
const SKIPPED_SHOWN: usize = 200;

/// A handler that gets what an `input` or a `change` has left in its control.
pub fn on_value<E: AsRef<Event> + 'static>(handle: impl Fn(String) + 'static) -> Callback<E> {
    Callback::from(move |event: E| {
        let control = JsValue::from(event.as_ref().target());
        handle(json::get(&control, "value").as_string().unwrap_or_default());
    })
}

/// A search box, and what it has held since typing last paused.
#[hook]
pub fn use_search(label: T) -> (Html, String) {
    let (query, timer) = (use_state(String::new), use_mut_ref(|| None));
    let setter = query.setter();
    let oninput = on_value(move |text| {
        let setter = setter.clone();
        timer.replace(Some(Timeout::new(PAUSE_MS, move || setter.set(text))));
    });
    let input = html! {
        <input type="search" aria-label={t(label)} placeholder={t(label)} {oninput} autocapitalize="none" autocorrect="off" />
    };
    (group("search", [icon("search"), input]), query.trim().into())
}

/// A drop-down of values, each with its text.
pub fn select(
    label: T,
    chosen: &str,
    options: Vec<(String, AttrValue)>,
    choose: impl Fn(String) + 'static,
) -> Html {
    let option = |(value, text): (String, AttrValue)| {
        let is_chosen = JsValue::from(value == chosen);
        html! { <option key={format!("{value} {}", value == chosen)} {value} ~defaultSelected={is_chosen}>{ text }</option> }
    };
    html! {
        <label class="select">
            <span>{ t(label) }</span>
            <select onchange={on_value(choose)}>{ for options.into_iter().map(option) }</select>
        </label>
    }
}

/// Options whose texts are interface strings.
pub fn options(all: &[(&str, T)]) -> Vec<(String, AttrValue)> {
    all.iter().map(|&(value, label)| (value.into(), t(label))).collect()
}

/// A switch, with a line about what it does.
pub fn toggle(label: T, about: AttrValue, is_on: bool, onclick: Click) -> Html {
    group(
        "toggle",
        [
            group("names", [text("name", t(label)), text("blurb", about)]),
            ui::switch(label, is_on, onclick),
        ],
    )
}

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

/// The lines that gave nothing, each with its reason.
pub fn skipped(all: &[Skipped], total: u32) -> Html {
    let row = |line: &Skipped| {
        let reason = span("meaning", translate(&line.code, &line.args, &line.reason));
        let text = lines([span("quoted", line.text.clone()), reason]);
        html! { <li class="item">{ span("line", line.line.to_string()) }{ text }</li> }
    };
    listing(T::SkippedLines, all.iter().take(SKIPPED_SHOWN).map(row).collect(), total)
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
