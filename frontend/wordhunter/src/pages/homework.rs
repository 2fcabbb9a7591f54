//! The page between the rounds of a piece of homework.

use api::remote::use_remote;
use platform::i18n::{T, WordStrings};
use platform::route::{Route, SchoolRoute};
use shared::api::{NewAttempt, WorkDetail};
use ui::{Button, group, status, text, work};
use yew::prelude::*;

use super::unit::start_button;
use crate::context::WordHunter;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: &'static WordHunter,
    pub id: u32,
}

#[component]
pub fn Homework(&Props { game, id }: &Props) -> Html {
    let content = status::loaded(
        use_remote(format!("assignments/{id}")).get(),
        |WorkDetail { work, .. }| {
            let goal = NewAttempt { homework: Some(id), ..NewAttempt::default() };
            let next = match work.outcome.done {
                true => Button::new("primary", "check", T::WorkDone).to(Route::Home),
                false => start_button(
                    game,
                    &goal,
                    if work.outcome.started { T::NextRound } else { T::StartLearning },
                ),
            };
            let about = [
                text("name", work.assignment.title.clone().into()),
                text("blurb", work::standing(&work).into()),
            ];
            group("card padded study", [group("list-name", about), work::meter(&work), next])
        },
    );
    let back = Button::new("round", "back", T::Back).back().to(SchoolRoute::Work.of(id));
    ui::page::page("account", vec![ui::bar(back, T::Homework, ui::mute_button()), content])
}
