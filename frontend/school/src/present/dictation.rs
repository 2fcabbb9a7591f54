//! Dictation (听写): each word is said twice, at a set pace, and then the answers show.

use gloo::timers::callback::Timeout;
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::refresh::use_refresh;
use platform::route::SchoolRoute;
use platform::{nav, settings};
use shared::api::Card;
use shared::words::meaning::gist;
use shared::words::spelling::without_word;
use ui::speech::{self, Speech};
use ui::{Button, group, on, text};
use yew::prelude::*;

use super::controls::fitted;
use super::flash_cards::Props;
use crate::widgets::{meaning, options};

const PACES: [u32; 4] = [4, 6, 9, 14];
/// Saying a word takes about this long, and this much more for each letter.
const SAYING_MS: u32 = 700;
const LETTER_MS: u32 = 70;
const BEFORE_REPEAT_MS: u32 = 1600;
const ANSWERS_A_SCREEN: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Ready,
    /// A word's place, and whether this is its second time.
    Saying(usize, bool),
    Finished,
    /// The place of the first on the screen.
    Answers(usize),
}

#[derive(Clone, Copy, PartialEq)]
struct State {
    step: Step,
    is_paused: bool,
    /// It goes up to have the same word said again.
    repeats: u32,
    seconds: u32,
    shows_meaning: bool,
}

type Handle = UseStateHandle<State>;

fn go(state: &Handle, step: Step) -> ui::Click {
    let state = state.clone();
    on(move || {
        settings::SOUND.set(true.into());
        speech::wake();
        state.set(State { step, is_paused: false, repeats: state.repeats + 1, ..*state });
    })
}

fn after(place: usize, words: usize) -> Step {
    if place + 1 < words { Step::Saying(place + 1, false) } else { Step::Finished }
}

#[component]
pub fn Dictation(Props { words }: &Props) -> Html {
    use_refresh();
    let state = use_state(|| State {
        step: Step::Ready,
        is_paused: false,
        repeats: 0,
        seconds: PACES[1],
        shows_meaning: false,
    });
    let (handle, all) = (state.clone(), words.clone());
    use_effect_with(*state, move |&now| {
        let timer = match now.step {
            Step::Saying(place, is_second) if !now.is_paused => {
                let (card, coming) = (&all.cards[place], all.cards.get(place + 1));
                Speech::from(card).say();
                coming.map(|it| speech::fetch_ahead(it.sounds()));
                let letters = card.word.len() as u32;
                // A sentence takes longer to write.
                let pause = if is_second {
                    now.seconds * 1000 * letters.max(10) / 10
                } else {
                    BEFORE_REPEAT_MS
                };
                let step = if is_second {
                    after(place, all.cards.len())
                } else {
                    Step::Saying(place, true)
                };
                Some(Timeout::new(SAYING_MS + LETTER_MS * letters + pause, move || {
                    handle.set(State { step, ..now })
                }))
            }
            _ => None,
        };
        || drop(timer)
    });
    match state.step {
        Step::Ready => ready(&state, &words.cards),
        Step::Saying(place, _) => saying(&state, &words.cards, place),
        Step::Finished => {
            let back = Button::new("previous", "back", T::PreviousOne)
                .on(go(&state, Step::Saying(words.cards.len() - 1, false)));
            let show =
                Button::new("primary next", "eye", T::ShowAnswers).on(go(&state, Step::Answers(0)));
            html! { <>{ text("huge", t(T::PensDown)) }{ group("deck-controls", [back, show]) }</> }
        }
        Step::Answers(first) => answers(&state, &words.cards, first),
    }
}

fn ready(state: &Handle, cards: &[Card]) -> Html {
    let (pace, cue) = (state.clone(), state.clone());
    let paces = PACES.map(|it| (it, fill(T::Seconds, &[&count(it)])));
    let cues = [(false, t(T::SoundOnly)), (true, t(T::SoundAndMeaning))];
    // The class can see this screen, so it gives their numbers.
    let silent = Vec::from_iter(
        (1..).zip(cards).filter(|it| !Speech::from(it.1).can_be_said()).map(|it| count(it.0)),
    );
    let silent = (!silent.is_empty())
        .then(|| text("notice", fill(T::SayTheseYourself, &[&silent.join(", ")])));
    html! {
        <>
            { text("large", fill(T::DictationReady, &[&count(cards.len() as u32)])) }
            { text("blurb", t(T::TimeToWrite)) }
            { options(paces, state.seconds, move |seconds| pace.set(State { seconds, ..*pace })) }
            { options(cues, state.shows_meaning, move |shows_meaning| cue.set(State { shows_meaning, ..*cue })) }
            { silent }
            { group("deck-controls", [Button::new("primary next", "play", T::BeginIt).on(go(state, Step::Saying(0, false)))]) }
        </>
    }
}

fn saying(state: &Handle, cards: &[Card], place: usize) -> Html {
    let (card, toggled) = (&cards[place], state.clone());
    // A word that sounds like another is told by its meaning.
    let needs_meaning = !Speech::from(card).can_be_said()
        || !shared::words::relations::homophones(&card.word).is_empty();
    let cue = (state.shows_meaning || needs_meaning)
        .then(|| without_word(gist(&meaning(card)), &card.word));
    let (icon, label) = if state.is_paused { ("play", T::GoOn) } else { ("pause", T::Pause) };
    html! {
        <>
            <p class="huge" role="status">{ place + 1 }<small>{ format!("/{}", cards.len()) }</small></p>
            if !Speech::from(card).can_be_said() { { text("notice", t(T::SayItYourself)) } }
            <p class="large cue" style={cue.as_ref().map(|it| fitted(it, 80, 11))}>{ cue }</p>
            { group("deck-controls", [
                Button::new("previous", "back", T::PreviousOne).on(go(state, Step::Saying(place.saturating_sub(1), false))),
                Button::new("again", "restart", T::SayAgain).on(go(state, Step::Saying(place, true))),
                Button::new("primary action", icon, label).on(on(move || toggled.set(State { is_paused: !toggled.is_paused, ..*toggled }))),
                Button::new("next", "onward", T::NextOne).on(go(state, after(place, cards.len()))),
            ]) }
        </>
    }
}

fn answers(state: &Handle, cards: &[Card], first: usize) -> Html {
    let answer = |card: &Card| html! { <li lang="en"><b style={fitted(&card.word, 36, 8)}>{ &card.word }</b></li> };
    let step = |class, icon, label, to: Option<usize>| {
        Button { is_disabled: to.is_none(), ..Button::new(class, icon, label) }
            .on(go(state, Step::Answers(to.unwrap_or(0))))
    };
    let mark = nav::query("homework")
        .and_then(|it| it.parse().ok())
        .map(|id| Button::new("", "edit", T::MarkPaper).to(SchoolRoute::Mark.of(id)));
    let steps = [
        step("previous", "back", T::PreviousPage, first.checked_sub(ANSWERS_A_SCREEN)),
        step(
            "next",
            "onward",
            T::NextPage,
            Some(first + ANSWERS_A_SCREEN).filter(|&it| it < cards.len()),
        ),
    ];
    html! {
        <>
            <ol class="card dictated" start={(first + 1).to_string()}>{ for cards.iter().skip(first).take(ANSWERS_A_SCREEN).map(answer) }</ol>
            { group("deck-controls", steps.into_iter().chain(mark)) }
        </>
    }
}
