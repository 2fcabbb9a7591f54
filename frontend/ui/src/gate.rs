//! What stands in place of a game that a teacher or a parent has not allowed.

use platform::i18n::{T, fill, t};
use platform::route::{Route, SchoolRoute, WordsRoute, words_address};
use shared::api::{Bar, DAILY_WORDS};
use yew::prelude::*;

use crate::{Button, group, text};

pub fn gate(bar: Bar, game: &str) -> Html {
    let with_words = || Button::new("primary", "book", T::WithWords).away(&words_address(game));
    let (reason, way) = match bar {
        Bar::SignIn => {
            (t(T::SignInToPlay), Button::new("primary", "user", T::SignIn).to(Route::SignIn))
        }
        Bar::TimeUp => {
            (t(T::PlayTimeIsUp), Button::new("", "book", T::TodaysWords).to(WordsRoute::Practice))
        }
        Bar::WordsOnly => (t(T::OnlyWithWords), with_words()),
        Bar::HomeworkFirst => (
            t(T::HomeworkFirst),
            Button::new("primary", "book", T::MyHomework).to(SchoolRoute::Class),
        ),
        Bar::WordsFirst => (fill(T::WordsFirst, &[&DAILY_WORDS.to_string()]), with_words()),
    };
    group("card padded", [text("question", reason), way])
}
