//! Joins the parts of a game on screen, and turns what the player does into commands.

use engine::audio;
use engine::input::{Contact, Device, Devices, Input, Pointer};
use engine::records::{Records, Totals};
use engine::scene::{CommandSink, ResultCard, Scene, SceneContext};
use platform::json;
use shared::games::garden::MARGIN;
use shared::games::garden::{Command, Config, Event, Garden, Point, Stage};
use shared::run::Session;
use wasm_bindgen::JsValue;

use super::art::Art;
use super::effects::Effects;
use super::fingers::Fingers;
use super::hud::{self, Choices, Hud, Panel};
use super::info::INFO;
use super::lesson::{Lesson, Step};
use super::records;
use super::tool::{self, Ghost, Tool};
use super::view::{Overlay, View};
use super::walking::{self, Walking};

/// Upgrades cannot be chosen until they have shown for this long, or a tap meant for the lawn would.
const SETTLING_MS: f64 = 700.0;
/// How long a refused tap shows its reason.
const REFUSAL_MS: f64 = 1200.0;
/// With no pointer, a tool is used this far ahead of the gardener, in pixels of the field.
const ARMS_LENGTH: i32 = 56;
/// An aim this near to where it was, likewise, has not moved.
const STAYING: i32 = 20;
/// A tap this near to a sun, likewise, is meant for the sun.
const SUN_TARGET: i32 = 40;
/// How fast keys move the brain, in pixels of the field a second.
const CURSOR_SPEED: f64 = 420.0;

pub struct GardenScene {
    devices: &'static Devices,
    view: View,
    hud: Hud,
    effects: Effects,
    fingers: Fingers,
    walking: Walking,
    lesson: Lesson,
    /// An index into [`Tool::CARDS`].
    card: Option<usize>,
    /// While a card is held down, whether it was in hand before.
    grip: Option<bool>,
    /// Where the brain is, once the tombstones are settled and until it is put down.
    brain_cursor: Option<Point>,
    /// The upgrade that is marked, and when the three were offered.
    offer: (usize, f64),
    refused: Option<(Ghost, f64)>,
    /// Where a tool was last used with success. Staying there is no mistake to be told of.
    used_at: Option<Point>,
    is_fast: bool,
    steered_at: f64,
}

/// Where a choice among `count` goes on an action: to a number, or a step along.
fn choose(action: &str, present: usize, count: usize) -> Option<usize> {
    match action {
        "left" | "up" | "previousCard" => Some((present + count - 1) % count),
        "right" | "down" | "nextCard" => Some((present + 1) % count),
        _ => tool::ACTIONS[..count].iter().position(|&it| it == action),
    }
}

impl GardenScene {
    fn press(&mut self, sink: &mut impl CommandSink<Garden>, action: &'static str, now: f64) {
        let game = sink.game();
        let command = match (action, game.stage, self.brain_cursor) {
            ("speed", ..) => {
                self.is_fast ^= true;
                return audio::play("shell.click");
            }
            ("confirm", Stage::Setup, None) => {
                self.brain_cursor = Some(game.brain.at);
                return audio::play("shell.click");
            }
            (_, Stage::Setup, None) => {
                let present = game.ground.tombstones().len() - 1;
                let Some(index) = choose(action, present, game.rules.most_tombstones().into())
                else {
                    return;
                };
                audio::play("garden.dig");
                Command::Tombstones(index as u8 + 1)
            }
            ("confirm", _, Some(at)) => return self.use_tool(sink, at, now),
            ("putAway", _, Some(_)) => return self.brain_cursor = None,
            (_, Stage::Upgrade(_), _) if now - self.offer.1 < SETTLING_MS => return,
            (_, Stage::Upgrade(offer), _) => {
                self.offer.0 = choose(action, self.offer.0, offer.len()).unwrap_or(self.offer.0);
                if action != "confirm" && !tool::ACTIONS[..offer.len()].contains(&action) {
                    return;
                }
                Command::Choose(offer[self.offer.0])
            }
            ("confirm", Stage::Victory, _) => Command::GoOn,
            ("callWave", ..) => Command::CallWave,
            // If the ghost was under the mouse, this press only brings it to the gardener.
            ("confirm", ..) if self.aim().is_some() => return self.fingers.aim = None,
            ("confirm", ..) => return self.use_tool(sink, ahead(game), now),
            _ if game.is_clock_running() => return self.pick_up(action),
            _ => return,
        };
        sink.command(command);
    }

    fn pick_up(&mut self, action: &str) {
        let count = Tool::CARDS.len();
        let card = match action {
            "left" | "right" | "up" | "down" => return,
            "nextCard" => choose(action, self.card.unwrap_or(count - 1), count),
            _ => choose(action, self.card.unwrap_or_default(), count),
        };
        (self.grip, self.card) = (Some(card == self.card), card);
        (self.refused, self.used_at) = (None, None);
        audio::play("garden.pick");
    }

    fn tool(&self, game: &Garden) -> Option<Tool> {
        let card = self.card.filter(|_| game.is_clock_running()).map(|it| Tool::CARDS[it]);
        self.brain_cursor.map(|_| Tool::Brain).or(card)
    }

    fn use_tool(&mut self, sink: &mut impl CommandSink<Garden>, at: Point, now: f64) {
        let Some(ghost) = self.tool(sink.game()).map(|it| it.over(sink.game(), at)) else {
            return;
        };
        self.refused = (!sink.command(ghost.command())).then_some((ghost, now));
        self.used_at = self.refused.is_none().then_some(at);
        self.refused.inspect(|_| audio::play("garden.refuse"));
        // A card is used once, unless it is held down, so that no later tap buys a plant by accident.
        self.card.take_if(|_| self.refused.is_none() && self.grip.is_none());
    }

    /// A tap on a sun, or on the lawn with nothing in hand, sends the gardener there.
    fn tap(&mut self, sink: &mut impl CommandSink<Garden>, at: Point, now: f64) {
        let game = sink.game();
        let suns = game.suns.iter().map(|it| it.at).filter(|it| it.is_within(SUN_TARGET, at));
        match suns.min_by_key(|it| it.distance_squared(at)) {
            Some(sun) => self.walking.goal = Some(sun),
            None if self.tool(game).is_some() => self.use_tool(sink, at, now),
            None => self.walking.goal = game.is_clock_running().then(|| at.inside(MARGIN)),
        }
    }

    fn point(&mut self, sink: &mut impl CommandSink<Garden>, pointer: Pointer, now: f64) {
        let clearance =
            self.view.place([pointer.x, pointer.y]).map(|_| self.view.bottom() - pointer.y);
        let holds_card =
            self.grip.is_some() && pointer.holding == self.card.map(|it| tool::ACTIONS[it]);
        let target = match pointer.holding {
            None => self.fingers.on_field(pointer, sink.game().stage != Stage::Setup),
            Some(_) if holds_card => self.fingers.on_card(pointer, clearance),
            Some(_) => return,
        };
        match target.and_then(|it| self.view.place(it)) {
            Some(at) if holds_card => self.use_tool(sink, at, now),
            Some(at) => self.tap(sink, at, now),
            None => {}
        }
        // A card that is dragged out is used once, and one that is tapped twice is put away.
        if pointer.holding.is_some()
            && pointer.contact == Contact::Up
            && (clearance.is_some() || self.grip == Some(true))
        {
            self.card = None;
        }
    }

    /// Walks the gardener, or moves the brain.
    fn steer(&mut self, sink: &mut impl CommandSink<Garden>, now: f64) {
        let seconds =
            (now - std::mem::replace(&mut self.steered_at, now)).clamp(0.0, 100.0) / 1000.0;
        let step =
            self.fingers.push().or(self.walking.way()).map(|it| self.view.camera.field_step(it));
        if let (Some(at), Some(step)) = (&mut self.brain_cursor, step) {
            *at = (*at + step.stretched((CURSOR_SPEED * seconds).round() as i32))
                .inside(MARGIN)
                .spot()
                .into();
        }
        let gardener = &sink.game().gardener;
        let (step, present) = (self.walking.step(step, gardener.at), gardener.heading());
        sink.command(Command::Walk(step.map(|it| walking::steady(it, present))));
    }

    fn aim(&self) -> Option<Point> {
        self.view.place(self.fingers.aim.filter(|_| self.devices.in_hand() != Device::Gamepad)?)
    }

    fn ghost(&mut self, game: &Garden, now: f64) -> Option<Ghost> {
        let tool = self.tool(game)?;
        let keyed = match self.brain_cursor {
            Some(at) => game.ground.check_brain(at).is_err().then_some(at),
            None => (self.devices.in_hand() != Device::Touch && self.aim().is_none())
                .then(|| ahead(game)),
        };
        let aimed = keyed.or(self.aim());
        let refused = self.refused.filter(|it| now - it.1 < REFUSAL_MS).map(|it| it.0);
        self.used_at.take_if(|used| aimed.is_none_or(|at| !at.is_within(STAYING, *used)));
        let ghost = aimed.map(|at| tool.over(game, at));
        ghost.filter(|it| it.refusal.is_none() || self.used_at.is_none()).or(refused)
    }
}

fn ahead(game: &Garden) -> Point {
    (game.gardener.at + game.gardener.facing.step().stretched(ARMS_LENGTH)).spot().into()
}

impl Scene for GardenScene {
    type Game = Garden;
    type Assets = Art;

    fn new(
        &SceneContext { ref stage, assets: art, devices }: &SceneContext<Art>,
        _: &Garden,
    ) -> Self {
        Self {
            devices,
            view: View::new(stage, art),
            hud: Hud::new(stage, &art.puppets),
            effects: Effects::new(stage),
            fingers: Fingers::default(),
            walking: Walking::default(),
            lesson: Lesson::default(),
            card: None,
            grip: None,
            brain_cursor: None,
            offer: (0, f64::MIN),
            refused: None,
            used_at: None,
            is_fast: false,
            steered_at: 0.0,
        }
    }

    fn mode(_: &Config) -> &'static str {
        INFO.modes[0]
    }

    fn configure(&mut self) {
        self.view.configure();
        self.hud.configure();
        self.effects.configure();
    }

    fn input(&mut self, sink: &mut impl CommandSink<Garden>, input: Input, now: f64) {
        match input {
            Input::Press(action) => {
                self.walking.press(action);
                self.press(sink, action, now);
            }
            Input::Release(action) => {
                self.walking.release(action);
                self.grip.take_if(|_| self.card.is_none_or(|it| tool::ACTIONS[it] == action));
            }
            Input::Pointer(pointer) => self.point(sink, pointer, now),
            // A pad that drifts on the desk must not take over from the keys.
            Input::Stick(tilt) => {
                self.walking.stick = tilt.filter(|_| self.devices.in_hand() == Device::Gamepad)
            }
            Input::Repeat => self.steer(sink, now),
            Input::Reset => {
                (self.fingers, self.walking, self.grip) = Default::default();
                self.steer(sink, now);
            }
            Input::Wheel { .. } => {}
        }
    }

    fn pace(&self, game: &Garden) -> u32 {
        if self.is_fast && game.is_clock_running() { 2 } else { 1 }
    }

    fn react(&mut self, game: &Garden, event: Event, now: f64) {
        if let Event::Entered(stage) = event {
            (self.brain_cursor, self.offer) = (None, (0, now));
            self.grip.take_if(|_| matches!(stage, Stage::Upgrade(_)));
        }
        self.lesson.react(event);
        self.effects.react(game, event, now);
    }

    fn draw(&mut self, game: &Garden, now: f64) {
        self.effects.expire(now);
        let ghost = self.ghost(game, now);
        let overlay = Overlay { effects: &self.effects, ghost, brain_cursor: self.brain_cursor };
        self.view.draw(game, &overlay, now);
        let panel = match game.stage {
            Stage::Setup if self.brain_cursor.is_some() => Panel::Brain,
            Stage::Setup => Panel::Tombstones(game.ground.tombstones().len() - 1),
            Stage::Upgrade(offer) => Panel::Upgrades(offer, self.offer.0),
            Stage::Rest(_) => Panel::Rest,
            _ => Panel::None,
        };
        self.hud.draw(
            game,
            Choices {
                panel,
                card: self.card,
                is_fast: self.is_fast,
                step: self.lesson.step(self.card.is_some()),
            },
            self.fingers.stick,
        );
    }

    fn describe(&self, state: &JsValue) {
        json::set(state, "card", &json::from_rust(&self.card.map(|it| tool::ACTIONS[it])));
        json::set(state, "speed", &(1 + u32::from(self.is_fast)).into());
    }

    fn totals(game: &Garden) -> Totals {
        records::totals(game)
    }

    fn record(records: &Records, session: &Session<Garden>) {
        records::record(records, session);
    }

    fn result_card(&self, session: &Session<Garden>) -> ResultCard {
        records::result_card(session)
    }

    /// What follows a victory is a record on this device only.
    fn is_result(game: &Garden) -> bool {
        !game.has_won() || game.stage == Stage::Victory
    }

    fn can_go_on(session: &Session<Garden>) -> bool {
        records::can_go_on(session)
    }

    fn is_worth_keeping(game: &Garden) -> bool {
        game.kills > 0 || !game.plants.is_empty()
    }

    fn has_taught(&self) -> Option<bool> {
        Some(self.lesson.step(false) == Step::Done)
    }

    fn pause_note(game: &Garden) -> Option<String> {
        hud::upgrades_taken(&game.upgrades.taken)
    }

    fn phase(game: &Garden) -> Option<&'static str> {
        matches!(game.stage, Stage::Setup | Stage::Upgrade(_)).then(|| game.stage.into())
    }
}
