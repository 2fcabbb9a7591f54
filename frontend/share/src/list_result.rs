//! How a list has gone on this device, as a picture that a parent sends to the teacher.

use api::my_words::Device;
use api::remote::use_remote;
use platform::format::count;
use platform::i18n::{ShareStrings, T, fill, t};
use platform::route::practice_address;
use platform::url::{encode, with_query};
use shared::api::{BankWord, Card, List, Page};
use shared::words::Progress;
use shared::words::meaning::gist;
use ui::picture::{self, Picture, Row};
use ui::{Button, group, status, text};
use yew::prelude::*;

use crate::sender::use_signature;

/// Of a longer list, the picture has only the words that were practised last.
const MOST_ROWS: usize = 100;
const GREEN: &str = "#13733d";
const RED: &str = "#b3261e";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub list: String,
}

#[component]
pub fn ListResult(Props { list }: &Props) -> Html {
    platform::refresh::use_refresh();
    let summary = use_remote(format!("lists/{}", encode(list))).get::<List>();
    let words =
        use_remote(with_query("words", &[("list", list), ("limit", &MOST_ROWS.to_string())]));
    let (name_field, signature) = use_signature();
    let content = status::loaded(summary, |List { name, .. }| {
        status::loaded(words.get(), |Page::<BankWord> { items, total }| {
            let device = Device::read();
            let cards = match total as usize > MOST_ROWS {
                true => {
                    device.of_list(&name).rev().take(MOST_ROWS).map(|it| it.review().card).collect()
                }
                false => Vec::from_iter(items.iter().map(BankWord::card)),
            };
            let progress = |card: &Card| {
                device.find(&card.word).filter(|it| it.is_from(&name)).map(|it| it.progress)
            };
            let drawn =
                draw(&name, &signature, &Vec::from_iter(cards.iter().map(|it| (it, progress(it)))));
            let about = text("", t(T::ResultBlurb));
            html! { <>{ group("card padded", [about, name_field]) }{ picture::show(&drawn, &name, t(T::SaveResult)) }</> }
        })
    });
    let back = Button::new("", "book", T::BackToList).to(practice_address(list));
    ui::page::titled("account", T::SendMyResult, vec![group("sent", [content, back])])
}

fn draw(list: &str, signature: &str, words: &[(&Card, Option<Progress>)]) -> Option<AttrValue> {
    let how_many = |test: fn(Progress) -> bool| {
        count(words.iter().filter(|it| it.1.is_some_and(test)).count() as u32)
    };
    let mut picture = Picture::titled(list)?;
    picture.figure(&format!("{} / {}", how_many(Progress::was_right), words.len()));
    let [right, spelt] = [Progress::was_right, Progress::is_spelt].map(how_many);
    picture.caption(&fill(T::RightAndSpelt, &[&right, &spelt]));
    picture.caption(signature);
    picture.rows(words.iter().map(|&(card, progress)| row(card, progress.unwrap_or_default())));
    picture.finish()
}

fn row(card: &Card, progress: Progress) -> Row {
    let misses = (progress.misses > 0).then(|| fill(T::MissesSoFar, &[&count(progress.misses)]));
    let (sign, sign_colour, state) = match progress.was_right() {
        true => (
            "✓",
            Some(GREEN),
            Some(t(if progress.is_spelt() { T::WasSpelt } else { T::WasRecognised })),
        ),
        false if misses.is_some() => ("✗", Some(RED), None),
        false => ("–", None, Some(t(T::NotAskedYet))),
    };
    let meaning = card.meaning_zh.as_ref().or(card.meaning_en.as_ref()).map_or("", |it| gist(it));
    let below = Vec::from_iter(state.iter().chain(&misses).map(AttrValue::as_str)).join(" · ");
    Row {
        sign: sign.into(),
        sign_colour,
        word: card.word.clone(),
        below: Some(below),
        meaning: meaning.into(),
    }
}
