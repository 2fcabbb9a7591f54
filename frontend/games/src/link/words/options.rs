//! What the player chooses on the start screen. The device remembers it.

use engine::records::Records;
use platform::i18n::{QuizStrings, T, t};
use platform::json;
use platform::refresh::refresh;
use platform::storage::Slot;
use quiz::menu::{self, Offer};
use quiz::results;
use shared::api::Deck;
use shared::games::link::words::{Options, WordLink};
use shared::run::Game;
use ui::rows::{lines, span};
use ui::{group, on};
use yew::Html;

fn slot(is_homework: bool) -> Slot {
    Slot::new(if is_homework { "link.homeworkOptions" } else { "link.wordOptions" }, 1)
}

pub fn offer(deck: &Deck) -> Offer {
    // Homework is about the words, so a path is asked for only if the pupil chooses that.
    let is_homework = deck.homework.is_some();
    let usual = Options { easy: is_homework, by_ear: false };
    let options = slot(is_homework).read().and_then(json::to_rust).unwrap_or(usual);
    let switch = |[label, blurb]: [T; 2], is_on, changed: Options| {
        let change = on(move || {
            slot(is_homework).write(&json::from_rust(&changed));
            refresh();
        });
        group(
            "toggle",
            [
                lines([span("name", t(label)), span("meaning", t(blurb))]),
                ui::switch(label, is_on, change),
            ],
        )
    };
    let Options { by_ear, easy } = options;
    let has_both = deck.words.iter().any(|it| it.meaning.is_some() && !it.silent);
    let switches = [
        Some(switch([T::EasyPairs, T::EasyPairsBlurb], easy, Options { easy: !easy, by_ear })),
        has_both.then(|| {
            switch([T::SoundPairs, T::SoundPairsBlurb], by_ear, Options { by_ear: !by_ear, easy })
        }),
    ];
    Offer {
        start: menu::start(options, deck),
        blurb: T::WordLinkBlurb,
        best: results::best(&Records::load(WordLink::NAME), deck).map(|it| it.0),
        options: Html::from_iter(switches.into_iter().flatten()),
    }
}
