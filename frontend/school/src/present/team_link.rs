//! Word Link for teams. Each tries one pair in its turn, and a right one needs no path.

use platform::i18n::{SchoolStrings, T, t};
use platform::random;
use platform::refresh::{refresh, use_refresh};
use shared::api::Deck;
use shared::games::link::words::{Event, Face, Options, WordLink};
use shared::games::link::{Pair, Place, Tile};
use shared::quiz::Config;
use shared::run::Game;
use ui::speech::Speech;
use ui::{Button, group, icon, on, text};
use yew::prelude::*;

use super::controls::fitted;
use super::teams::{GameProps, Scores};

struct Table {
    game: WordLink,
    scores: Scores,
    picked: Option<Place>,
    /// The pair that was missed, which shows until the teacher goes on.
    missed: Option<Pair>,
    config: Config<Options>,
    /// Whether the words have run out once. Play goes on with them again until the teams have had as many turns.
    is_last_round: bool,
}

fn deal(config: &Config<Options>) -> WordLink {
    WordLink::new(WordLink::RULES, config, random::number()).expect("the server's decks are sound")
}

impl Table {
    fn new(deck: &Deck, teams: usize) -> Self {
        let config = Config { game: Options { easy: true, by_ear: false }, words: deck.clone() };
        Self {
            game: deal(&config),
            scores: Scores::new(teams),
            picked: None,
            missed: None,
            config,
            is_last_round: false,
        }
    }

    fn is_over(&self) -> bool {
        self.is_last_round && self.scores.is_even()
    }

    fn say(&self, tile: Tile) {
        Speech::from(&self.game.word(tile).card()).say();
    }

    fn tap(&mut self, place: Place, tile: Tile) {
        (self.game.face(tile) == Face::Sound).then(|| self.say(tile));
        let (first, mut events) = (self.picked.replace(place), Vec::new());
        let Some(first) = first else { return };
        let asked = self.game.sheet().board.tile(first);
        if first == place || self.game.apply([first, place], &mut events) {
            self.picked = None;
        }
        asked.filter(|_| !events.is_empty()).into_iter().for_each(|it| self.say(it));
        match events.first() {
            Some(&Event::Missed(_, pair)) => self.missed = Some(pair),
            Some(_) => {
                self.scores.score(true);
                self.end_turn();
            }
            None => {}
        }
    }

    fn end_turn(&mut self) {
        (self.scores.turns, self.missed) = (self.scores.turns + 1, None);
        while self.game.is_held() && !self.game.is_over() {
            self.game.tick(&mut Vec::new());
        }
        if self.game.is_over() {
            (self.game, self.is_last_round) = (deal(&self.config), true);
        }
    }
}

#[component]
pub fn TeamLink(&GameProps { ref deck, teams }: &GameProps) -> Html {
    use_refresh();
    let handle = use_mut_ref(|| Table::new(deck, teams));
    let table = handle.borrow();
    if table.is_over() {
        let (handle, deck) = (handle.clone(), deck.clone());
        return table.scores.result(move || _ = handle.replace(Table::new(&deck, teams)));
    }
    let (game, board) = (&table.game, &table.game.sheet().board);
    let missed_kind = table.missed.and_then(|it| board.tile(it[0])).map(|it| it.kind);
    let ((rows, columns), across) = (board.size(), if board.size().1 == 2 { 38 } else { 22 });
    let cell = |(number, place): (u32, Place)| {
        let Some(tile) = board.tile(place) else { return html! { <i /> } };
        let state = match table.missed {
            _ if missed_kind == Some(tile.kind) => Some("right"),
            Some([_, wrong]) => (wrong == place).then_some("wrong"),
            None => (table.picked == Some(place)).then_some("picked"),
        };
        let handle = handle.clone();
        let onclick = on(move || (handle.borrow_mut().tap(place, tile), refresh()));
        let face = game.text(tile).map_or(
            icon("sound"),
            |it| html! { <span style={fitted(it, across, 42 / rows.max(5) as u32)}>{ it }</span> },
        );
        html! {
            <button type="button" class={classes!("button", "pickable", state, (game.face(tile) != Face::Word).then_some("other-side"))}
                disabled={table.missed.is_some()} {onclick}><kbd>{ number }</kbd>{ face }</button>
        }
    };
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let next = handle.clone();
    let below = match table.missed {
        Some(_) => Button::new("primary next", "onward", T::NextOne)
            .on(on(move || (next.borrow_mut().end_turn(), refresh()))),
        None => text("blurb", t(T::CallTwoNumbers)),
    };
    html! {
        <>
            { table.scores.html() }
            <div class="tiles numbered" style={format!("--columns:{columns}")}>{ for (1..).zip(places).map(cell) }</div>
            { group("deck-controls", [below]) }
        </>
    }
}
