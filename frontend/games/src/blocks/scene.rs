//! Joins the parts of a game on screen.

use engine::canvas;
use engine::input::Input;
use engine::records::{Records, Totals};
use engine::scene::{CommandSink, ResultCard, Scene, SceneContext};
use platform::dom;
use shared::games::blocks::{Blocks, Command, Config, Event, Mode};
use shared::run::Session;
use web_sys::HtmlElement;

use super::effects::Effects;
use super::gestures::Gestures;
use super::keys::{Handling, Keys};
use super::view::View;
use super::{options, records};

/// A hard drop this soon after a piece locked by itself was meant for that piece.
const LATE_DROP_MS: f64 = 150.0;

pub struct BlocksScene {
    stage: HtmlElement,
    keys: Keys,
    gestures: Gestures,
    pub(super) view: View,
    pub(super) effects: Effects,
    can_drop_at: f64,
}

impl BlocksScene {
    fn send(&self, sink: &mut impl CommandSink<Blocks>, command: Command, now: f64) {
        if command != Command::HardDrop || now >= self.can_drop_at {
            sink.command(command);
        }
    }
}

impl Scene for BlocksScene {
    type Game = Blocks;
    type Assets = ();

    fn new(SceneContext { stage, .. }: &SceneContext<()>, game: &Blocks) -> Self {
        dom::set_attribute(stage, "data-mode", game.mode().name());
        Self {
            stage: stage.clone(),
            keys: Keys::default(),
            gestures: Gestures::default(),
            view: View::new(stage),
            effects: Effects::new(stage),
            can_drop_at: 0.0,
        }
    }

    fn mode(config: &Config) -> &'static str {
        config.mode.name()
    }

    fn configure(&mut self) {
        self.keys.handling = Handling {
            delay: options::REPEAT_DELAY.number().into(),
            rate: options::REPEAT_RATE.number().into(),
            soft_drop_rate: options::SOFT_DROP_RATE.number().into(),
        };
        let limit = Some(options::BLOCK_SIZE.number()).filter(|&size| size > 0);
        let cell = canvas::fit_cell(&self.stage, limit);
        self.gestures.cell = f64::from(cell) / canvas::pixel_ratio();
        self.gestures.flick_drops = options::FLICK_DROP.is_on();
        let middle = f64::from(self.stage.offset_width()) / 2.0;
        self.gestures.turns_back_before = if options::TAP_SIDES.is_on() { middle } else { 0.0 };
        self.view.configure(cell);
        self.effects.configure(cell);
    }

    fn input(&mut self, sink: &mut impl CommandSink<Blocks>, input: Input, now: f64) {
        match input {
            Input::Press(action) => {
                self.keys.press(action, now).inspect(|&command| self.send(sink, command, now));
            }
            Input::Release(action) => self.keys.release(action, now),
            Input::Repeat => self.keys.repeat(sink, now),
            Input::Pointer(point) => {
                for command in self.gestures.pointer(point) {
                    self.send(sink, command, now);
                }
            }
            Input::Wheel { .. } | Input::Stick(_) => {}
            Input::Reset => {
                self.keys.release_all();
                self.gestures.release_all();
            }
        }
    }

    fn react(&mut self, game: &Blocks, event: Event, now: f64) {
        match event {
            Event::Spawned => {
                self.keys.new_piece();
                self.gestures.new_piece();
                self.view.new_piece();
            }
            Event::Locked { dropped: None, .. } => self.can_drop_at = now + LATE_DROP_MS,
            Event::Ended(_) => self.view.new_piece(),
            _ => {}
        }
        self.effects.react(game, &event);
    }

    fn jump(&mut self, _: &Blocks, _: f64) {
        self.view.new_piece();
    }

    fn draw(&mut self, game: &Blocks, now: f64) {
        self.view.draw(game, now);
        self.effects.draw(now);
    }

    fn still_for(&self, game: &Blocks) -> u32 {
        if self.keys.are_held() || self.effects.need_frames() {
            0
        } else {
            self.view.still_for(game)
        }
    }

    fn totals(game: &Blocks) -> Totals {
        records::totals(game)
    }

    fn record(records: &Records, session: &Session<Blocks>) {
        records::record(records, session);
    }

    fn result_card(&self, session: &Session<Blocks>) -> ResultCard {
        records::result_card(session)
    }

    fn is_worth_keeping(game: &Blocks) -> bool {
        game.mode() == Mode::Marathon
    }

    fn phase(&self, game: &Blocks) -> Option<&'static str> {
        game.is_counting_down().then_some("countdown")
    }
}
