//! What a game with words came to: the words learnt and missed, and the best for its list.

use api::remote::use_remote;
use engine::records::Records;
use engine::scene::ResultCard;
use platform::format::count;
use platform::i18n::{QuizStrings, T, fill, t};
use platform::json;
use platform::route::{SchoolRoute, WordsRoute, game_address, homework_address};
use shared::api::{Deck, WORDS};
use shared::quiz::{Answers, WordGame};
use shared::run::Session;
use ui::rows::span;
use ui::{Button, text};
use yew::prelude::*;

use crate::menu::row;

/// The part of a list that a best is for. The prefix keeps a list's name from being one that objects already have.
fn key(deck: &Deck) -> String {
    format!("{} {}", deck.part.map_or(0, |it| it.unit), deck.list)
}

/// The best score with a deck, and the id of its run.
pub fn best(records: &Records, deck: &Deck) -> Option<(u32, String)> {
    records.group(WORDS).get(&key(deck))
}

/// Keeps a run's score if it is the best with its deck.
pub fn record<G: WordGame>(records: &Records, session: &Session<G>) {
    let (deck, score) = (&session.game().answers().deck, session.game().score());
    if score > best(records, deck).map_or(0, |it| it.0) {
        records.group(WORDS).set(&key(deck), &(score, &session.run().id));
    }
}

/// The result of a game that is measured by its score, and that earns stars by its answers if `is_finished`.
pub fn card<G: WordGame>(session: &Session<G>, headline: T, is_finished: bool) -> ResultCard {
    let answers = session.game().answers();
    let best = best(&Records::load(G::NAME), &answers.deck);
    ResultCard {
        headline,
        result: (T::Score, count(session.game().score())),
        is_best: answers.stars() > 0 && best.as_ref().is_some_and(|it| it.1 == session.run().id),
        best: best.map(|it| count(it.0)),
        facts: Vec::new(),
        stars: is_finished.then(|| answers.stars()),
        notes: Vec::new(),
        extra: words(G::NAME, answers),
        onward: None,
    }
}

/// The [`summary`], and the way to a long list's next part, or back to the homework.
pub fn words(game: &str, answers: &Answers) -> Html {
    let next = answers.deck.part.map(|part| {
        Button::new("", "onward", T::NextWords).away(&game_address(
            game,
            &answers.deck.list,
            Some(part.next_unit),
        ))
    });
    let work = answers.deck.homework.map(|id| html! { <Homework {id} /> });
    html! { <>{ summary(answers) }{ next.or(work) }{ ui::work::send_result(&answers.deck.list) }</> }
}

#[derive(PartialEq, Properties)]
struct Props {
    id: u32,
}

/// The way to an assignment, which says how much of it is done, or to typing if only that is left.
/// That is read again once the run has been sent.
#[component]
fn Homework(&Props { id }: &Props) -> Html {
    let work = use_remote(format!("assignments/{id}")).raw().and_then(Result::ok);
    let outcome = json::get(&json::get(&work.unwrap_or_default(), "work"), "outcome");
    let outcome = |name| json::get(&outcome, name);
    if outcome("only_typing_left").is_truthy() {
        let typing = homework_address(WordsRoute::Practice.as_ref(), id);
        return Button::new("primary to-typing", "edit", T::TypeToFinish).away(&typing);
    }
    let (icon, label) = match json::to_rust(outcome("percent")) {
        _ if outcome("done").is_truthy() => ("check", t(T::HomeworkIsDone)),
        Some(percent @ 1..) => ("edit", fill(T::HomeworkSoFar, &[&count(percent)])),
        _ => ("edit", t(T::MyHomework)),
    };
    Button { icon, label, ..Button::default() }.away(&SchoolRoute::Work.of(id))
}

/// The missed words with their meanings, and then the learnt ones.
pub fn summary(answers: &Answers) -> Html {
    let missed = Vec::from_iter(
        answers.missed().map(|(word, is_put_right)| row(word, is_put_right.then_some(T::PutRight))),
    );
    let learnt = Vec::from_iter(answers.learnt().map(|it| span("tag", it.word.clone())));
    let heading = |label, words: usize| html! { <h2>{ fill(label, &[&count(words as u32)]) }</h2> };
    html! {
        <div class="word-results" tabindex="0" data-scrolls="" role="group" aria-label={t(T::Words)}>
            { text("name", fill(T::RoundOver, &[&count(answers.right), &count(answers.count())])) }
            if !missed.is_empty() { { heading(T::WordsMissed, missed.len()) }<ul class="items missed-words">{ missed }</ul> }
            if !learnt.is_empty() { { heading(T::WordsLearnt, learnt.len()) }<p class="tags learnt-words" lang="en">{ learnt }</p> }
        </div>
    }
}
