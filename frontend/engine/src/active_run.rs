//! A scene joined to its session, with the game's types hidden from the driver.

use platform::json;
use shared::api::{DAILY, PRACTICE};
use shared::run::{Game, Session};
use wasm_bindgen::JsValue;
use yew::AttrValue;

use crate::input::Input;
use crate::records::{Records, Totals};
use crate::scene::{ResultCard, Scene, SceneContext};

/// Any game, under way. The methods without a comment are the [`Scene`]'s.
pub trait ActiveRun {
    fn mode(&self) -> &'static str;
    fn configure(&mut self);
    fn input(&mut self, input: Input, now: f64);
    fn cancel(&mut self) -> bool;
    fn draw(&mut self, now: f64);
    fn still_for(&self) -> u32;
    fn record(&mut self);
    fn result_card(&self) -> ResultCard;
    fn is_worth_keeping(&self) -> bool;
    fn is_result(&self) -> bool;
    fn can_go_on(&self) -> bool;
    fn phase(&self) -> Option<&'static str>;
    fn has_taught(&self) -> Option<bool>;
    fn pause_notes(&self) -> Vec<AttrValue>;
    fn resume(&mut self, now: f64);
    fn music(&self) -> &'static str;

    /// Lets ticks pass.
    fn advance(&mut self, ticks: u32, now: f64);
    /// Whether the run has ended.
    fn is_over(&self) -> bool;
    /// The run's id.
    fn id(&self) -> &str;
    /// The run's seed.
    fn seed(&self) -> u32;
    /// Whether the player has done anything yet.
    fn has_inputs(&self) -> bool;
    /// The run, to be saved.
    fn to_json(&self) -> JsValue;
    /// The game's snapshot, with `tick` and `score`.
    fn state(&self) -> JsValue;
    /// The config, for a new run like this one.
    fn config(&self) -> JsValue;
}

/// A game's snapshot, with `tick` and `score`.
pub fn describe<G: Game>(session: &Session<G>) -> JsValue {
    let state = json::from_rust(&session.game().snapshot());
    json::set(&state, "tick", &session.run().ticks.into());
    json::set(&state, "score", &session.game().score().into());
    state
}

/// Gives a session its scene.
pub fn show<S: Scene>(
    context: &SceneContext<S::Assets>,
    session: Session<S::Game>,
) -> Box<dyn ActiveRun> {
    let (scene, counted) = (S::new(context, session.game()), S::totals(session.game()));
    Box::new(SceneRun { scene, session, counted })
}

struct SceneRun<S: Scene> {
    scene: S,
    session: Session<S::Game>,
    /// What the records already hold. A resumed run was counted when it was saved.
    counted: Totals,
}

impl<S: Scene> SceneRun<S> {
    fn react(&mut self, now: f64) {
        while let Some(event) = self.session.next_event() {
            self.scene.react(self.session.game(), event, now);
        }
    }
}

impl<S: Scene> ActiveRun for SceneRun<S> {
    fn mode(&self) -> &'static str {
        if self.id().contains(DAILY) { DAILY } else { S::mode(&self.session.run().config) }
    }

    fn configure(&mut self) {
        self.scene.configure();
    }

    fn input(&mut self, input: Input, now: f64) {
        self.scene.input(&mut self.session, input, now);
        self.react(now);
    }

    fn cancel(&mut self) -> bool {
        self.scene.cancel()
    }

    fn draw(&mut self, now: f64) {
        self.scene.draw(self.session.game(), now);
    }

    fn still_for(&self) -> u32 {
        self.scene.still_for(self.session.game())
    }

    fn record(&mut self) {
        let before = std::mem::replace(&mut self.counted, S::totals(self.session.game()));
        Records::update(S::Game::NAME, |records| {
            self.counted.since(&before).for_each(|(name, amount)| records.add(name, amount));
            if !self.id().contains(PRACTICE) {
                S::record(records, &self.session);
            }
        });
    }

    fn result_card(&self) -> ResultCard {
        self.scene.result_card(&self.session)
    }

    fn is_worth_keeping(&self) -> bool {
        self.can_go_on()
            || !self.session.is_over()
                && (self.mode() == DAILY && !self.id().contains(PRACTICE)
                    || S::is_worth_keeping(self.session.game()))
    }

    fn is_result(&self) -> bool {
        S::is_result(self.session.game())
    }

    fn can_go_on(&self) -> bool {
        S::can_go_on(&self.session)
    }

    fn phase(&self) -> Option<&'static str> {
        self.scene.phase(self.session.game())
    }

    fn has_taught(&self) -> Option<bool> {
        self.scene.has_taught()
    }

    fn pause_notes(&self) -> Vec<AttrValue> {
        S::pause_notes(self.session.game())
    }

    fn resume(&mut self, now: f64) {
        self.scene.resume(self.session.game(), now);
    }

    fn music(&self) -> &'static str {
        S::music(self.session.game())
    }

    fn advance(&mut self, ticks: u32, now: f64) {
        (0..ticks * self.scene.pace(self.session.game())).for_each(|_| self.session.tick());
        self.react(now);
    }

    fn is_over(&self) -> bool {
        self.session.is_over()
    }

    fn id(&self) -> &str {
        &self.session.run().id
    }

    fn seed(&self) -> u32 {
        self.session.run().seed
    }

    fn has_inputs(&self) -> bool {
        self.session.run().inputs.size() > 0
    }

    fn to_json(&self) -> JsValue {
        json::from_rust(self.session.run())
    }

    fn state(&self) -> JsValue {
        let state = describe(&self.session);
        self.scene.describe(self.session.game(), &state);
        state
    }

    fn config(&self) -> JsValue {
        json::from_rust(&self.session.run().config)
    }
}
