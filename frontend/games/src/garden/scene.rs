//! Joins the parts of a game on screen, and turns what the player does into commands.

use engine::audio;
use engine::input::{Contact, Device, Devices, Input, Pointer};
use engine::records::{Records, Totals};
use engine::scene::{CommandSink, ResultCard, Scene, SceneContext};
use platform::i18n::{GardenStrings, T, fill};
use platform::json;
use platform::refresh::refresh;
use shared::games::garden::MARGIN;
use shared::games::garden::{Command, Config, Event, Garden, GroundKind, Point, Stage};
use shared::run::{Game, Session};
use wasm_bindgen::JsValue;
use yew::AttrValue;

use super::art::FOLDERS;
use super::assets::{self, Assets};
use super::briefing::Briefing;
use super::character::Character;
use super::countdown::Countdown;
use super::effects::Effects;
use super::fingers::Fingers;
use super::hud::{Choices, Hud, Panel};
use super::lesson::{Hint, Lesson, Step};
use super::tool::{self, Ghost, Tool};
use super::view::{Overlay, View};
use super::walking::{self, Walking};
use super::{names, progress, records, upgrades};

/// Upgrades cannot be chosen until they have shown for this long, or a tap meant for the lawn would.
const SETTLING_MS: f64 = 700.0;
/// How long a refused tap shows its reason.
const REFUSAL_MS: f64 = 1200.0;
/// With no pointer, a tool is used this far ahead of the gardener, in pixels of the field.
const ARMS_LENGTH: i32 = 56;
/// An aim this near to where it was, likewise, has not moved.
const STAYING: i32 = 20;
/// How far above its place a sun is drawn, and how near to that a tap is meant for it, in pixels of a puppet.
const SUN_TARGET: [f64; 2] = [14.0, 40.0];
/// Likewise for a thief, who is tall and does not stand still.
const THIEF_TARGET: [f64; 2] = [40.0, 70.0];
/// How fast keys move the brain, in pixels of the field a second.
const CURSOR_SPEED: f64 = 420.0;

pub struct GardenScene {
    devices: &'static Devices,
    assets: &'static Assets,
    view: View,
    /// How many of [`FOLDERS`] the game needs.
    folders: usize,
    countdown: Countdown,
    hud: Hud,
    effects: Effects,
    fingers: Fingers,
    walking: Walking,
    lesson: Lesson,
    /// A place in the row of cards.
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
            (_, Stage::Setup, _) if game.level.is_some() => {
                return self.brief(sink, |it| it.press(action));
            }
            _ if self.countdown.phase().is_some() => return,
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
            ("splash", ..) => Command::Splash,
            // If the ghost was under the mouse, this press only brings it to the gardener.
            ("confirm", ..) if self.aim().is_some() => return self.fingers.aim = None,
            ("confirm", ..) => return self.use_tool(sink, ahead(game), now),
            _ if game.is_clock_running() => return self.pick_up(game, action),
            _ => return,
        };
        sink.command(command);
    }

    /// Changes the briefing, and gives the command that the change means.
    fn brief(
        &mut self,
        sink: &mut impl CommandSink<Garden>,
        change: impl FnOnce(&mut Briefing) -> Option<Command>,
    ) {
        if let Some(briefing) = self.assets.briefing.borrow_mut().as_mut() {
            let was_refused = change(briefing).is_some_and(|it| !sink.command(it));
            briefing.is_full = was_refused && !sink.game().hand.cards.is_empty();
            briefing.follow(sink.game());
            audio::play(if was_refused { "garden.refuse" } else { "garden.pick" });
        }
        refresh();
    }

    /// Starts another try at a level with the cards of the last.
    fn recall_hand(&mut self, sink: &mut impl CommandSink<Garden>) {
        let game = sink.game();
        let Some(level) = game.level.as_ref().filter(|_| game.stage == Stage::Setup) else {
            return;
        };
        let last = self
            .assets
            .last_hand
            .take()
            .filter(|it| it.0 == level.number && it.1 != game.hand.cards);
        if let Some((_, cards)) = last {
            for kind in [game.hand.cards.clone(), cards].concat() {
                sink.command(Command::Toggle(kind));
            }
        }
    }

    fn pick_up(&mut self, game: &Garden, action: &str) {
        let card = Tool::place(game, action, self.card);
        if card.is_none() && action != "putAway" {
            return;
        }
        (self.grip, self.card) = (Some(card == self.card), card);
        (self.refused, self.used_at) = (None, None);
        audio::play("garden.pick");
    }

    fn tool(&self, game: &Garden) -> Option<Tool> {
        let card = self.card.filter(|_| game.is_clock_running()).and_then(|it| Tool::at(game, it));
        self.brain_cursor.map(|_| Tool::Brain).or(card)
    }

    fn use_tool(&mut self, sink: &mut impl CommandSink<Garden>, at: Point, now: f64) {
        let Some(ghost) = self.tool(sink.game()).map(|it| it.over(sink.game(), at)) else {
            return;
        };
        self.refused = (!sink.command(ghost.command())).then_some((ghost, now));
        self.used_at = self.refused.is_none().then_some(at);
        self.refused.inspect(|_| audio::play("garden.refuse"));
        // On a belt another card takes its place, so even a card that is held down is used once.
        self.grip.take_if(|_| self.refused.is_none() && sink.game().hand.is_belt);
        if !ghost.is_misplaced() {
            self.put_away();
        }
    }

    /// A tap on a sun or a thief, or on the lawn with nothing in hand, sends the gardener there.
    fn tap(&mut self, sink: &mut impl CommandSink<Garden>, at: Point, now: f64) {
        let (game, camera) = (sink.game(), &self.view.camera);
        let thieves = game.zombies.iter().filter(|it| it.is_thief()).map(|it| it.at);
        let thief = camera.tapped(at, thieves, THIEF_TARGET);
        self.walking.is_chasing = thief.is_some();
        match thief.or(camera.tapped(at, game.suns.iter().map(|it| it.at), SUN_TARGET)) {
            Some(target) => {
                self.walking.goal = Some(target);
                self.put_away();
            }
            None if self.tool(game).is_some() => self.use_tool(sink, at, now),
            None => {
                self.walking.goal = game.is_clock_running().then(|| game.rules.inside(at, MARGIN))
            }
        }
    }

    /// Unless it is held down, a card leaves the hand as soon as the player does anything else, so
    /// that no later tap buys a plant by accident.
    fn put_away(&mut self) {
        self.card.take_if(|_| self.grip.is_none());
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
        match target.and_then(|it| self.view.place(it)).filter(|_| self.countdown.phase().is_none())
        {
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
            let moved = *at + step.stretched((CURSOR_SPEED * seconds).round() as i32);
            *at = sink.game().rules.inside(moved, MARGIN).spot().into();
        }
        let gardener = &sink.game().gardener;
        self.walking.chase(sink.game());
        let (step, present) = (self.walking.step(step, gardener.at), gardener.heading());
        sink.command(Command::Walk(step.map(|it| walking::steady(it, present))));
    }

    fn aim(&self) -> Option<Point> {
        self.view.place(self.fingers.aim.filter(|_| self.devices.in_hand() != Device::Gamepad)?)
    }

    fn ghost(&mut self, game: &Garden, now: f64) -> Option<Ghost> {
        let refused = self.refused.filter(|it| now - it.1 < REFUSAL_MS).map(|it| it.0);
        let Some(tool) = self.tool(game) else { return refused };
        let keyed = match self.brain_cursor {
            Some(at) => game.ground.check_brain(at).is_err().then_some(at),
            None => (self.devices.in_hand() != Device::Touch && self.aim().is_none())
                .then(|| ahead(game)),
        };
        let aimed = keyed.or(self.aim());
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
    type Assets = Assets;

    fn new(
        &SceneContext { ref stage, assets, devices }: &SceneContext<Assets>,
        game: &Garden,
    ) -> Self {
        let level = game.level.as_deref();
        let briefing = Briefing::new(game, &assets.levels).filter(|_| game.stage == Stage::Setup);
        assets.briefing.replace(briefing);
        assets.picks.take();
        let folders = assets::folder_count(level);
        Self {
            devices,
            assets,
            folders,
            view: View::new(stage, assets, game),
            countdown: Countdown::new(stage, &assets.puppets, folders),
            hud: Hud::new(stage, &assets.puppets, game),
            effects: Effects::new(stage, Character::strangers(game, &assets.levels)),
            fingers: Fingers::default(),
            walking: Walking::default(),
            lesson: Lesson::new(game),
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

    fn mode(config: &Config) -> &'static str {
        records::mode(config.level.as_ref())
    }

    fn is_practice(config: &Config) -> bool {
        config
            .level
            .as_ref()
            .is_some_and(|it| it.number > progress::reached(&Records::load(Garden::NAME)))
    }

    fn resume(&mut self, game: &Garden, now: f64) {
        if game.is_clock_running() && game.elapsed > 0 {
            self.countdown.begin(now);
        }
    }

    fn music(game: &Garden) -> &'static str {
        match game.ground_kind() {
            GroundKind::Lawn => FOLDERS[0],
            ground => FOLDERS[assets::folder_of(ground)],
        }
    }

    fn configure(&mut self) {
        FOLDERS[..self.folders].iter().for_each(|bank| audio::load(bank));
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
                let released = Tool::place(sink.game(), action, self.card);
                let is_turned = matches!(action, "nextCard" | "previousCard");
                self.grip.take_if(|_| self.card.is_none() || self.card == released || is_turned);
            }
            Input::Pointer(pointer) => self.point(sink, pointer, now),
            // A pad that drifts on the desk must not take over from the keys.
            Input::Stick(tilt) => {
                self.walking.stick = tilt.filter(|_| self.devices.in_hand() == Device::Gamepad)
            }
            Input::Repeat => {
                self.recall_hand(sink);
                for pick in self.assets.picks.take() {
                    self.brief(sink, |it| it.pick(pick));
                }
                self.steer(sink, now);
            }
            Input::Reset => {
                (self.fingers, self.walking, self.grip) = Default::default();
                self.steer(sink, now);
            }
            Input::Wheel { .. } => {}
        }
    }

    fn pace(&self, game: &Garden) -> u32 {
        match () {
            () if self.countdown.phase().is_some() => 0,
            () if self.is_fast && game.is_clock_running() => 2,
            () => 1,
        }
    }

    fn react(&mut self, game: &Garden, event: Event, now: f64) {
        if let Event::Entered(stage) = event {
            (self.brain_cursor, self.offer) = (None, (0, now));
            if let Stage::Upgrade(_) = stage {
                (self.grip, self.card) = (None, None);
            }
            if let (Some(_), Some(level)) = (self.assets.briefing.take(), &game.level) {
                self.assets.last_hand.replace(Some((level.number, game.hand.cards.clone())));
                refresh();
            }
        }
        self.lesson.react(event);
        self.effects.react(game, event, now);
    }

    fn draw(&mut self, game: &Garden, now: f64) {
        self.effects.expire(now);
        self.countdown.update(now);
        if self.assets.briefing.borrow_mut().as_mut().is_some_and(|it| it.follow(game)) {
            refresh();
        }
        let held = self.card.and_then(|it| game.hand.cards.get(it).copied());
        let (ghost, hint) = (self.ghost(game, now), self.lesson.hint(game, held));
        let overlay = Overlay {
            effects: &self.effects,
            ghost,
            brain_cursor: self.brain_cursor,
            hint: if let Some(Hint::Place(at)) = hint { Some(at) } else { None },
            has_art: self.countdown.has_art(),
            is_held: self.phase(game).is_some(),
        };
        self.view.draw(game, overlay, now);
        let panel = match game.stage {
            Stage::Setup if game.level.is_some() => Panel::Briefing,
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
                pointed: if let Some(Hint::Card(kind)) = hint { Some(kind) } else { None },
            },
            self.fingers.stick,
        );
    }

    fn describe(&self, game: &Garden, state: &JsValue) {
        let card = self.card.and_then(|it| Tool::at(game, it));
        let card = card.map(|it| if let Tool::Plant(kind) = it { kind.into() } else { "shovel" });
        json::set(state, "card", &json::from_rust(&card));
        json::set(state, "levels", &progress::LEVEL_COUNT.into());
        json::set(state, "speed", &(1 + u32::from(self.is_fast)).into());
    }

    fn totals(game: &Garden) -> Totals {
        records::totals(game)
    }

    fn record(records: &Records, session: &Session<Garden>) {
        records::record(records, session);
    }

    fn result_card(&self, session: &Session<Garden>) -> ResultCard {
        records::result_card(session, &self.assets.levels)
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

    fn pause_notes(game: &Garden) -> Vec<AttrValue> {
        let goal = |&(kind, number)| {
            let text = fill(
                T::GoalSoFar,
                &[&names::goal((kind, number)), &names::so_far(kind, game.deeds.of(kind))],
            );
            format!("★ {text}").into()
        };
        game.level
            .iter()
            .flat_map(|it| &it.goals)
            .map(goal)
            .chain(upgrades::taken(&game.upgrades.taken))
            .collect()
    }

    fn phase(&self, game: &Garden) -> Option<&'static str> {
        let own = matches!(game.stage, Stage::Setup | Stage::Upgrade(_)).then(|| game.stage.into());
        own.or(self.countdown.phase())
    }
}
