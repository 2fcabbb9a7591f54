//! The figures, the cards and the panels around the field, each written only when it changes.

use engine::hud::{Gauge, Readout};
use platform::dom;
use platform::format::{brief, count};
use platform::i18n::{T, fill, t};
use shared::games::garden::{Garden, PlantKind, Stage, Upgrade};
use shared::run::{Game, TICKS_PER_SECOND};
use web_sys::HtmlElement;

use super::art::Puppets;
use super::cards::{Cards, mark};
use super::character::Character;
use super::fingers::Finger;
use super::lesson::Step;
use super::screen::ROSTER_SIZE;
use super::upgrades::{self, UPGRADES};

/// What the player is being asked. A number is the choice that is marked.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Panel {
    None,
    Tombstones(usize),
    Brain,
    Briefing,
    Rest,
    Upgrades([Upgrade; 3], usize),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Choices {
    pub panel: Panel,
    pub card: Option<usize>,
    pub is_fast: bool,
    pub step: Step,
    pub is_sun_under_can: bool,
    /// The card that an arrow points at.
    pub pointed: Option<PlantKind>,
}

pub struct Hud {
    root: HtmlElement,
    puppets: &'static Puppets,
    readouts: [Readout; 4],
    cards: Cards,
    progress: Gauge,
    stick: HtmlElement,
    /// What was last shown, and in which wave.
    shown: Option<(Choices, u32)>,
    /// How many zombies that wave has.
    wave_size: u32,
    shown_stick: Option<[i32; 4]>,
}

impl Hud {
    pub fn new(stage: &HtmlElement, puppets: &'static Puppets, game: &Garden) -> Self {
        let readout = |selector, format| Readout::find(stage, selector, format);
        let readouts = [
            readout(".sun dd", brief),
            readout(".score dd", brief),
            readout(".left b", count),
            readout(".call b", count),
        ];
        let stick = dom::find(stage, ".stick");
        stick.set_hidden(true);
        let root = dom::find(stage, ".garden-game");
        dom::set_class(&root, "belt", game.hand.is_belt);
        Self {
            root,
            cards: Cards::new(stage, puppets, game),
            wave_size: 1,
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
        self.cards.configure();
    }

    pub fn draw(&mut self, game: &Garden, choices: Choices, stick: Option<Finger>) {
        if self.shown.replace((choices, game.wave)) != Some((choices, game.wave)) {
            self.wave_size = game.packs(game.wave).iter().map(|it| it.0.pack * it.1).sum();
            mark(&dom::find(&self.root, "[data-action=speed]"), choices.is_fast);
            dom::set_attribute(&self.root, "data-lesson", choices.step.into());
            dom::set_class(&self.root, "points-at-card", choices.pointed.is_some());
            dom::set_class(&self.root, "sun-under-can", choices.is_sun_under_can);
            self.show_waves(game);
            self.show_panel(game, choices.panel);
            self.show_taken(&game.upgrades.taken);
        }
        self.cards.draw(game, choices.card, choices.pointed);
        let total = self.wave_size;
        let (left, wait) = match game.stage {
            Stage::Setup => (total, 0),
            Stage::Rest(ticks) => (total, ticks.div_ceil(TICKS_PER_SECOND)),
            _ => (game.zombies_left(), 0),
        };
        let figures = [game.sun, game.score(), left, wait];
        self.readouts.iter_mut().zip(figures).for_each(|(readout, figure)| readout.show(figure));
        self.progress.show(100 - left.min(total) * 100 / total);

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

    fn show_waves(&self, game: &Garden) {
        let label = match game.last_wave().filter(|&last| game.wave <= last) {
            Some(last) => fill(T::WaveOf, &[&count(game.wave), &count(last)]),
            None => fill(T::WaveNumber, &[&count(game.wave)]),
        };
        dom::find(&self.root, ".wave h2").set_text_content(Some(&label));
        let next = game.wave + u32::from(!matches!(game.stage, Stage::Setup | Stage::Rest(_)));
        let is_the_end = game.last_wave().is_some_and(|last| game.wave == last && next > last);
        dom::set_class(&self.root, "ending", is_the_end);
        let mut packs = game.packs(next).into_iter().filter(|it| it.1 > 0 && !is_the_end);
        for index in 0..ROSTER_SIZE {
            let (entry, pack) = (self.find(".roster", index, ""), packs.next());
            entry.set_hidden(pack.is_none());
            let Some((stats, packs)) = pack else { continue };
            let zombie = Character::Zombie(stats.breed);
            let style = self.puppets.picture_style(zombie.portrait().0, [-24, -88, 52, 54]);
            dom::set_attribute(&entry, "title", &t(zombie.name()));
            dom::set_attribute(&dom::find(&entry, ".puppet"), "style", &style);
            dom::find(&entry, "b").set_text_content(Some(&count(packs * stats.pack)));
        }
    }

    fn show_taken(&self, taken: &[Upgrade]) {
        let line = dom::find(&self.root, ".taken");
        line.set_hidden(taken.is_empty());
        line.set_text_content(upgrades::taken(taken).as_deref());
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
