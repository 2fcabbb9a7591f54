//! One of a pupil's assignments: its goal, the ways to do it, and its words.

use api::remote::use_remote;
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::route::{SchoolRoute, WordsRoute, homework_address};
use shared::api::{Assignment, AssignmentKind, Card, Deck, Mark, RoomGame, Work, WorkDetail};
use ui::rows::{card_lines, picture, span};
use ui::{group, speech, status, text, work};
use yew::prelude::*;

use super::test::Test;
use crate::widgets::{card, page, rows, section};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: u32,
}

#[component]
pub fn WorkPage(&Props { id }: &Props) -> Html {
    let detail = use_remote(format!("assignments/{id}")).get::<WorkDetail>();
    let title = detail.iter().flatten().next().map(|it| it.work.assignment.title.clone());
    let content = status::loaded(detail, |WorkDetail { work, words, marks }| {
        let assignment = &work.assignment;
        let doing = match assignment.kind {
            AssignmentKind::Test if work.is_to_do() => html! { <Test {id} /> },
            AssignmentKind::Test if !assignment.closed => Html::default(),
            _ if work.is_to_do() && work.outcome.only_typing_left => {
                section(T::TypingIsLeft, [games(&work)])
            }
            _ if work.is_to_do() => section(T::ChooseAGame, [games(&work)]),
            _ => section(T::PractiseThese, [games(&work)]),
        };
        let row = |(card, mark)| word_row(assignment, card, mark);
        let words = (!words.is_empty())
            .then(|| section(T::Words, [rows(words.iter().zip(&marks).map(row))]));
        group(
            "stacked",
            [
                card([
                    text("name", work::standing(&work).into()),
                    work::meter(&work),
                    text("blurb", goal(&work)),
                ]),
                doing,
                words.unwrap_or_default(),
            ],
        )
    });
    page(T::Homework, &title.unwrap_or_default(), SchoolRoute::Class, vec![content])
}

fn goal(Work { assignment, outcome }: &Work) -> AttrValue {
    let rounds = match assignment.rounds {
        1 => t(T::GoalOnce),
        rounds => fill(T::GoalInRounds, &[&count(rounds)]),
    };
    match (assignment.kind, &outcome.marked_by) {
        (_, Some(teacher)) => fill(T::MarkedBy, &[teacher]),
        (AssignmentKind::Paper, _) => t(T::NotMarkedYet),
        (AssignmentKind::Test, _) if assignment.closed => t(T::HasClosed),
        (AssignmentKind::Test, _) => t(T::TestRules),
        _ if assignment.typed => fill(T::GoalTyping, &[&rounds]),
        _ => rounds,
    }
}

fn games(work: &Work) -> Html {
    let assignment = &work.assignment;
    let is_offered = |&game: &RoomGame| {
        let needed =
            if work.outcome.only_typing_left { Some(RoomGame::Words) } else { assignment.game };
        let counts = !work.is_to_do() || needed.is_none_or(|it| it == game);
        counts && (game == RoomGame::Words || assignment.size as usize >= Deck::FEWEST_WORDS)
    };
    let link = |game: RoomGame| {
        let href = homework_address(
            if game == RoomGame::Words { WordsRoute::Practice.as_ref() } else { game.name() },
            assignment.id,
        );
        ui::page::game_link(game, href)
    };
    group("game-choice", RoomGame::FOR_HOMEWORK.into_iter().filter(is_offered).map(link))
}

fn word_row(assignment: &Assignment, card: &Card, mark: &Mark) -> Html {
    let tag = match assignment.kind {
        _ if mark.met => span("tag good", "✓"),
        AssignmentKind::Homework if mark.rounds >= assignment.rounds => {
            span("tag bright", t(T::StillToType))
        }
        AssignmentKind::Homework => span("tag", format!("{}/{}", mark.rounds, assignment.rounds)),
        _ if mark.misses > 0 => span("tag warm", format!("✗ {}", mark.typed.join(", "))),
        _ => Html::default(),
    };
    // Beside a picture, a tag and a button, a sentence would have no room.
    let brief = Card { example: None, example_zh: None, ..card.clone() };
    html! { <li class="item brief">{ picture(&card.picture) }{ card_lines(&brief) }{ tag }{ speech::row_button(card) }</li> }
}
