//! Starting stages and rounds, and keeping the last few, so that one outlasts a reload.

use api::my_words::marks;
use platform::storage::Slot;
use platform::{json, random};
use shared::api::{Answer, Attempt, NewAttempt, Verdict, Way};
use shared::message::Code;
use shared::rng::Rng;
use shared::words::{Asked, Round, Stage, lesson, spelling};

use super::bank::Bank;
use super::fault::Result;
use super::other_words::Dealt;
use super::{lists, stages};

const MOST_KEPT: usize = 3;
/// A run of stages may meet a word again after this many others.
const RECENT_WORDS: usize = 300;

fn slot() -> Slot {
    Slot::new("rounds", 1)
}

/// The latest first. They stay as the browser parsed them, since only one is ever wanted.
fn kept() -> Vec<wasm_bindgen::JsValue> {
    slot().read().map(|it| json::values(&it).collect()).unwrap_or_default()
}

fn keep(round: &Round) {
    let others = kept().into_iter().filter(|it| json::get(it, "id") != round.id);
    slot().write(&js_sys::Array::from_iter(
        [json::from_rust(round)].into_iter().chain(others).take(MOST_KEPT),
    ));
}

pub fn find(id: &str) -> Result<Round> {
    Ok(kept()
        .into_iter()
        .find(|it| json::get(it, "id") == id)
        .and_then(json::to_rust)
        .ok_or(Code::AttemptNotFound)?)
}

pub fn answer(id: &str, answer: Answer) -> Result<Verdict> {
    let mut round = find(id)?;
    let next = round.answers.len();
    let verdict = round.answer(answer, spelling::decompose, &mut Rng::new(random::number()))?;
    if let Some(list) = round.list.as_ref().filter(|_| round.answers.len() > next) {
        let Asked { card, question, .. } = &round.questions[next];
        marks::note(list, &card.word, question.way, verdict.correct);
    }
    keep(&round);
    Ok(verdict)
}

pub async fn start(bank: &Bank, new: &NewAttempt) -> Result<Attempt> {
    let is_practice = new.list.is_some() || new.review || new.mistakes;
    let round = if is_practice { practice(bank, new).await } else { stage(bank, new).await }?;
    let round = Round { id: random::hex(2), ..round };
    keep(&round);
    Ok(round.view())
}

async fn practice(bank: &Bank, new: &NewAttempt) -> Result<Round> {
    let (dealt, left) = match &new.list {
        Some(name) => {
            let list = lists::open(bank, name).await?;
            let (places, left) =
                lesson::checked_unit(name, list.entries.len() as u32, new.unit.unwrap_or(1))?;
            (Dealt::from_list(bank, list, places), left)
        }
        None => (Dealt::from_met(bank, &new.met).await?, 0),
    };
    if dealt.cards.is_empty() {
        return Err(Code::NothingDue.into());
    }
    let (cards, others) = (dealt.with_strengths(&new.met), dealt.other_words(bank));
    let questions =
        lesson::questions(&cards, new.way.unwrap_or(Way::Flash), &mut others.asker(new.hearing));
    Ok(Round {
        list: new.list.clone(),
        unit: new.unit,
        left,
        repeats_misses: new.way.is_some(),
        questions,
        ..Round::default()
    })
}

async fn stage(bank: &Bank, new: &NewAttempt) -> Result<Round> {
    let stage = Stage::after(new.stage.unwrap_or(1).saturating_sub(1));
    let before = new.previous.as_ref().and_then(|id| find(id).ok()).unwrap_or_default();
    let asked = before.questions.into_iter().take(before.answers.len()).map(|it| it.card.word);
    let met = Vec::from_iter(asked.chain(before.met).take(RECENT_WORDS));
    let seed = new.seed.map_or_else(random::number, |seed| seed ^ stage.number().reverse_bits());
    let cards = stages::draw(bank, stage, new.school_level, &met, Rng::new(seed)).await?;
    Ok(Round {
        stage: Some(stage.number()),
        met,
        questions: cards.into_iter().map(Asked::flash).collect(),
        ..Round::default()
    })
}
