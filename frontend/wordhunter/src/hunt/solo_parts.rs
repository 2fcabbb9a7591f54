//! What the hunt's screen shows at each step of a stage or a round of practice.

use api::Api;
use engine::challenges;
use platform::format::count;
use platform::i18n::{T, WordStrings, fill, t};
use platform::route::Route;
use platform::{nav, site};
use shared::api::{Attempt, Input, Verdict, Way};
use shared::words::challenge::Played;
use shared::words::spelling::letters;
use ui::rows::{picture, span, word_count};
use ui::{Button, on, text};
use yew::prelude::*;

use super::event::HuntEvent;
use super::parts::{Parts, pips};
use super::question_parts::gloss;
use super::received::Received;
use super::state::{Hunt, Step};
use crate::level;

/// Stages up to this one say how to move on sooner.
const LAST_STAGE_WITH_HINT: u32 = 2;

impl Hunt {
    pub(super) fn solo_parts(&self) -> Parts {
        let attempt = self.attempt.as_ref();
        let title = match (attempt.and_then(|it| it.stage), &self.goal.list) {
            _ if self.received.is_some() => t(T::FriendsChallenge),
            (Some(stage), _) => fill(T::StageNumber, &[&count(stage)]),
            (_, Some(list)) if !self.is_list_gone() => ui::rows::list_name(list),
            _ if self.goal.homework.is_some() => t(T::Homework),
            _ if self.goal.mistakes => t(T::BookOfMistakes),
            _ => t(if self.goal.review { T::Review } else { T::WordHunter }),
        };
        let standing = match attempt {
            Some(attempt) if attempt.stage.is_some() => standing(self.api, attempt),
            Some(&Attempt { unit: Some(unit), left, .. }) if unit > 1 || left > 0 => {
                span("best", fill(T::UnitNumber, &[&count(unit)]))
            }
            _ => Html::default(),
        };
        let frame = Parts {
            step: self.step.name(),
            title,
            pips: attempt.map(|it| pips(it.size, &it.marks)).unwrap_or_default(),
            standing,
            ..Parts::default()
        };
        let saying = |caption: T, action: T, notes| Parts {
            caption: vec![span("", t(caption))],
            action: t(action),
            notes,
            ..Parts::default()
        };
        let Parts { caption, centre, notes, answers, aside, action, announcement, .. } = match &self
            .step
        {
            _ if self.is_paused => saying(T::Paused, T::Resume, Vec::new()),
            Step::Ready => Parts {
                announcement: self
                    .received
                    .iter()
                    .map(|it| format!("{} {}", t(T::ScoreToBeat), it.figure))
                    .collect::<String>()
                    .into(),
                ..saying(T::ScoreToBeat, T::Play, vec![text("", t(T::FirstAnswerCounts))])
            },
            Step::Starting => saying(T::Waiting, T::GotIt, Vec::new()),
            Step::Failed(_) if self.is_list_gone() => Parts {
                announcement: t(T::ListWithdrawn),
                ..saying(T::WordHunter, T::OtherLists, vec![text("hitch", t(T::ListWithdrawn))])
            },
            Step::Failed(failure) => Parts {
                announcement: failure.text(),
                ..saying(
                    T::WordHunter,
                    if self.is_challenge_damaged() { T::Done } else { T::TryAgain },
                    vec![text("hitch", failure.text())],
                )
            },
            Step::Showing => {
                let is_new =
                    attempt.and_then(|it| it.stage).is_some_and(|it| it <= LAST_STAGE_WITH_HINT);
                let hint = is_new.then(|| text("", t(T::RememberHint)));
                let hint = self
                    .warning
                    .as_ref()
                    .map(|it| text("hitch", it.text()))
                    .or(hint)
                    .into_iter()
                    .collect();
                Parts {
                    announcement: self.word().to_owned().into(),
                    ..saying(T::Remember, T::GotIt, hint)
                }
            }
            Step::Typing | Step::Checking => self.question_parts(),
            Step::Judged(verdict, new_level) => self.verdict(verdict, *new_level),
        };
        Parts { caption, centre, notes, answers, aside, action, announcement, ..frame }
    }

    fn verdict(&self, verdict: &Verdict, new_level: Option<u32>) -> Parts {
        let attempt = &verdict.attempt;
        let has_next_unit =
            attempt.card.is_none() && attempt.unit.is_some_and(|unit| unit > 1 || attempt.left > 0);
        let word_news = t(match verdict.text.is_empty() {
            _ if verdict.correct => T::Right,
            true => T::HereItIs,
            false => T::Missed,
        });
        let figure = self.played.as_ref().and_then(Played::figure).unwrap_or_default();
        let (news, action) = match (&attempt.card, attempt.stage) {
            (Some(_), _) => (word_news, T::NextWord),
            (None, Some(stage)) if verdict.correct => {
                (fill(T::StagePassed, &[&count(stage)]), T::NextStage)
            }
            (None, Some(_)) => (word_news, T::TryAgain),
            (None, None) if self.received.is_some() => {
                (format!("{} {figure}", t(T::Score)).into(), T::PractiseAgain)
            }
            (None, None) => {
                let (words, missed) = (attempt.words.len() as u32, attempt.missed.len() as u32);
                let score = match self.goal.way {
                    Some(Way::Learn) => fill(T::WordsMet, &[&word_count(words)]),
                    _ => fill(T::RoundOver, &[&count(words - missed), &count(words)]),
                };
                let action = match has_next_unit {
                    true if attempt.left > 0 => T::NextUnit,
                    true => T::FirstUnit,
                    false => T::NextRound,
                };
                // Homework may need more rounds, which its page tells.
                let is_done = self.is_review_done(attempt) && self.goal.homework.is_none();
                (score, if is_done { T::Done } else { action })
            }
        };
        let mut caption = vec![span("news", news.clone())];
        caption.extend(level::xp_change(verdict.xp, new_level));
        if let Some(Received { figure: theirs, .. }) =
            self.received.as_ref().filter(|_| attempt.card.is_none())
        {
            caption
                .push(span("versus", challenges::compare((T::Score, &figure), (T::Score, theirs))));
        }
        let is_typed = matches!(self.input(), Input::Type { .. });
        if verdict.correct && is_typed && letters(&verdict.text) != letters(&verdict.answer) {
            caption.push(span("to-learn", fill(T::AlsoRight, &[verdict.text.trim()])));
        }
        if attempt.card.is_none() && attempt.stage.is_none() && !attempt.missed.is_empty() {
            caption.push(span("to-learn", fill(T::ToLearn, &[&attempt.missed.join(", ")])));
        }
        let has_more = attempt.card.is_none() && attempt.unit.is_none() && attempt.left > 0;
        caption
            .extend(has_more.then(|| span("", fill(T::StillToCome, &[&word_count(attempt.left)]))));

        let notes = self.card.iter().flat_map(|card| {
            [picture(&card.picture), gloss(card, None), self.hear_button("round")]
        });
        let mut answers = match has_next_unit {
            true => vec![
                Button::new("", "restart", T::ThisUnitAgain).on(self.on_click(|| HuntEvent::Begin)),
            ],
            false if self.received.is_some() && attempt.card.is_none() && verdict.correct => {
                Vec::new()
            }
            false => self.answers(),
        };
        answers.extend(
            self.goal
                .list
                .iter()
                .filter(|_| attempt.card.is_none() && !site::has_server())
                .map(|it| ui::work::send_result(it)),
        );
        let is_over = attempt.card.is_none() && (attempt.stage.is_none() || !verdict.correct);
        Parts {
            caption,
            notes: notes.collect(),
            answers,
            aside: self.challenge_button().filter(|_| is_over).unwrap_or_default(),
            action: t(action),
            announcement: fill(T::Announce, &[&news, self.word()]),
            ..Parts::default()
        }
    }
}

fn standing(api: &'static Api, attempt: &Attempt) -> Html {
    match (api.user(), api.settings()) {
        (Some(user), _) if attempt.ranked => level::bar(&user),
        (None, Some(settings)) if settings.sign_up_open => Button::new("", "trophy", T::SignUp)
            .on(on(|| nav::replace(&nav::with_return(Route::SignUp)))),
        _ if site::has_server() => span("best", t(T::Unranked)),
        _ => Html::default(),
    }
}
