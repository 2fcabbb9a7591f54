//! What the team games share: choosing the teams, their turns and their scores.

use std::rc::Rc;

use api::use_api;
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::refresh::{refresh, use_refresh};
use shared::api::Deck;
use ui::{Button, group, on, speech, status, text};
use yew::prelude::*;

use crate::words::{self, Words};

const NAMES: [T; 4] = [T::RedTeam, T::BlueTeam, T::GreenTeam, T::YellowTeam];

#[derive(Clone, PartialEq)]
pub struct Scores {
    points: Vec<u32>,
    /// How many turns have been taken.
    pub turns: usize,
}

impl Scores {
    pub fn new(teams: usize) -> Self {
        Self { points: vec![0; teams], turns: 0 }
    }

    fn whose_turn(&self) -> usize {
        self.turns % self.points.len()
    }

    /// A right answer scores a point for the team whose turn it is.
    pub fn score(&mut self, is_right: bool) {
        let team = self.whose_turn();
        self.points[team] += u32::from(is_right);
    }

    /// Whether every team has had as many turns as any other.
    pub fn is_even(&self) -> bool {
        self.whose_turn() == 0
    }

    pub fn html(&self) -> Html {
        let team = |(team, points): (usize, &u32)| {
            html! { <p data-team={team.to_string()} aria-current={(team == self.whose_turn()).then_some("true")}>{ t(NAMES[team]) }<b>{ count(*points) }</b></p> }
        };
        group("teams", self.points.iter().enumerate().map(team))
    }

    /// The last screen of a game.
    pub fn result(&self, again: impl Fn() + 'static) -> Html {
        let best = self.points.iter().max();
        let winners = Vec::from_iter(
            self.points
                .iter()
                .zip(NAMES)
                .filter(|it| Some(it.0) == best)
                .map(|it| t(it.1).to_string()),
        );
        let news = match &winners[..] {
            [winner] => fill(T::TeamWins, &[winner]),
            all => fill(T::TeamsTie, &[&all.join(" · ")]),
        };
        let again = Button::new("primary action", "restart", T::PlayAgain)
            .on(on(move || (again(), refresh())));
        html! { <><div class="final">{ self.html() }</div>{ text("huge", news) }{ group("deck-controls", [again]) }</> }
    }
}

#[derive(PartialEq, Properties)]
pub struct GameProps {
    pub deck: Rc<Deck>,
    pub teams: usize,
}

#[derive(PartialEq, Properties)]
struct Props {
    words: Rc<Words>,
    play: Callback<(Rc<Deck>, usize), Html>,
}

/// Asks how many teams there are, and then shows `play`.
pub fn game(words: Rc<Words>, play: fn(Rc<Deck>, usize) -> Html) -> Html {
    html! { <Teams {words} play={move |(deck, teams)| play(deck, teams)} /> }
}

#[component]
fn Teams(Props { words, play }: &Props) -> Html {
    use_refresh();
    let (api, deck, teams) = (use_api(), use_state(|| None), use_state(|| None));
    let (setter, body) = (deck.setter(), api::body(&words::as_deck(words)));
    let wanted = Vec::from_iter(words.cards.iter().map(|it| it.word.clone()));
    use_effect_with(api.reloads(), move |_| {
        wasm_bindgen_futures::spawn_local(async move {
            let deck = api.send("POST", "decks", body).await.and_then(api::decode::<Deck>);
            setter.set(Some(deck.map(|it| Rc::new(it.only(|word| wanted.contains(&word.word))))));
        });
    });
    status::loaded((*deck).clone(), |deck| match *teams {
        Some(teams) => play.emit((deck, teams)),
        None => {
            let button = |number: usize| {
                let teams = teams.setter();
                Button { class: "pickable", label: number.to_string().into(), ..Button::default() }
                    .on(on(move || (speech::wake(), teams.set(Some(number)))))
            };
            html! { <>{ text("large", t(T::HowManyTeams)) }{ group("activities team-counts", (2..=NAMES.len()).map(button)) }</> }
        }
    })
}
