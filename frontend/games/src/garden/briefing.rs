//! Before a level: who is coming, what the stars are for, and the choice of cards.

use platform::format::count;
use platform::i18n::{GardenStrings, T, fill, t};
use shared::games::garden::{Command, Garden, Goal, Level, PlantKind, Rulebook, Twist};
use std::sync::Arc;
use ui::{group, icon, text};
use yew::prelude::*;

use super::art::Puppets;
use super::character::Character;
use super::names;

/// How many cards the style sheet puts in a row.
const COLUMNS: usize = 6;

#[derive(Clone)]
pub struct Briefing {
    level: Arc<Level>,
    rules: &'static Rulebook,
    hand: Vec<PlantKind>,
    /// The level's cards, in the roster's order.
    cards: Vec<PlantKind>,
    new: Vec<Character>,
    /// Who is described. At first it is those that are new, or else the last zombie to come.
    described: Vec<Character>,
    /// The character that keys have moved to. With `None`, they are on the button that begins.
    cursor: Option<usize>,
    /// Whether a card has just been refused.
    pub is_full: bool,
}

impl Briefing {
    pub fn new(game: &Garden, levels: &[Level]) -> Option<Self> {
        let level = game.level.clone()?;
        let cards = game
            .rules
            .plants
            .iter()
            .map(|it| it.kind)
            .filter(|it| level.plants.contains(it))
            .collect();
        let new = Character::new_in(&level, levels);
        let last = level.breeds().pop().filter(|_| new.is_empty()).map(Character::Zombie);
        let described = new.iter().copied().chain(last).collect();
        let (rules, hand) = (game.rules, game.hand.cards.clone());
        Some(Self { level, rules, hand, cards, new, described, cursor: None, is_full: false })
    }

    fn has_choice(&self) -> bool {
        self.level.twist != Twist::Belt && self.cards.len() > self.rules.level.hand_size
    }

    /// Describes a character. Returns the command that the tap also means.
    pub fn pick(&mut self, pick: Character) -> Option<Command> {
        self.described = vec![pick];
        let Character::Plant(kind) = pick else { return None };
        self.has_choice().then_some(Command::Toggle(kind))
    }

    /// What keys move through: the cards, and then the zombies.
    fn characters(&self) -> Vec<Character> {
        let zombies = self.level.breeds().into_iter().map(Character::Zombie);
        self.cards.iter().map(|&it| Character::Plant(it)).chain(zombies).collect()
    }

    /// Takes a key or a gamepad's button. The zombies are above the cards, and the button is below.
    pub fn press(&mut self, action: &str) -> Option<Command> {
        let (all, cards) = (self.characters(), self.cards.len());
        self.cursor = match (action, self.cursor) {
            ("callWave", _) | ("confirm", None) => return Some(Command::Begin),
            ("confirm", Some(place)) => return self.pick(all[place]),
            ("up" | "left" | "previousCard", None) => Some(cards - 1),
            ("left" | "previousCard", Some(place)) => place.checked_sub(1),
            ("right" | "nextCard", place) => {
                Some(place.map_or(0, |it| it + 1)).filter(|&it| it < all.len())
            }
            ("up", Some(place)) if place < cards => {
                Some(place.checked_sub(COLUMNS).unwrap_or(cards))
            }
            ("down", Some(place)) if place >= cards => Some(0),
            ("down", Some(place)) => Some(place + COLUMNS).filter(|&it| it < cards),
            _ => return None,
        };
        self.cursor.inspect(|&place| self.described = vec![all[place]]);
        None
    }

    /// Takes up the game's hand. Returns whether that had changed.
    pub fn follow(&mut self, game: &Garden) -> bool {
        let has_changed = self.hand != game.hand.cards;
        self.hand.clone_from(&game.hand.cards);
        has_changed
    }

    /// The one thing that a player most needs to know about the level.
    fn note(&self) -> T {
        let (level, is_for) = (&self.level, |goal| self.level.goals.iter().any(|it| it.0 == goal));
        match level.twist {
            Twist::Belt => T::BeltNote,
            Twist::Escort => T::EscortNote,
            Twist::Bounty => T::BountyNote,
            Twist::Endless => T::EndlessBlurb,
            _ if level.has_boss(self.rules) => T::BossNote,
            _ if level.thirst > 0 => T::ThirstNote,
            _ if is_for(Goal::Splashed) => T::SplashNote,
            _ => names::ground(level.ground).1,
        }
    }

    pub fn html(&self, puppets: &Puppets, tap: &dyn Fn(Character) -> ui::Click) -> Html {
        let is_belt = self.level.twist == Twist::Belt;
        let button = |(place, character): (usize, Character)| {
            let is_new = self.new.contains(&character).then_some("new");
            let is_marked = (self.cursor == Some(place)).then_some("marked");
            let kind = if let Character::Plant(kind) = character { Some(kind) } else { None };
            let is_held = kind.filter(|_| self.has_choice()).map(|it| self.hand.contains(&it));
            html! {
                <button class={classes!("button", is_marked, is_new)} tabindex="-1" aria-label={t(character.name())}
                    aria-pressed={is_held.map(|it| it.to_string())} onclick={tap(character)}>
                    { character.picture(puppets) }
                    if let Some(kind) = kind.filter(|_| !is_belt) { <b>{ self.rules.cost(kind) }</b> }
                </button>
            }
        };
        let mut cards = Vec::from_iter(self.characters().into_iter().enumerate().map(button));
        let zombies = cards.split_off(self.cards.len());
        let about = self.described.iter().map(|&it| {
            let new = self.new.contains(&it).then(|| html! { <mark>{ t(T::NewCharacter) }</mark> });
            html! { <div>{ it.picture(puppets) }<p><b>{ t(it.name()) }</b>{ new }<br />{ t(it.blurb()) }</p></div> }
        });
        let goals =
            names::goals(&self.level).into_iter().map(|it| html! { <p>{ icon("star") }{ it }</p> });
        let held = [self.hand.len(), self.rules.level.hand_size].map(|it| count(it as u32));
        let caption = if self.is_full {
            t(T::HandIsFull)
        } else {
            fill(T::ChooseCards, &[&held[0], &held[1]])
        };
        let go = classes!("button", "primary", self.cursor.is_none().then_some("marked"));
        html! {
            <section class="card panel briefing">
                <div>
                    <h2>{ names::level(self.level.number) }<small>{ t(names::ground(self.level.ground).0) }</small></h2>
                    { text("blurb", t(self.note())) }
                    { group("goals", goals) }
                    <div class="characters coming" role="group" aria-label={t(T::WhoIsComing)}>{ zombies }</div>
                </div>
                <div>
                    <div class="about" role="status">{ for about }</div>
                    if self.has_choice() { <h3 class={self.is_full.then_some("refused")} role="status">{ caption }</h3> }
                    { group("characters", cards) }
                    <button class={go} data-action="callWave" data-testid="begin" tabindex="-1" disabled={self.hand.is_empty()}>
                        { icon("play") }{ t(T::GoPlant) }
                    </button>
                </div>
            </section>
        }
    }
}
