//! Joins the parts of a game on screen. What it does with the player's input is in `controls`.

use engine::audio;
use engine::input::{Device, Devices, Input};
use engine::records::{Records, Totals};
use engine::scene::{CommandSink, ResultCard, Scene, SceneContext};
use platform::i18n::{GardenStrings, T, fill};
use platform::json;
use platform::refresh::refresh;
use shared::games::garden::{Config, Event, Garden, GroundKind, Point, Stage};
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
use super::lesson::{Hint, Lesson};
use super::tool::{self, Ghost, Tool};
use super::view::{Overlay, View};
use super::walking::Walking;
use super::{names, progress, records, upgrades};

pub struct GardenScene {
    pub(super) devices: &'static Devices,
    pub(super) assets: &'static Assets,
    pub(super) view: View,
    /// How many of [`FOLDERS`] the game needs.
    pub(super) folders: usize,
    pub(super) countdown: Countdown,
    pub(super) hud: Hud,
    pub(super) effects: Effects,
    pub(super) fingers: Fingers,
    pub(super) walking: Walking,
    pub(super) lesson: Lesson,
    /// A place in the row of cards.
    pub(super) card: Option<usize>,
    /// While a card is held down, whether it was in hand before.
    pub(super) grip: Option<bool>,
    /// Where the brain is, once the tombstones are settled and until it is put down.
    pub(super) brain_cursor: Option<Point>,
    /// The upgrade that is marked, and when the three were offered.
    pub(super) offer: (usize, f64),
    pub(super) refused: Option<(Ghost, f64)>,
    /// Where a tool was last used with success. Staying there is no mistake to be told of.
    pub(super) used_at: Option<Point>,
    pub(super) is_fast: bool,
    pub(super) steered_at: f64,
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
        let held = self.card.and_then(|it| tool::plant_at(game, it));
        let (ghost, hint) = (self.ghost(game, now), self.lesson.hint(game, held));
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
                step: self.lesson.step(game, self.card.is_some()),
                is_sun_under_can: game.suns.iter().any(|it| self.view.is_under_can(it.at)),
                pointed: if let Some(Hint::Card(kind)) = hint { Some(kind) } else { None },
            },
            self.fingers.stick,
        );
        let overlay = Overlay {
            effects: &self.effects,
            ghost,
            brain_cursor: self.brain_cursor,
            hint: if let Some(Hint::Place(at)) = hint { Some(at) } else { None },
            has_art: self.countdown.has_art(),
            is_held: self.phase(game).is_some(),
        };
        self.view.draw(game, overlay, now);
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
        Some(self.lesson.is_done())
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
