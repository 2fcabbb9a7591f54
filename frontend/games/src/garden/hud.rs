//! The figures, the cards and the panels around the field, each written only when it changes.

use engine::hud::{Gauge, Readout};
use platform::dom;
use platform::format::{brief, count};
use platform::i18n::{T, fill, t};
use shared::games::garden::{Breed, Garden, PlantKind, Rulebook, Stage, Upgrade};
use shared::run::{Game, TICKS_PER_SECOND};
use web_sys::HtmlElement;

use super::art::Puppets;
use super::fingers::Finger;
use super::lesson::Step;
use super::tool::ACTIONS;

/// Each upgrade's picture, name and description.
const UPGRADES: [(&str, T, T); 10] = [
    ("attack", T::UpgradeAttack, T::UpgradeAttackBlurb),
    ("walls", T::UpgradeWalls, T::UpgradeWallsBlurb),
    ("mind", T::UpgradeBrain, T::UpgradeBrainBlurb),
    ("range", T::UpgradeRange, T::UpgradeRangeBlurb),
    ("rapid", T::UpgradeRapid, T::UpgradeRapidBlurb),
    ("sunshine", T::UpgradeSunshine, T::UpgradeSunshineBlurb),
    ("boots", T::UpgradeBoots, T::UpgradeBootsBlurb),
    ("frost", T::UpgradeFrost, T::UpgradeFrostBlurb),
    ("prickles", T::UpgradeThorns, T::UpgradeThornsBlurb),
    ("burst", T::UpgradeBurst, T::UpgradeBurstBlurb),
];

/// What the player is being asked. A number is the choice that is marked.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Panel {
    None,
    Tombstones(usize),
    Brain,
    Rest,
    Upgrades([Upgrade; 3], usize),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Choices {
    pub panel: Panel,
    pub card: Option<usize>,
    pub is_fast: bool,
    pub step: Step,
}

pub struct Hud {
    root: HtmlElement,
    puppets: &'static Puppets,
    readouts: [Readout; 4],
    progress: Gauge,
    stick: HtmlElement,
    /// What was last shown, with the wave and which plants could be paid for.
    shown: Option<(Choices, u32, [bool; 5])>,
    shown_stick: Option<[i32; 4]>,
}

impl Hud {
    pub fn new(stage: &HtmlElement, puppets: &'static Puppets) -> Self {
        let readout = |selector, format| Readout::find(stage, selector, format);
        let readouts = [
            readout(".sun dd", brief),
            readout(".score dd", count),
            readout(".left b", count),
            readout(".call b", count),
        ];
        let stick = dom::find(stage, ".stick");
        stick.set_hidden(true);
        Self {
            root: dom::find(stage, ".garden-game"),
            puppets,
            readouts,
            progress: Gauge::find(stage, ".wave"),
            stick,
            shown: None,
            shown_stick: None,
        }
    }

    /// Has the words written again, in case the language has changed.
    pub fn configure(&mut self) {
        self.shown = None;
    }

    pub fn draw(&mut self, game: &Garden, choices: Choices, stick: Option<Finger>) {
        let total = game.rules.wave_size(game.wave);
        let (left, wait) = match game.stage {
            Stage::Setup => (total, 0),
            Stage::Rest(ticks) => (total, ticks.div_ceil(TICKS_PER_SECOND)),
            _ => (game.zombies_left(), 0),
        };
        let figures = [game.sun, game.score(), left, wait];
        self.readouts.iter_mut().zip(figures).for_each(|(readout, figure)| readout.show(figure));
        self.progress.show(100 - left * 100 / total);

        let state = (choices, game.wave, PlantKind::ALL.map(|it| game.rules.cost(it) <= game.sun));
        if self.shown.replace(state) != Some(state) {
            self.show_cards(game.rules, choices, state.2);
            dom::set_attribute(&self.root, "data-lesson", choices.step.into());
            self.show_waves(game);
            self.show_panel(game, choices.panel);
            self.show_taken(&game.upgrades.taken);
        }
        let stick =
            stick.map(|it| [it.from[0], it.from[1], it.at[0], it.at[1]].map(|it| it as i32));
        if std::mem::replace(&mut self.shown_stick, stick) != stick {
            self.stick.set_hidden(stick.is_none());
            if let Some([x, y, thumb_x, thumb_y]) = stick {
                let (across, down) = (thumb_x - x, thumb_y - y);
                dom::set_attribute(
                    &self.stick,
                    "style",
                    &format!("--at:{x}px,{y}px;--push:{across}px,{down}px"),
                );
            }
        }
    }

    fn find(&self, group: &str, index: usize, inner: &str) -> HtmlElement {
        dom::find(&self.root, &format!("{group} > :nth-child({}) {inner}", index + 1))
    }

    fn show_cards(&self, rules: &Rulebook, choices: Choices, affordable: [bool; 5]) {
        // A save or a replay may be under older rules, with other prices and fewer plants.
        for (index, kind) in PlantKind::ALL.into_iter().enumerate() {
            let cost = rules.plants.iter().find(|it| it.kind == kind).map(|it| count(it.cost));
            self.find(".cards", index, "b").set_text_content(cost.as_deref());
            self.find(".cards", index, "").set_hidden(cost.is_none());
        }
        for index in 0..ACTIONS.len() {
            let card = self.find(".cards", index, "");
            mark(&card, choices.card == Some(index));
            dom::set_class(&card, "dear", affordable.get(index) == Some(&false));
        }
        mark(&dom::find(&self.root, "[data-action=speed]"), choices.is_fast);
    }

    fn show_waves(&self, game: &Garden) {
        let label = match game.wave {
            wave if wave <= game.rules.last_wave => {
                fill(T::WaveOf, &[&count(game.wave), &count(game.rules.last_wave)])
            }
            _ => fill(T::WaveNumber, &[&count(game.wave)]),
        };
        dom::find(&self.root, ".wave h2").set_text_content(Some(&label));
        let next = game.wave + u32::from(!matches!(game.stage, Stage::Setup | Stage::Rest(_)));
        let is_the_end = game.wave == game.rules.last_wave && next > game.rules.last_wave;
        dom::set_class(&self.root, "ending", is_the_end);
        for (index, breed) in Breed::ALL.into_iter().enumerate() {
            let number = game.rules.zombie_count(next, breed);
            self.find(".roster", index, "").set_hidden(number == 0 || is_the_end);
            self.find(".roster", index, "b").set_text_content(Some(&count(number)));
        }
    }

    fn show_taken(&self, taken: &[Upgrade]) {
        let line = dom::find(&self.root, ".taken");
        line.set_hidden(taken.is_empty());
        line.set_text_content(upgrades_taken(taken).as_deref());
    }

    fn show_panel(&self, game: &Garden, panel: Panel) {
        dom::set_attribute(&self.root, "data-panel", panel.into());
        let (group, marked) = match panel {
            Panel::Tombstones(marked) => (".graves", marked),
            Panel::Upgrades(offer, marked) => {
                for (index, upgrade) in offer.into_iter().enumerate() {
                    let (picture, name, blurb) = UPGRADES[upgrade as usize];
                    let part = |inner| self.find(".offer", index, inner);
                    dom::set_attribute(&part("use"), "href", &self.puppets.address(picture));
                    part("b").set_text_content(Some(&t(name)));
                    part("small")
                        .set_text_content(Some(&fill(blurb, &[&count(game.rules.gain(upgrade))])));
                }
                (".offer", marked)
            }
            _ => return,
        };
        (0..3).for_each(|index| mark(&self.find(group, index, ""), index == marked));
    }
}

/// The upgrades so far in one line, if there are any.
pub fn upgrades_taken(taken: &[Upgrade]) -> Option<String> {
    let times = |kind| taken.iter().filter(|&&it| it as usize == kind).count();
    let names = UPGRADES.iter().enumerate().filter_map(|(kind, it)| match times(kind) {
        0 => None,
        1 => Some(t(it.1).to_string()),
        times => Some(format!("{} ×{times}", t(it.1))),
    });
    (!taken.is_empty())
        .then(|| fill(T::UpgradesTaken, &[&Vec::from_iter(names).join(" · ")]).to_string())
}

fn mark(button: &HtmlElement, is_marked: bool) {
    dom::set_attribute(button, "aria-pressed", if is_marked { "true" } else { "false" });
}
