//! How well the visitor knows their words. The server keeps that for an account, and this browser for a
//! guest. Pages and the hunt ask here, and need not know which.

pub mod open_round;

use api::my_words::Device;
use api::{Api, ApiResult};
use platform::format::count;
use platform::i18n::{T, fill};
use platform::url::{encode, with_query};
use shared::api::{Attempt, BankWord, Card, NewAttempt, Page, Place, Review, Way};
use shared::words::lesson::{LONGEST_UNIT, UNIT, units};
use ui::collection::collection;
use ui::form::Form;
use ui::{Button, rows, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// The most mistakes that a guest's book shows.
const MISTAKES_SHOWN: usize = 100;

fn is_guest(api: &'static Api) -> bool {
    api.user().is_none()
}

/// The unit that someone has got to, or the size of a list that has only one.
pub fn how_far(Place { words, unit, .. }: &Place) -> AttrValue {
    match units(*words) {
        1 => rows::word_count(*words),
        units => fill(T::UnitOf, &[&count(*unit), &count(units)]),
    }
}

/// The book of mistakes. `row` draws a word, with the button that takes it out.
pub fn mistakes(api: &'static Api, row: fn(Review, Html) -> Html) -> Html {
    let question = |review: &Review| fill(T::Forget, &[&review.card.word]);
    if !is_guest(api) {
        return collection("reviews".into(), T::NoReviews, move |review: Review| {
            let forget =
                rows::removal(question(&review), format!("reviews/{}", encode(&review.card.word)));
            row(review, forget)
        });
    }
    let with_button = |review: Review| {
        let word = review.card.word.clone();
        let forget = async move |api: &Api, _| {
            Device::change(&|device| device.clear_misses(&word));
            api.reload();
            Ok(())
        };
        let button =
            Button { label: question(&review), ..Button::new("round danger", "trash", T::Close) };
        let forget = Form::new(button, Vec::new(), forget).asking(question(&review)).html();
        row(review, forget)
    };
    let rows = Vec::from_iter(
        Device::read().mistakes().iter().take(MISTAKES_SHOWN).map(|it| with_button(it.review())),
    );
    match rows.is_empty() {
        true => ui::group("status", [text("blurb", platform::i18n::t(T::NoReviews))]),
        false => html! { <ul class="card items">{ rows }</ul> },
    }
}

/// The route that has a unit's words. It may have some of the next unit's too.
pub fn unit_path(list: &str, unit: u32) -> String {
    let [limit, offset] = [LONGEST_UNIT, (unit - 1) * UNIT].map(|it| it.to_string());
    with_query("words", &[("list", list), ("limit", &limit), ("offset", &offset)])
}

/// Starts a stage or a round. For a guest, it tells the server what this browser knows of the words.
pub async fn start(api: &'static Api, mut new: NewAttempt) -> ApiResult<Attempt> {
    let is_review = is_guest(api) && (new.review || new.mistakes);
    if is_review {
        let device = Device::read();
        let words = if new.review { device.due() } else { device.mistakes() };
        new.met = words.iter().take(UNIT as usize).map(|it| it.for_server()).collect();
    } else if let (true, Some(list), Some(unit)) = (is_guest(api), &new.list, new.unit) {
        let device = Device::read();
        if new.way == Some(Way::Mixed) && !device.my_words(None).days.is_empty() {
            let words: Page<BankWord> = api::decode(
                api.send_promptly("GET", &unit_path(list, unit), JsValue::NULL).await?,
            )?;
            new.met = words
                .items
                .iter()
                .filter_map(|it| Some(device.find(&it.word)?.for_server()))
                .collect();
        }
    }
    let reply = api.send_promptly("POST", "attempts", api::body(&new)).await;
    let attempt: ApiResult<Attempt> = reply.and_then(api::decode);
    // A word that has left the bank would otherwise stay due for ever.
    let asked = match &attempt {
        Ok(attempt) => Some(&attempt.words[..]),
        Err(failure) => (failure.code() == "nothing_due").then_some(&[][..]),
    };
    if let Some(asked) = asked.filter(|_| is_review) {
        let is_gone = |word: &&String| asked.iter().all(|it| !it.eq_ignore_ascii_case(word));
        Device::change(&|device| {
            new.met.iter().map(|it| &it.word).filter(is_gone).for_each(|it| device.forget(it))
        });
    }
    attempt
}

/// Whether a round of review, or of mistakes, has more to follow it.
pub fn has_more(api: &'static Api, goal: &NewAttempt, attempt: &Attempt) -> bool {
    match is_guest(api) {
        true if goal.review => !Device::read().due().is_empty(),
        true => Device::read().mistakes().len() > attempt.words.len(),
        false => attempt.left > 0,
    }
}

/// Notes an answer that the server has judged.
pub fn note_answer(api: &'static Api, card: &Card, way: Way, is_right: bool, list: Option<&str>) {
    if is_guest(api) {
        Device::change(&|device| device.note(card, way, is_right, list));
    }
}

/// Notes that a round of a list has begun or ended.
pub fn note_place(api: &'static Api, goal: &NewAttempt, attempt: &Attempt) {
    if let (true, Some(list), Some(unit)) = (is_guest(api), &goal.list, attempt.unit) {
        let words = (unit - 1) * UNIT + attempt.words.len() as u32 + attempt.left;
        let unit = if attempt.card.is_some() {
            unit
        } else {
            shared::words::lesson::next_unit(unit, attempt.left)
        };
        Device::change(&|device| device.move_place(Place { list: list.clone(), words, unit }));
    }
}
