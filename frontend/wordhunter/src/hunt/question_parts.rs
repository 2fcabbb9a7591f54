//! What the hunt's screen shows of a question, in practice or in a race.

use platform::i18n::{T, WordStrings, t};
use shared::api::{Card, Choice, Input, Prompt, Way};
use shared::words::spelling::without_word;
use ui::rows::{picture, sentence};
use ui::{Button, group, icon, on, text};
use yew::prelude::*;

use super::event::HuntEvent;
use super::parts::Parts;
use super::state::{Hunt, Step};
use crate::ways;

impl Hunt {
    /// For the style sheet: whether the question's last pick sends its answer, and the kind of its input.
    pub(super) fn input_style(&self) -> (bool, &'static str) {
        let input = match self.input() {
            Input::Type { .. } => "type",
            Input::Choose { .. } => "choose",
            Input::Arrange { .. } => "arrange",
        };
        let needs_no_button = input == "choose" || (input == "arrange" && self.way() == Way::Learn);
        (
            needs_no_button
                && !self.is_paused
                && matches!(self.step, Step::Typing | Step::Checking),
            input,
        )
    }

    /// The question that is waiting for its answer.
    pub(super) fn question_parts(&self) -> Parts {
        let (way, prompt) =
            (self.way(), self.question.as_ref().map(|it| it.prompt.clone()).unwrap_or_default());
        let mut clue = clue(&prompt);
        let mut instruction = t(ways::instruction(way));
        if let Some(card) = self.card.as_ref().filter(|_| self.is_silent && self.is_by_ear()) {
            let [meaning_zh, meaning_en] = [&card.meaning_zh, &card.meaning_en]
                .map(|it| Some(without_word(it.as_ref()?, &card.word)));
            (instruction, clue) = (
                t(T::NoSoundNow),
                self::clue(&Prompt { meaning_zh, meaning_en, ..Prompt::default() }),
            );
        }
        let warning = self.warning.as_ref().map(|it| text("hitch", it.text()));
        let hear = match (self.is_by_ear(), self.shows_word()) {
            (true, _) => self.hear_button(""),
            (_, true) => self.hear_button("round"),
            _ => Html::default(),
        };
        let give_up = Button::new("", "", T::GiveUp).on(self.on_click(|| HuntEvent::GiveUp));
        let (centre, notes) = match (way, &self.card) {
            (Way::Learn, Some(card)) => {
                (Html::default(), vec![picture(&card.picture), gloss(card, warning), hear])
            }
            (Way::ChooseWord, _) => {
                let centre = group("riddle", [picture(&prompt.picture), group("gloss clue", clue)]);
                (centre, vec![group("gloss", warning), group("tools", [give_up])])
            }
            _ => {
                let clue = group("gloss clue", warning.into_iter().chain(clue));
                (
                    Html::default(),
                    vec![picture(&prompt.picture), clue, group("tools", [hear, give_up])],
                )
            }
        };
        let told = [
            Some(self.word().into()).filter(|_| self.shows_word()),
            prompt.sentence,
            prompt.meaning_zh,
        ];
        let told =
            told.into_iter().flatten().fold(instruction.to_string(), |all, part| all + " " + &part);
        Parts {
            announcement: self.warning.as_ref().map_or(told.into(), |it| it.text()),
            caption: vec![ui::rows::span("", instruction)],
            centre,
            notes,
            answers: self.answers(),
            action: t(T::Check),
            ..Parts::default()
        }
    }

    pub(super) fn hear_button(&self, class: &'static str) -> Html {
        self.speech().button(Button::new(class, "sound", T::Hear))
    }

    /// The choices or the tiles. Choices stay with the verdict, to show which was right.
    pub(super) fn answers(&self) -> Vec<Html> {
        let events = self.events;
        let pick = |index| on(move || events.send(HuntEvent::Pick(index)));
        let verdict = if let Step::Judged(verdict, _) = &self.step { Some(verdict) } else { None };
        match self.input() {
            Input::Type { .. } => Vec::new(),
            Input::Choose { choices } => {
                let button = |(index, Choice { text, picture }): (usize, &Choice)| {
                    let (class, mark) = match verdict {
                        Some(verdict) if verdict.answer == *text => {
                            ("button choice right", Some(icon("check")))
                        }
                        Some(verdict) if verdict.text == *text => {
                            ("button choice wrong", Some(icon("close")))
                        }
                        _ => ("button choice", None),
                    };
                    html! {
                        <button type="button" {class} disabled={verdict.is_some()} onclick={pick(index)}>
                            <kbd aria-hidden="true">{ index + 1 }</kbd>
                            if let Some(url) = picture {
                                <img class="picture" src={api::media_url(url).to_owned()} alt={text.clone()} />
                            } else {
                                <span>{ text }</span>
                            }
                            { mark }
                        </button>
                    }
                };
                vec![group("four", choices.iter().enumerate().map(button))]
            }
            Input::Arrange { tiles, outline } => {
                let tile = |(index, text): (usize, &String)| {
                    let is_taken = verdict.is_some() || self.picked.contains(&index);
                    html! {
                        <button type="button" class="button piece" lang="en" disabled={is_taken} onclick={pick(index)}>
                            if outline.is_none() { <kbd aria-hidden="true">{ index + 1 }</kbd> }
                            <span>{ text }</span>
                        </button>
                    }
                };
                let is_disabled = verdict.is_some() || self.picked.is_empty();
                let undo = (self.way() != Way::Learn).then(|| {
                    Button { is_disabled, ..Button::new("round", "undo", T::Undo) }
                        .on(self.on_click(|| HuntEvent::Unpick))
                });
                vec![group("pieces", tiles.iter().enumerate().map(tile).chain(undo))]
            }
        }
    }
}

/// A prompt's lines of text, the one that matters most first.
fn clue(prompt: &Prompt) -> Vec<Html> {
    let lines = [&prompt.sentence, &prompt.meaning_zh, &prompt.meaning_en].into_iter().flatten();
    lines
        .zip(["", "second", "second"])
        .map(|(line, class)| text(class, line.clone().into()))
        .collect()
}

/// All that a card says of its word.
pub(super) fn gloss(card: &Card, warning: Option<Html>) -> Html {
    let phonetic = card.phonetic.iter().map(|it| text("sound", format!("/{it}/").into()));
    let meanings = clue(&Prompt {
        meaning_zh: card.meaning_zh.clone(),
        meaning_en: card.meaning_en.clone(),
        ..Prompt::default()
    });
    let example = group("in-use", sentence(&card.example, &card.example_zh));
    let lines = warning.into_iter().chain(phonetic).chain(meanings).chain([example]);
    // It scrolls on a small screen, which a keyboard can do only if it takes the focus.
    html! { <div class="gloss whole-card" tabindex="0">{ for lines }</div> }
}
