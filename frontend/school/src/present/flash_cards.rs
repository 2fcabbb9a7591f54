//! Flash cards: one side, and then both.

use std::rc::Rc;

use platform::i18n::{SchoolStrings, T, t};
use platform::random;
use platform::refresh::use_refresh;
use shared::rng::Rng;
use ui::rows::picture;
use ui::speech::{self, Speech};
use ui::{Button, group, on, text};
use yew::prelude::*;

use super::controls::fitted;
use crate::widgets::{meaning, options};
use crate::words::Words;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Rc<Words>,
}

#[component]
pub fn FlashCards(Props { words }: &Props) -> Html {
    use_refresh();
    let count = words.cards.len();
    // Each card has two steps.
    let (step, is_meaning_first, order) =
        (use_state(|| 0), use_state(|| false), use_state(|| Vec::from_iter(0..count)));
    let (card, is_turned) = (&words.cards[order[*step / 2]], *step % 2 == 1);
    let (shows_word, shows_meaning) = (
        is_turned || !*is_meaning_first || meaning(card).is_empty(),
        is_turned || *is_meaning_first,
    );
    let coming = Speech::from(&words.cards[order[(*step / 2 + 1) % count]]).sounds;
    let said = Speech::from(card);
    use_effect_with((card.word.clone(), shows_word), move |&(_, shows_word)| {
        shows_word.then(|| said.say());
        let _ = speech::fetch_ahead(&coming);
    });

    let go = |by: usize| {
        let step = step.clone();
        on(move || step.set((*step + by) % (2 * count)))
    };
    let (first, restart, reorder) = (is_meaning_first.setter(), step.setter(), order.setter());
    let shuffle = on(move || {
        let mut order = Vec::from_iter(0..count);
        Rng::new(random::number()).shuffle(&mut order);
        reorder.set(order);
        restart.set(0);
    });
    let sides = [(false, t(T::WordFirst)), (true, t(T::MeaningFirst))];
    let hidden = |is_shown: bool| (!is_shown).then_some("face-down");
    html! {
        <>
            <div class="card flash-card" onclick={go(1)} aria-live="polite">
                <div class={classes!("headword", hidden(shows_word))}>
                    <b lang="en" style={fitted(&card.word, 86, 22)}>{ &card.word }</b>
                    if let Some(phonetic) = &card.phonetic { <p>{ format!("/{phonetic}/") }</p> }
                </div>
                <div class={classes!("gloss", hidden(shows_meaning))}>{ picture(&card.picture) }<p style={fitted(&meaning(card), 56, 10)}>{ meaning(card) }</p></div>
                <p lang="en" class={classes!("example", hidden(is_turned))}>{ card.example.clone() }</p>
            </div>
            { group("deck-controls", [
                options(sides, *is_meaning_first, move |it| first.set(it)),
                Button::new("round", "shuffle", T::Shuffle).on(shuffle),
                Speech::from(card).button(Button::new("round action again", "sound", T::Hear)),
                Button::new("round previous", "back", T::PreviousOne).on(go(2 * count - 1)),
                text("name", format!("{}/{count}", *step / 2 + 1).into()),
                Button::new("primary next", "onward", if is_turned { T::NextOne } else { T::TurnOver }).on(go(1)),
            ]) }
        </>
    }
}
