//! Joins the parts of a game on screen, and keeps the tile that is chosen.

use engine::audio;
use engine::input::{Device, Devices, Input, Pointer};
use engine::records::{Records, Totals};
use engine::scene::{CommandSink, ResultCard, Scene, SceneContext};
use platform::i18n::{LinkStrings, T};
use platform::{dom, json};
use shared::games::link::{Command, Config, Event, Item, Link, Mode, Pair, Place};
use shared::run::Session;
use wasm_bindgen::JsValue;

use super::assets::Assets;
use super::cursor::Cursor;
use super::effects::Effects;
use super::hud::{self, Hud};
use super::records;
use super::sprite::Motion;
use super::touch::{Gesture, Touch};
use super::trail::Trail;
use super::view::View;

/// A second tap on one tile this soon is a bounce.
const BOUNCE_MS: f64 = 150.0;
const ZOOM_STEP: f64 = 1.3;
/// Restarting asks first once this many pairs are off the board.
const WORTH_KEEPING: u32 = 10;

pub struct LinkScene {
    assets: &'static Assets,
    devices: &'static Devices,
    view: View,
    hud: Hud,
    effects: Effects,
    touch: Touch,
    cursor: Cursor,
    /// The two tiles that the first tap of a pair may have meant, which are usually the same.
    chosen: Option<[Place; 2]>,
    /// The cell that was last picked, and when.
    last_pick: Option<(Place, f64)>,
    is_new: bool,
    has_linked: bool,
}

impl LinkScene {
    /// A tap on a moving board may mean the tile that will land there or the one that is still drawn
    /// there. It counts as the first, unless only the second makes a pair.
    fn pick(&mut self, sink: &mut impl CommandSink<Link>, [cell, drawn]: [Place; 2], time: f64) {
        let board = sink.game().board();
        let place = if board.tile(cell).is_some() { cell } else { drawn };
        let is_bounce =
            |(last, then): (Place, f64)| last == cell && (time - then).abs() < BOUNCE_MS;
        if board.tile(place).is_none()
            || sink.game().is_frozen()
            || self.last_pick.is_some_and(is_bounce)
        {
            return;
        }
        (self.last_pick, self.cursor.place) = (Some((cell, time)), place);
        let Some(chosen) = self.chosen.take() else {
            self.chosen = Some([place, drawn]);
            return audio::play("link.pick");
        };
        let links = |pair: &Pair| {
            let [one, other] = pair.map(|it| board.tile(it).map(|tile| tile.kind));
            pair[0] != pair[1] && one == other && board.has_path(*pair)
        };
        let mut readings = chosen.into_iter().flat_map(|one| [[one, place], [one, drawn]]);
        if chosen[0] == place {
            audio::play("link.drop");
        } else {
            sink.command(Command::Link(readings.find(links).unwrap_or([chosen[0], place])));
        }
    }

    fn press(&mut self, sink: &mut impl CommandSink<Link>, action: &str, now: f64) {
        let (board, middle) = (sink.game().board(), self.view.camera.size.map(|it| it / 2.0));
        let command = match action {
            "hint" => Command::Hint,
            "shuffle" => Command::Shuffle,
            "undo" => Command::Undo,
            "item" => Command::UseItem,
            "zoomIn" => return self.view.camera.zoom(ZOOM_STEP, middle),
            "zoomOut" => return self.view.camera.zoom(1.0 / ZOOM_STEP, middle),
            _ => {
                self.cursor.is_shown = true;
                self.cursor.press(action, board.size(), now);
                self.view.camera.reveal(self.cursor.place);
                if action == "select" {
                    self.pick(sink, [self.cursor.place; 2], now);
                }
                return;
            }
        };
        let is_done = sink.command(command);
        // Asking again for a hint that is showing is free, and finds it on a large board.
        match sink.game().hint().filter(|_| command == Command::Hint) {
            Some(pair) => pair.into_iter().rev().for_each(|place| self.view.camera.reveal(place)),
            None if !is_done => audio::play("link.drop"),
            None => {}
        }
    }

    fn point(&mut self, sink: &mut impl CommandSink<Link>, pointer: Pointer, now: f64) {
        match self.touch.pointer(pointer, self.view.camera.can_zoom()) {
            Some(Gesture::Tap(point)) => {
                self.cursor.is_shown = false;
                if let Some(places) = self.view.places_at(point, now) {
                    self.pick(sink, places, pointer.time);
                }
            }
            Some(Gesture::Move { from, to, factor }) => {
                let [from, to] = [from, to].map(|point| self.view.on_canvas(point));
                self.view.camera.zoom(factor, from);
                self.view.camera.pan([to[0] - from[0], to[1] - from[1]]);
            }
            None => {}
        }
    }
}

impl Scene for LinkScene {
    type Game = Link;
    type Assets = Assets;

    fn new(
        &SceneContext { ref stage, assets, devices }: &SceneContext<Assets>,
        game: &Link,
    ) -> Self {
        dom::set_attribute(stage, "data-mode", game.mode().name());
        if game.mode() != Mode::Daily {
            assets.open_tab.set(Some(game.mode()));
        }
        let mut cursor = Cursor::default();
        cursor.is_shown = devices.in_hand() == Device::Gamepad;
        Self {
            assets,
            devices,
            view: View::new(
                stage,
                assets,
                game.board(),
                2 * (game.pairs_left() + game.pairs_cleared()) as usize,
            ),
            hud: Hud::new(stage),
            effects: Effects::new(stage),
            touch: Touch::default(),
            cursor,
            chosen: None,
            last_pick: None,
            is_new: game.elapsed() == 0,
            has_linked: false,
        }
    }

    fn mode(config: &Config) -> &'static str {
        config.mode.name()
    }

    fn configure(&mut self) {
        self.view.configure();
        self.hud.configure();
    }

    fn zoom_out(&mut self) {
        self.view.camera.zoom(0.0, [0.0; 2]);
    }

    fn input(&mut self, sink: &mut impl CommandSink<Link>, input: Input, now: f64) {
        match input {
            Input::Press(action) => self.press(sink, action, now),
            Input::Release(action) => self.cursor.release(action, now),
            Input::Pointer(pointer) => self.point(sink, pointer, now),
            Input::Wheel { x, y, factor } => {
                self.view.camera.zoom(factor, self.view.on_canvas([x, y]))
            }
            Input::Repeat if self.cursor.repeat(sink.game().board().size(), now) => {
                self.view.camera.reveal(self.cursor.place)
            }
            Input::Repeat | Input::Stick(_) => {}
            Input::Reset => {
                self.cursor.release_all();
                self.touch = Touch::default();
            }
        }
    }

    fn cancel(&mut self) -> bool {
        self.chosen.take().inspect(|_| audio::play("link.drop")).is_some()
    }

    fn react(&mut self, game: &Link, event: Event, now: f64) {
        let motion = match event {
            Event::Linked { .. } | Event::Undone => Some(Motion::Fall),
            Event::Shuffled { .. } | Event::Hit(Item::Mirror) => Some(Motion::Flight),
            _ => None,
        };
        if let Some(motion) = motion {
            self.chosen = None;
            self.view.follow(game.board(), motion, now);
        }
        match event {
            Event::Linked { ref path, kind, points } => {
                let burst = self.view.is_lively.then_some(kind);
                self.view.show_trail(Some(Trail::new(game, path, burst, points)));
                self.has_linked = true;
            }
            Event::Undone => self.view.show_trail(None),
            Event::Failed(pair) => self.view.show_miss(pair),
            _ => {}
        }
        self.effects.react(game, &event);
    }

    fn jump(&mut self, game: &Link, now: f64) {
        self.view.follow(game.board(), Motion::Flight, now);
    }

    fn draw(&mut self, game: &Link, _: f64) {
        if std::mem::take(&mut self.is_new) {
            let how = if self.devices.in_hand() == Device::Touch {
                T::DragAndZoom
            } else {
                T::DragAndScroll
            };
            let note = self.view.camera.can_zoom().then_some(how);
            note.or(hud::gravity_note(game.level().gravity))
                .inspect(|&it| self.effects.announce(it));
        }
        let [first, second] = [0, 1].map(|end| game.hint().map(|pair| pair[end]));
        let marks = [
            first,
            second,
            self.chosen.map(|it| it[0]),
            self.cursor.is_shown.then_some(self.cursor.place),
        ];
        self.view.draw(marks, self.touch.is_moving());
        self.hud.draw(game);
    }

    fn still_for(&self, game: &Link) -> u32 {
        if self.cursor.is_held() { 0 } else { hud::still_for(game) }
    }

    fn describe(&self, _: &Link, state: &JsValue) {
        json::set(state, "cursor", &json::from_rust(&self.cursor.place));
        json::set(state, "selected", &json::from_rust(&self.chosen.map(|it| it[0])));
    }

    fn has_taught(&self) -> Option<bool> {
        Some(self.has_linked)
    }

    fn totals(game: &Link) -> Totals {
        records::totals(game)
    }

    fn record(records: &Records, session: &Session<Link>) {
        records::record(records, session);
    }

    fn result_card(&self, session: &Session<Link>) -> ResultCard {
        records::result_card(self.assets, session)
    }

    fn is_worth_keeping(game: &Link) -> bool {
        game.pairs_cleared() >= WORTH_KEEPING
    }
}
