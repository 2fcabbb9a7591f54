//! A quiz in which the teams take turns. Each gets the same number of questions.

use platform::i18n::{SchoolStrings, T, t};
use platform::random;
use platform::refresh::{refresh, use_refresh};
use shared::api::{Deck, Input};
use shared::quiz::Dealer;
use shared::words::Asked;
use ui::rows::picture;
use ui::speech::Speech;
use ui::{Button, group, on, text};
use yew::prelude::*;

use super::controls::fitted;
use super::teams::{GameProps, Scores};

struct Quiz {
    questions: Vec<Asked>,
    scores: Scores,
    /// The choice that the team has made, while its verdict shows.
    picked: Option<usize>,
}

impl Quiz {
    /// Every word is asked, by its spelling or its meaning. Spelling it out would need a keyboard.
    fn new(deck: &Deck, teams: usize) -> Self {
        let (mut deck, mut questions) = (deck.clone(), Vec::new());
        let count = deck.words.len().next_multiple_of(teams);
        for round in 0..2 {
            deck.words
                .iter_mut()
                .enumerate()
                .for_each(|(place, it)| it.strength = ((place + round) % 2) as u8);
            let mut dealer = Dealer::new(&deck, random::number());
            let mut dealt = Vec::from_iter(deck.words.iter().map(|_| dealer.deal(&deck).1));
            dealt.retain(|it| matches!(it.question.input, Input::Choose { .. }));
            shared::rng::Rng::new(random::number()).shuffle(&mut dealt);
            questions.extend(dealt);
        }
        questions.truncate(count.min(questions.len() / teams * teams));
        Self { questions, scores: Scores::new(teams), picked: None }
    }
}

#[component]
pub fn TeamQuiz(&GameProps { ref deck, teams }: &GameProps) -> Html {
    use_refresh();
    let handle = use_mut_ref(|| Quiz::new(deck, teams));
    let quiz = handle.borrow();
    let asked = quiz.questions.get(quiz.scores.turns);
    let is_meaning_asked = asked.is_some_and(|it| {
        it.question.prompt.meaning_zh.is_none() && it.question.prompt.meaning_en.is_none()
    });
    let speech = asked
        .filter(|_| is_meaning_asked || quiz.picked.is_some())
        .map(|it| Speech::from(&it.card));
    let said = speech.clone();
    use_effect_with((quiz.scores.turns, quiz.picked), move |_| said.iter().for_each(Speech::say));
    let Some(
        asked @ Asked {
            question: shared::api::Question { prompt, input: Input::Choose { choices }, .. },
            ..
        },
    ) = asked
    else {
        let (handle, deck) = (handle.clone(), deck.clone());
        return quiz.scores.result(move || _ = handle.replace(Quiz::new(&deck, teams)));
    };

    let choice = |(place, choice): (usize, &shared::api::Choice)| {
        let (handle, is_right) = (handle.clone(), asked.judge_picks(&choice.text));
        let onclick = on(move || {
            let quiz = &mut *handle.borrow_mut();
            if quiz.picked.is_none() {
                quiz.picked = Some(place);
                quiz.scores.score(is_right);
            }
            refresh();
        });
        let verdict = quiz.picked.and_then(|picked| {
            if is_right { Some("right") } else { (picked == place).then_some("wrong") }
        });
        html! {
            <button type="button" class={classes!("button", "pickable", verdict)} disabled={quiz.picked.is_some()} {onclick}>
                <kbd>{ place + 1 }</kbd><span style={fitted(&choice.text, 34, 8)}>{ &choice.text }</span>
            </button>
        }
    };
    let next = handle.clone();
    let next = Button::new("primary next", "onward", T::NextOne).on(on(move || {
        let quiz = &mut *next.borrow_mut();
        quiz.scores.turns += usize::from(quiz.picked.take().is_some());
        refresh();
    }));
    let shown = prompt
        .word
        .clone()
        .or(prompt.meaning_zh.clone())
        .or(prompt.meaning_en.clone())
        .unwrap_or_else(|| t(T::SpellIt).to_string());
    let place = text("name", format!("{}/{}", quiz.scores.turns + 1, quiz.questions.len()).into());
    let hear = speech.map(|it| it.button(Button::new("round again", "sound", T::Hear)));
    html! {
        <>
            { quiz.scores.html() }
            <div class="quiz-prompt" role="status">{ picture(&prompt.picture) }<b style={fitted(&shown, 70, 15)}>{ &shown }</b></div>
            { group("tiles four numbered", choices.iter().enumerate().map(choice)) }
            { group("deck-controls", [place].into_iter().chain(hear).chain(quiz.picked.map(|_| next))) }
        </>
    }
}
