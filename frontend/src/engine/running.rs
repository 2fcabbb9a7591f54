//! A scene joined to its session, with the game's types hidden from the driver.
//!
//! This is the only engine code that is compiled once for each game.

use shared::api::{DAILY, Ticket};
use shared::run::{Game, Replay, RunError, Session};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::input::Input;
use super::json;
use super::records::{Records, Totals};
use super::scene::{ConfigOf, Outcome, Scene};

/// Any game, under way. The methods without a comment are the [`Scene`]'s.
pub trait Running {
    fn mode(&self) -> &'static str;
    fn configure(&mut self);
    fn input(&mut self, input: Input, now: f64);
    fn cancel(&mut self) -> bool;
    fn draw(&mut self, now: f64);
    fn record(&mut self);
    fn outcome(&self) -> Outcome;
    fn is_worth_keeping(&self) -> bool;
    fn is_result(&self) -> bool;
    fn phase(&self) -> Option<&'static str>;

    /// Lets ticks pass.
    fn advance(&mut self, ticks: u32, now: f64);
    /// Whether the run has ended.
    fn is_over(&self) -> bool;
    /// The run's id.
    fn id(&self) -> &str;
    /// And its seed.
    fn seed(&self) -> u32;
    /// Whether the player has done anything yet.
    fn has_inputs(&self) -> bool;
    /// The run, to be saved.
    fn to_json(&self) -> JsValue;
    /// The game's snapshot, with `tick` and `score`.
    fn state(&self) -> JsValue;
    /// A new run with the same config.
    fn again(&self, stage: &HtmlElement, ticket: Ticket) -> Box<dyn Running>;
}

/// Starts a run with a config that the game accepts.
pub fn start<S: Scene>(
    stage: &HtmlElement,
    config: ConfigOf<S>,
    Ticket { id, seed }: Ticket,
) -> Box<dyn Running> {
    show::<S>(stage, Session::new(id, config, seed).unwrap_throw())
}

/// A game's snapshot, with `tick` and `score`.
pub fn describe<G: Game>(session: &Session<G>) -> JsValue {
    let state = json::from_rust(&session.game().snapshot());
    json::set(&state, "tick", &session.run().ticks.into());
    json::set(&state, "score", &session.game().score().into());
    state
}

fn show<S: Scene>(stage: &HtmlElement, session: Session<S::Game>) -> Box<dyn Running> {
    let (scene, counted) = (S::new(stage, session.game()), S::totals(session.game()));
    Box::new(Live { scene, session, counted })
}

struct Live<S: Scene> {
    scene: S,
    session: Session<S::Game>,
    /// What the records already hold. A resumed run was counted when it was saved.
    counted: Totals,
}

impl<S: Scene> Live<S> {
    fn react(&mut self, now: f64) {
        while let Some(event) = self.session.next_event() {
            self.scene.react(self.session.game(), event, now);
        }
    }
}

impl<S: Scene> Running for Live<S> {
    fn mode(&self) -> &'static str {
        if self.id().contains(DAILY) { DAILY } else { S::mode(self.session.game()) }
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

    fn record(&mut self) {
        let before = std::mem::replace(&mut self.counted, S::totals(self.session.game()));
        Records::update(S::Game::NAME, |records| {
            self.counted.since(&before).for_each(|(name, amount)| records.add(name, amount));
            S::record(records, &self.session);
        });
    }

    fn outcome(&self) -> Outcome {
        S::outcome(&self.session)
    }

    fn is_worth_keeping(&self) -> bool {
        !self.session.is_over()
            && (self.mode() == DAILY || S::is_worth_keeping(self.session.game()))
    }

    fn is_result(&self) -> bool {
        S::is_result(self.session.game())
    }

    fn phase(&self) -> Option<&'static str> {
        S::phase(self.session.game())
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
        self.scene.describe(&state);
        state
    }

    fn again(&self, stage: &HtmlElement, ticket: Ticket) -> Box<dyn Running> {
        start::<S>(stage, self.session.run().config.clone(), ticket)
    }
}

/// Any game's save, being replayed. See [`Replay`].
pub trait Resuming {
    fn advance(&mut self, steps: u32) -> Result<bool, RunError>;
    fn progress(&self) -> u32;
    fn finish(self: Box<Self>, stage: &HtmlElement) -> Result<Box<dyn Running>, RunError>;
}

/// The `resume` of a program whose scene is `S`.
pub fn resume<S: Scene>(run: JsValue) -> Option<Box<dyn Resuming>> {
    Some(Box::new(Saved::<S>(Replay::new(json::to_rust(run)?).ok()?)))
}

struct Saved<S: Scene>(Replay<S::Game>);

impl<S: Scene> Resuming for Saved<S> {
    fn advance(&mut self, steps: u32) -> Result<bool, RunError> {
        self.0.advance(steps)
    }

    fn progress(&self) -> u32 {
        self.0.progress()
    }

    fn finish(self: Box<Self>, stage: &HtmlElement) -> Result<Box<dyn Running>, RunError> {
        Ok(show::<S>(stage, self.0.finish()?))
    }
}
