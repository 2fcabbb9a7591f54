//! The markup of a question, and of the figures that stay over the game. `assets/quiz/question.css` styles it.

use std::cell::{Cell, RefCell};

use platform::format::count;
use platform::i18n::{QuizStrings, T, fill, t};
use shared::api::{Input, Way};
use shared::quiz::OpenQuestion;
use ui::rows::{picture, span};
use ui::speech::{self, Speech};
use ui::{Button, group, icon, on, text};
use yew::prelude::*;

/// The action that asks for a question, in a game that offers them.
pub const ASK: &str = "ask";
/// A prompt or a choice with more characters than this is set smaller.
const LONG_TEXT: usize = 16;

/// What the player has done to a question.
#[derive(Clone, Copy)]
pub enum Gesture {
    Pick(u8),
    /// Picks the tile with this letter.
    Letter(char),
    Unpick,
    /// Moves the cursor left, right, up or down, as 0 to 3.
    Move(usize),
    /// Picks what the cursor is on.
    Confirm,
}

/// All that the markup depends on, apart from the question itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Status {
    /// How many questions have been answered, how many picks the open one has, and whether one is open.
    pub progress: (u32, usize, bool),
    pub questions_left: u32,
    pub cursor: Option<u8>,
    /// Whether the question is so new that a tap was meant for the game.
    pub is_settling: bool,
    pub offers_question: bool,
    pub waits_for_others: bool,
    pub meters: [(&'static str, u32, u32); 2],
    /// Only while the first question shows.
    pub purpose: Option<T>,
    pub stake: Option<(&'static str, u32)>,
}

/// Where a scene and its markup meet.
#[derive(Default)]
pub struct Panel {
    pub status: Cell<Status>,
    pub question: RefCell<Option<OpenQuestion>>,
    /// Whether the open question's sound could not be played.
    pub is_silent: Cell<bool>,
    /// What the scene has yet to take.
    pub gestures: RefCell<Vec<Gesture>>,
}

pub fn speech(question: &OpenQuestion) -> Speech {
    Speech::from(&question.asked.card)
}

impl Panel {
    fn on_click(&'static self, gesture: Gesture) -> ui::Click {
        on(move || {
            speech::wake();
            self.gestures.borrow_mut().push(gesture);
        })
    }

    /// What lies over the game's field.
    pub fn overlay(&self) -> Html {
        let Status { meters, offers_question, stake, .. } = self.status.get();
        let meter = |(name, figure, most): (&'static str, u32, u32)| {
            let figure = if most > 0 { format!("{figure}/{most}") } else { count(figure) };
            html! { <p data-meter={name}>{ icon(name) }{ figure }</p> }
        };
        html! {
            <div class="word-overlay">
                { group("word-meters", meters.into_iter().filter(|it| it.1 + it.2 > 0).map(meter)) }
                <button class="button primary ask-more" data-action={ASK} tabindex="-1" hidden={!offers_question}>
                    { icon("book") }{ span("", t(T::AskMe)) }{ stake.map(prize) }
                </button>
                <div class="prizes" role="status" />
            </div>
        }
    }

    /// The question, or the wait for a match to start.
    pub fn html(&'static self) -> Html {
        let (question, status) = (self.question.borrow(), self.status.get());
        let waiting =
            status.waits_for_others.then(|| text("card quiz-wait", t(T::WaitingForAnswers)));
        group("quiz", question.as_ref().map(|it| self.sheet(it, status)).or(waiting))
    }

    fn sheet(&'static self, question: &OpenQuestion, status: Status) -> Html {
        let (asked, verdict) = (&question.asked, question.verdict.map(|it| it.is_right));
        let heading = match (verdict, asked.question.way) {
            (Some(true), _) => T::Right,
            (Some(false), _) => T::Missed,
            (None, Way::ChooseMeaning) => T::WhichMeaning,
            (None, Way::Tiles) => T::ArrangeLetters,
            (None, _) => T::SpellIt,
        };
        let left = (status.questions_left > 0)
            .then(|| span("tag", fill(T::QuestionsLeft, &[&count(status.questions_left)])));
        let stake = status.stake.filter(|_| verdict.is_none()).map(prize);
        let purpose = status.purpose.map(|it| text("purpose", t(it)));
        let options = match &asked.question.input {
            Input::Arrange { .. } => self.tiles(question, status),
            _ => self.choices(question, status),
        };
        html! {
            <section class="card ask" aria-label={t(T::Question)} data-verdict={verdict.map(|it| if it { "right" } else { "miss" })}>
                <div class="ask-text" role="status">
                    { purpose }
                    <header><h2>{ t(heading) }</h2>{ left }{ stake }</header>
                    { self.prompt(question) }
                </div>
                { options }
            </section>
        }
    }

    /// With a verdict, the word and its meaning show together.
    fn prompt(&self, question: &OpenQuestion) -> Html {
        let (card, prompt) = (&question.asked.card, &question.asked.question.prompt);
        let meaning = prompt.meaning_zh.as_ref().or(prompt.meaning_en.as_ref());
        let (is_by_ear, is_judged) =
            (prompt.word.is_none() && meaning.is_none(), question.verdict.is_some());
        let shows_word = prompt.word.is_some() || is_judged || (is_by_ear && self.is_silent.get());
        let word =
            shows_word.then(|| html! { <b lang="en" class={size(&card.word)}>{ &card.word }</b> });
        let meaning = meaning.or(card.meaning_zh.as_ref().filter(|_| is_judged));
        let meaning = meaning.map(|it| html! { <span class={size(it)}>{ it }</span> });
        let hear = match is_by_ear && !shows_word {
            true => Some(Button::new("", "sound", T::Hear)),
            false => shows_word.then(|| Button::new("round hear", "sound", T::Hear)),
        };
        let image = picture(if is_judged { &card.picture } else { &prompt.picture });
        html! { <div class="ask-prompt">{ image }<p>{ word }{ meaning }</p>{ hear.map(|it| speech(question).button(it)) }</div> }
    }

    fn option(
        &'static self,
        question: &OpenQuestion,
        status: Status,
        index: u8,
        class: Classes,
        content: Html,
    ) -> Html {
        let is_off =
            status.is_settling || question.verdict.is_some() || question.picks.contains(&index);
        let class = classes!("button", class, (status.cursor == Some(index)).then_some("marked"));
        html! { <button type="button" {class} disabled={is_off} onclick={self.on_click(Gesture::Pick(index))}>{ content }</button> }
    }

    fn choices(&'static self, question: &OpenQuestion, status: Status) -> Html {
        let options = question.options();
        let button = |(index, &choice): (u8, &&str)| {
            let mark = match question.verdict {
                Some(_) if question.asked.judge_picks(choice) => Some("check"),
                Some(_) if question.picks.contains(&index) => Some("close"),
                _ => None,
            };
            let content = html! { <><kbd aria-hidden="true">{ index + 1 }</kbd>{ span(size(choice), choice.to_owned()) }{ mark.map(icon) }</> };
            self.option(
                question,
                status,
                index,
                classes!(mark.map(|it| format!("is-{it}"))),
                content,
            )
        };
        group("ask-choices", (0..).zip(&options).map(button))
    }

    fn tiles(&'static self, question: &OpenQuestion, status: Status) -> Html {
        let tile = |(index, text): (u8, &str)| {
            let class = classes!(question.picks.contains(&index).then_some("taken"));
            self.option(question, status, index, class, span("", text.to_owned()))
        };
        let is_disabled = question.picks.is_empty() || question.verdict.is_some();
        let undo = Button { is_disabled, ..Button::new("round", "undo", T::Undo) }
            .on(self.on_click(Gesture::Unpick));
        html! {
            <div class="ask-tiles" lang="en">
                { group("ask-spelling", [text("", question.answer().into()), undo]) }
                { group("ask-letters", (0..).zip(question.options()).map(tile)) }
            </div>
        }
    }
}

fn size(text: &str) -> &'static str {
    let width = text.chars().map(|it| if it.is_ascii() { 1 } else { 2 }).sum::<usize>();
    if width > LONG_TEXT { "long" } else { "" }
}

fn prize((name, amount): (&'static str, u32)) -> Html {
    html! { <span class="stake">{ icon(name) }{ format!("+{amount}") }</span> }
}
