//! The row of cards and the watering can, each written only when it changes.

use engine::hud::Gauge;
use platform::dom;
use platform::format::count;
use platform::i18n::t;
use shared::games::garden::{Garden, PlantKind};
use web_sys::HtmlElement;

use super::art::Puppets;
use super::character::Character;
use super::tool::{ACTIONS, GIFT, SHOVEL, plant_at};

/// A recharge is shown in steps of this many per cent, since each repaints its button.
const STEP: u32 = 5;

/// What a card shows.
#[derive(Clone, Copy, PartialEq)]
struct Face {
    kind: Option<PlantKind>,
    is_free: bool,
    is_dear: bool,
    is_held: bool,
    is_pointed_at: bool,
}

pub struct Cards {
    puppets: &'static Puppets,
    cards: [(HtmlElement, Gauge, Option<Face>); ACTIONS.len()],
    can: (HtmlElement, Gauge, Option<bool>),
}

pub fn mark(button: &HtmlElement, is_marked: bool) {
    dom::set_attribute(button, "aria-pressed", if is_marked { "true" } else { "false" });
}

/// How much of a wait is still to come.
fn percent(left: u32, whole: u32) -> u32 {
    (left * 100).div_ceil(whole.max(1)).next_multiple_of(STEP)
}

impl Cards {
    pub fn new(stage: &HtmlElement, puppets: &'static Puppets, game: &Garden) -> Self {
        let card = |action| {
            let selector = format!(".cards [data-action={action}]");
            (dom::find(stage, &selector), Gauge::find(stage, &selector), None)
        };
        let can = dom::find(stage, ".splash");
        can.set_hidden(game.splash_wait().is_none());
        Self { puppets, cards: ACTIONS.map(card), can: (can, Gauge::find(stage, ".splash"), None) }
    }

    /// Has the words written again, in case the language has changed.
    pub fn configure(&mut self) {
        self.cards.iter_mut().for_each(|it| it.2 = None);
    }

    pub fn draw(&mut self, game: &Garden, held: Option<usize>, pointed: Option<PlantKind>) {
        for (place, (button, recharge, shown)) in self.cards.iter_mut().enumerate() {
            let stats = plant_at(game, place).and_then(|it| game.rules.plant(it));
            let kind = stats.map(|it| it.kind);
            let is_free = kind.is_some_and(|it| game.hand.is_gift(it));
            recharge.show(
                stats.filter(|_| !is_free).map_or(0, |it| {
                    percent(game.hand.wait(it.kind, game.elapsed), it.recharge_ticks)
                }),
            );
            let is_dear = kind.is_some_and(|it| game.cost(it) > game.sun);
            let face = Face {
                kind,
                is_free,
                is_dear,
                is_held: held == Some(place),
                is_pointed_at: kind.is_some() && kind == pointed && !is_dear,
            };
            let before = shown.replace(face);
            if before.map(|it| (it.kind, it.is_free)) != Some((kind, is_free)) {
                write(button, self.puppets, game, place, kind);
            }
            if before != Some(face) {
                mark(button, face.is_held);
                dom::set_class(button, "dear", is_dear);
                dom::set_class(button, "pointed", face.is_pointed_at);
            }
        }
        if let Some(wait) = game.splash_wait() {
            let (rules, (button, recharge, shown)) = (&game.rules.level, &mut self.can);
            recharge.show(percent(wait, rules.splash_ticks));
            let is_useful = wait == 0
                && game
                    .zombies
                    .iter()
                    .any(|it| it.at.is_within(rules.splash_radius, game.gardener.at));
            if shown.replace(is_useful) != Some(is_useful) {
                dom::set_class(button, "useful", is_useful);
            }
        }
    }
}

fn write(
    button: &HtmlElement,
    puppets: &Puppets,
    game: &Garden,
    place: usize,
    kind: Option<PlantKind>,
) {
    let (is_belt, is_empty) = (game.hand.is_belt, kind.is_none() && place != SHOVEL);
    // A belt keeps its empty places, so that its cards do not change size.
    button.set_hidden(is_empty && (!is_belt || place == GIFT));
    dom::set_class(button, "empty", is_empty);
    let cost = kind.filter(|_| !is_belt).map(|it| count(game.cost(it)));
    dom::find(button, "b").set_text_content(cost.as_deref());
    if let Some(character) = kind.map(Character::Plant) {
        let (look, window) = character.portrait();
        dom::set_attribute(
            &dom::find(button, ".puppet"),
            "style",
            &puppets.picture_style(look, window),
        );
        dom::find(button, "span").set_text_content(Some(&t(character.name())));
    }
}
