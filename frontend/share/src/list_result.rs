//! How a list has gone on this device, as a picture that a parent sends to the teacher.

use api::my_words::marks::{self, Mark};
use api::remote::use_remote;
use platform::format::count;
use platform::i18n::{ShareStrings, T, fill, t};
use platform::route::practice_address;
use platform::url::with_query;
use shared::api::{BankWord, Page};
use shared::words::meaning::gist;
use ui::picture::{self, Picture, Row};
use ui::{Button, group, status, text};
use yew::prelude::*;

use crate::sender::{Signature, use_signature};

/// Of a longer list, the picture has only the words that were answered last, and no meanings.
const MOST_ROWS: usize = 100;
const GREEN: &str = "#13733d";
const AMBER: &str = "#a86400";
const RED: &str = "#b3261e";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub list: String,
}

#[component]
pub fn ListResult(Props { list }: &Props) -> Html {
    platform::refresh::use_refresh();
    let words =
        use_remote(with_query("words", &[("list", list), ("limit", &MOST_ROWS.to_string())]));
    let Signature { field, name, line } = use_signature();
    let content = status::loaded(words.get(), |words| {
        let picture = picture::show(
            &draw(list, &line, words),
            format!("{name} {list}").trim(),
            t(T::SaveResult),
        );
        html! { <>{ group("card padded", [text("", t(T::ResultBlurb)), field]) }{ picture }</> }
    });
    let back = Button::new("", "book", T::BackToList).to(practice_address(list));
    ui::page::titled("account", T::SendMyResult, vec![group("sent", [content, back])])
}

fn draw(list: &str, signature: &str, Page { items, total }: Page<BankWord>) -> Option<AttrValue> {
    let marks = marks::of(list);
    let right = |test: fn(&Mark) -> bool| {
        count(marks.iter().filter(|it| it.was_right == Some(true) && test(it)).count() as u32)
    };
    let mut picture = Picture::titled(list)?;
    picture.figure(&format!("{} / {}", right(|_| true), count(total)));
    picture.caption(&fill(
        T::CleanAndTyped,
        &[&right(|it| it.misses == 0), &right(|it| it.was_typed)],
    ));
    picture.caption(signature);
    if total as usize > MOST_ROWS {
        picture.rows(marks.iter().rev().take(MOST_ROWS).map(|it| row(&it.word, "", Some(it))));
    } else {
        picture.rows(items.iter().map(|BankWord { word, meaning_zh, meaning_en, .. }| {
            row(
                word,
                meaning_zh.as_ref().or(meaning_en.as_ref()).map_or("", |it| gist(it)),
                marks.iter().find(|it| it.word == *word),
            )
        }));
    }
    picture.finish()
}

fn row(word: &str, meaning: &str, mark: Option<&Mark>) -> Row {
    let misses =
        mark.filter(|it| it.misses > 0).map(|it| fill(T::MissesSoFar, &[&count(it.misses)]));
    let (sign, sign_colour, state) = match mark {
        None => ("–", None, Some(T::NotAskedYet)),
        Some(Mark { was_right: None, .. }) => ("–", None, Some(T::OnlySeen)),
        Some(Mark { was_right: Some(false), .. }) => ("✗", Some(RED), None),
        Some(mark) => {
            let (sign, colour) = if mark.misses == 0 { ("✓", GREEN) } else { ("○", AMBER) };
            (sign, Some(colour), Some(if mark.was_typed { T::WasTyped } else { T::WasRight }))
        }
    };
    let below =
        Vec::from_iter(state.map(t).iter().chain(&misses).map(AttrValue::as_str)).join(" · ");
    Row {
        sign: sign.into(),
        sign_colour,
        word: word.into(),
        below: Some(below),
        meaning: meaning.into(),
    }
}
