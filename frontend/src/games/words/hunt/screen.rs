//! A hunt on screen: the board, with its bar above and the answer box below.

use shared::api::{Attempt, Card, Verdict};
use shared::words::spelling::without_word;
use yew::prelude::*;

use super::super::level;
use super::{Hunt, Prompt, Step, back, end, speech, stop, with};
use crate::client::session;
use crate::engine::refresh::use_refresh;
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::rows::{span, word_count};
use crate::ui::{Button, group, on, text};

/// Stages up to this one say how to move on sooner.
const LAST_LESSON: u32 = 2;

/// Whatever depends on the hunt.
#[derive(Default)]
pub(super) struct Parts {
    pub step: &'static str,
    pub title: AttrValue,
    pub pips: Vec<Html>,
    pub standing: Html,
    pub caption: Vec<Html>,
    /// What stands on the board in place of chalk.
    pub centre: Html,
    pub notes: Vec<Html>,
    pub action: AttrValue,
    /// What a screen reader is told of the canvas.
    pub announcement: AttrValue,
}

#[component]
pub fn Screen() -> Html {
    use_refresh();
    use_memo((), |()| back::listen());
    use_effect_with((), |()| end);
    let parts = with(|hunt| hunt.parts());
    let is_off = parts.is_none();
    let Parts { step, title, pips, standing, caption, centre, notes, action, announcement } =
        parts.unwrap_or_default();
    let tap =
        on(|| with(|hunt| (hunt.step == Step::Showing || hunt.is_paused).then(|| hunt.advance())));
    html! {
        <main class="hunt" hidden={is_off} data-step={step}>
            <header>
                { Button::new("round", "close", T::Stop).on(on(stop)) }
                <div class="whereabouts"><h1>{ title }</h1>{ group("pips", pips) }</div>
                { standing }
            </header>
            <div class="board">
                { group("caption", caption) }
                <div class="slate" onclick={tap}>
                    <canvas class="chalk" role="img" aria-label={t(T::Board)} />
                    <canvas class="dust" aria-hidden="true" />
                    { centre }
                </div>
                { group("notes", notes) }
            </div>
            <form novalidate=true>
                <input type="text" lang="en" aria-label={t(T::YourAnswer)} maxlength="80" enterkeyhint="go"
                    autocomplete="off" autocorrect="off" autocapitalize="none" spellcheck="false" writingsuggestions="false" />
                <button type="submit" class="button primary">{ action }</button>
            </form>
            <p class="unseen" role="status">{ announcement }</p>
        </main>
    }
}

impl Hunt {
    fn parts(&self) -> Parts {
        if let Some(bout) = &self.bout {
            return self.race_parts(bout);
        }
        let attempt = self.attempt.as_ref();
        let title = match (attempt.and_then(|it| it.stage), &self.goal.list) {
            (Some(stage), _) => fill(T::StageNumber, &[&count(stage)]),
            (_, Some(list)) => list.clone().into(),
            _ => t(if self.goal.review { T::Review } else { T::WordHunter }),
        };
        let standing = attempt.filter(|it| it.stage.is_some()).map(standing).unwrap_or_default();
        let frame = Parts {
            step: self.step.name(),
            title,
            pips: attempt.map(|it| pips(it.size, &self.marks(it))).unwrap_or_default(),
            standing,
            ..Parts::default()
        };
        let saying = |caption: T, action: T, notes| Parts {
            caption: vec![span("", t(caption))],
            action: t(action),
            notes,
            ..Parts::default()
        };
        let Parts { caption, notes, action, announcement, .. } = match &self.step {
            _ if self.is_paused => saying(T::Paused, T::Resume, Vec::new()),
            Step::Starting => saying(T::Waiting, T::GotIt, Vec::new()),
            Step::Failed(failure) => Parts {
                announcement: failure.text(),
                ..saying(T::WordHunter, T::TryAgain, vec![text("hitch", failure.text())])
            },
            Step::Showing => {
                let is_new = attempt.and_then(|it| it.stage).is_some_and(|it| it <= LAST_LESSON);
                let lesson = is_new.then(|| text("", t(T::RememberHint)));
                let lesson = self
                    .hitch
                    .as_ref()
                    .map(|it| text("hitch", it.text()))
                    .or(lesson)
                    .into_iter()
                    .collect();
                Parts {
                    announcement: self.word().to_owned().into(),
                    ..saying(T::Remember, T::GotIt, lesson)
                }
            }
            Step::Typing | Step::Checking => {
                let (caption, notes) = self.question();
                let announcement = self.hitch.as_ref().map_or(t(caption), |it| it.text());
                Parts { announcement, ..saying(caption, T::Check, notes) }
            }
            Step::Judged(verdict, new_level) => self.verdict(verdict, *new_level),
        };
        Parts { caption, notes, action, announcement, ..frame }
    }

    pub(super) fn question(&self) -> (T, Vec<Html>) {
        let give_up = Button::new("", "", T::GiveUp).on(on(|| with(Hunt::give_up)));
        let (caption, clue, hear) = match (self.prompt(), &self.card) {
            (Prompt::Meaning, Some(card)) => {
                (T::SpellIt, meanings(card, |it| without_word(it, &card.word)), Html::default())
            }
            (Prompt::Ear, _) => (T::ListenAndType, Vec::new(), hear("", self.word())),
            _ => (T::TypeIt, Vec::new(), Html::default()),
        };
        let hitch = self.hitch.as_ref().map(|it| text("hitch", it.text()));
        (
            caption,
            vec![
                group("gloss clue", hitch.into_iter().chain(clue)),
                group("tools", [hear, give_up]),
            ],
        )
    }

    /// Whether each answer so far was right.
    fn marks(&self, attempt: &Attempt) -> Vec<bool> {
        (0..attempt.answered).map(|index| self.missed.iter().all(|it| it.0 != index)).collect()
    }

    fn verdict(&self, verdict: &Verdict, new_level: Option<u32>) -> Parts {
        let attempt = &verdict.attempt;
        let word_news = t(match verdict.text.is_empty() {
            _ if verdict.correct => T::Right,
            true => T::HereItIs,
            false => T::Missed,
        });
        let (news, action) = match (&attempt.card, attempt.stage) {
            (Some(_), _) => (word_news, T::NextWord),
            (None, Some(stage)) if verdict.correct => {
                (fill(T::StagePassed, &[&count(stage)]), T::NextStage)
            }
            (None, Some(_)) => (word_news, T::TryAgain),
            (None, None) => {
                let score = fill(T::RoundOver, &[&count(attempt.correct), &count(attempt.size)]);
                (score, if self.is_all_done(attempt) { T::Done } else { T::NextRound })
            }
        };
        let mut caption = vec![span("news", news.clone())];
        caption.extend(level::news(verdict.xp, new_level));
        if attempt.card.is_none() && attempt.stage.is_none() && !self.missed.is_empty() {
            let words: Vec<_> = self.missed.iter().map(|it| it.1.as_str()).collect();
            caption.push(span("to-learn", fill(T::ToLearn, &[&words.join(", ")])));
        }
        let has_more = attempt.card.is_none() && attempt.left > 0;
        caption
            .extend(has_more.then(|| span("", fill(T::StillToCome, &[&word_count(attempt.left)]))));

        let phonetic = self
            .card
            .iter()
            .flat_map(|it| &it.phonetic)
            .map(|it| text("sound", format!("/{it}/").into()));
        let gloss = phonetic.chain(self.card.iter().flat_map(|card| meanings(card, str::to_owned)));
        let notes = vec![group("gloss", gloss), hear("round", self.word())];
        Parts {
            caption,
            notes,
            action: t(action),
            announcement: fill(T::Announce, &[&news, self.word()]),
            ..Parts::default()
        }
    }
}

fn meanings(card: &Card, shown: impl Fn(&str) -> String) -> Vec<Html> {
    [&card.meaning_zh, &card.meaning_en]
        .into_iter()
        .flatten()
        .zip(["", "second"])
        .map(|(it, class)| text(class, shown(it).into()))
        .collect()
}

fn hear(class: &'static str, word: &str) -> Html {
    let word = word.to_owned();
    if speech::has_voice() {
        Button::new(class, "sound", T::Hear).on(on(move || speech::say(&word)))
    } else {
        Html::default()
    }
}

pub(super) fn pips(size: u32, marks: &[bool]) -> Vec<Html> {
    let class =
        |index| marks.get(index).map_or("", |&is_right| if is_right { "done" } else { "wrong" });
    (0..size as usize).map(|index| span(class(index), "")).collect()
}

fn standing(attempt: &Attempt) -> Html {
    match (session::user(), session::settings()) {
        (Some(user), _) if attempt.ranked => level::bar(&user),
        (None, Some(settings)) if settings.sign_up_open => Button::new("", "trophy", T::SignUp)
            .on(on(|| nav::replace(&nav::with_return("signup")))),
        _ => span("best", t(T::Unranked)),
    }
}
