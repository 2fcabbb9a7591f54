//! The worksheets. The same words always give the same sheet, so a key that is printed later still fits.

use platform::i18n::{SchoolStrings, T, fill, t};
use shared::api::Card;
use shared::rng::Rng;
use shared::words::meaning::gist;
use shared::words::spelling::{with_gap, without_word};
use ui::qr::Qr;
use ui::rows::picture;
use ui::{group, text};
use yew::prelude::*;

use crate::widgets::meaning;
use crate::words::Words;

/// The most pairs in one matching exercise, and sentences under one box of words.
const GROUP: usize = 12;
/// How large a QR code is printed. A module is then seven dots of a 300 dpi printer.
const MODULE_MICRONS: usize = 600;
const SMALLEST_CODE_MM: usize = 30;

pub fn sheets(kind: &str, words: &Words, code: Option<Qr>) -> Html {
    let all = Vec::from_iter(&words.cards);
    let (task, content, key, used) = match kind {
        "copying" => (T::CopyTask, copying(&all), None, all),
        "dictation" => (
            T::DictationTask,
            dictation(&all),
            Some(key(all.iter().map(|it| it.word.clone()))),
            all,
        ),
        "matching" => {
            let used = Vec::from_iter(all.into_iter().filter(|it| !clue(it).is_empty()));
            let (content, answers) = matching(&used);
            (T::MatchTask, content, Some(key(answers)), used)
        }
        "gaps" => {
            let used = Vec::from_iter(all.into_iter().filter(|it| gap(it).is_some()));
            let (content, answers) = gaps(&used);
            (T::GapTask, content, Some(key(answers)), used)
        }
        _ => (T::ListTask, list(&all), None, all),
    };
    let left_out = Vec::from_iter(
        words.cards.iter().filter(|it| !used.contains(it)).map(|it| it.word.as_str()),
    )
    .join(", ");
    let lacking = if kind == "gaps" { T::HaveNoSentence } else { T::HaveNoMeaning };
    let blanks = [T::PupilName, T::TheirClass, T::TheDay].map(|it| text("signature", t(it)));
    html! {
        <>
            if !left_out.is_empty() { { text("notice unprinted", fill(lacking, &[&left_out])) } }
            if !used.is_empty() {
                <article class="sheet-of-paper"><h2>{ &words.title }</h2>{ group("blanks", blanks) }{ text("task", t(task)) }{ content }{ code.map(home_code) }</article>
                if let Some(key) = key { <article class="sheet-of-paper"><h2>{ fill(T::AnswerKey, &[&words.title]) }</h2>{ key }</article> }
            }
        </>
    }
}

fn home_code(code: Qr) -> Html {
    let width = format!("width:{}mm", (code.side() * MODULE_MICRONS / 1000).max(SMALLEST_CODE_MM));
    html! { <div class="home-code"><img src={code.address()} alt={t(T::QrCode)} style={width} />{ text("", t(T::ScanToPractise)) }</div> }
}

/// A meaning that does not give its word away.
fn clue(card: &Card) -> String {
    without_word(gist(&meaning(card)), &card.word)
}

fn gap(card: &Card) -> Option<String> {
    with_gap(card.example.as_ref()?, &card.word)
}

/// Groups of about one size.
fn groups<'a, 'b>(cards: &'a [&'b Card]) -> impl Iterator<Item = &'a [&'b Card]> {
    cards.chunks(cards.len().div_ceil(cards.len().div_ceil(GROUP).max(1)).max(1))
}

/// Places in another order, in which none stays where it was.
fn deranged(cards: &[&Card]) -> Vec<usize> {
    let seed = cards
        .iter()
        .flat_map(|it| it.word.bytes())
        .fold(0_u32, |sum, byte| sum.wrapping_mul(31) ^ u32::from(byte));
    let (mut order, mut rng) = (Vec::from_iter(0..cards.len()), Rng::new(seed));
    while cards.len() > 1 && order.iter().enumerate().any(|(place, &it)| place == it) {
        rng.shuffle(&mut order);
    }
    order
}

fn key(answers: impl IntoIterator<Item = String>) -> Html {
    html! { <ol class="answer-key" lang="en">{ for answers.into_iter().map(|it| html! { <li>{ it }</li> }) }</ol> }
}

fn list(cards: &[&Card]) -> Html {
    let row = |(number, card): (u32, &&Card)| {
        let phonetic = card.phonetic.as_ref().map(|it| format!("/{it}/"));
        html! {
            <tr>
                <td>{ number }</td><td>{ picture(&card.picture) }</td>
                <th scope="row"><b lang="en">{ &card.word }</b><small>{ phonetic }</small></th>
                <td>{ meaning(card) }<small lang="en">{ card.example.clone() }</small></td>
            </tr>
        }
    };
    html! { <table class="word-list">{ for (1..).zip(cards).map(row) }</table> }
}

fn copying(cards: &[&Card]) -> Html {
    let row = |card: &&Card| html! { <tr><th scope="row"><b lang="en">{ &card.word }</b><small>{ clue(card) }</small></th><td><i class="rule" /></td></tr> };
    html! { <table class="copying">{ for cards.iter().map(row) }</table> }
}

/// Each word is written from its meaning, or as the teacher says it.
fn dictation(cards: &[&Card]) -> Html {
    html! { <ol class="two-columns">{ for cards.iter().map(|it| html! { <li>{ clue(it) }<i class="rule" /></li> }) }</ol> }
}

fn matching(cards: &[&Card]) -> (Html, Vec<String>) {
    let (mut tables, mut answers) = (Vec::new(), Vec::new());
    let letter = |place: usize| char::from(b'A' + place as u8);
    for cards in groups(cards) {
        let (order, first) = (deranged(cards), answers.len() + 1);
        let row = |(place, card): (usize, &&Card)| {
            html! { <tr><th scope="row" lang="en">{ format!("{}. {}", first + place, card.word) }</th><td>{ "(\u{2003}\u{2003})" }</td><td>{ format!("{}. {}", letter(place), clue(cards[order[place]])) }</td></tr> }
        };
        tables.push(
            html! { <table class="matching">{ for cards.iter().enumerate().map(row) }</table> },
        );
        // Two words may have one meaning, and then either letter is right.
        let letters = |card: &Card| {
            Vec::from_iter(
                (0..cards.len())
                    .filter(|&it| clue(cards[order[it]]) == clue(card))
                    .map(|it| letter(it).to_string()),
            )
            .join(" / ")
        };
        answers.extend(cards.iter().map(|it| format!("{}\u{2003}{}", letters(it), it.word)));
    }
    (tables.into_iter().collect(), answers)
}

fn gaps(cards: &[&Card]) -> (Html, Vec<String>) {
    let (mut parts, mut answers) = (Vec::new(), Vec::new());
    for cards in groups(cards) {
        let asked = Vec::from_iter(deranged(cards).into_iter().map(|it| cards[it]));
        let sentence = |card: &&Card| {
            html! { <li><span lang="en">{ gap(card).map(|it| it.replace("___", "______________")) }</span><small>{ card.example_zh.clone() }</small></li> }
        };
        parts.push(html! {
            <div class="gap-group">
                <p class="word-box" lang="en">{ for cards.iter().map(|it| html! { <span>{ &it.word }</span> }) }</p>
                <ol start={(answers.len() + 1).to_string()}>{ for asked.iter().map(sentence) }</ol>
            </div>
        });
        answers.extend(asked.iter().map(|it| it.word.clone()));
    }
    (parts.into_iter().collect(), answers)
}
