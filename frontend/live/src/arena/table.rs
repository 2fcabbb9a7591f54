//! Every seat's game: the player's own, and the others', which are replayed from their logs as those grow.

use std::cell::OnceCell;

use engine::input::{Devices, Input};
use engine::miniature::Miniature;
use engine::scene::SceneContext;
use js_sys::Object;
use platform::dom;
use shared::api::{Attack, MatchSetup};
use shared::live::protocol::SeatLog;
use shared::quiz::Answers;
use shared::run::{Game, Log, Replay, TICKS_PER_SECOND};
use shared::versus::{Batch, Contest, Versus};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

use super::boards::Boards;
use super::own_game::OwnGame;

/// The most steps that a miniature catches up by in one frame.
const STEPS_A_FRAME: u32 = 2000;
/// The most miniatures that are painted in one frame, beside the player's own game or with none.
const PAINTS_WHILE_PLAYING: usize = 1;
const PAINTS_WHILE_WATCHING: usize = 8;
/// Beside the player's own game, a miniature is painted at most once in this many frames.
const FRAMES_A_PAINT: usize = 6;

/// Any game's table.
pub trait Table {
    fn seats(&self) -> Vec<u32>;
    fn extend(&mut self, logs: &[SeatLog], now: f64);
    fn deliver(&mut self, first: u32, commands: &Log, now: f64);
    fn cut_off(&mut self);
    fn send_again(&mut self);
    fn outgoing(&mut self) -> Vec<Batch>;
    /// Takes over the markup of a match, once the game has loaded.
    fn attach(&mut self, root: &HtmlElement, devices: &'static Devices);
    fn configure(&mut self, is_playing: bool);
    /// Moves the player's own game on.
    fn advance_to(&mut self, tick: u32, now: f64);
    fn input(&mut self, input: Input, now: f64);
    /// Drops whatever the player has begun, and returns whether there was anything.
    fn cancel(&mut self) -> bool;
    /// Draws the miniatures as they were at `tick`, and the player's own game if it is on the stage.
    fn draw(&mut self, tick: u32, is_playing: bool, now: f64);
    fn fly(&self, attack: Attack);
    fn own_answers(&self) -> Option<Answers>;
    /// Adds the player's own game to a state. Returns each seat with its score.
    fn describe(&self, target: &JsValue) -> Vec<(u32, u32)>;
}

/// One seat's run, from its start and as far as it is shown.
struct Follower<G: Game> {
    seat: u32,
    opening: Replay<G>,
    shown: Replay<G>,
}

pub struct GameTable<M: Miniature<Game: Versus>> {
    assets: &'static OnceCell<M::Assets>,
    followers: Vec<Follower<M::Game>>,
    own: Option<OwnGame<M>>,
    boards: Option<Boards>,
    sprites: Option<M::Sprites>,
    /// The miniature whose turn it is to be painted, and the second in which they were last put in order.
    next_to_paint: usize,
    arranged_at: u32,
}

impl<M: Miniature<Game: Versus>> GameTable<M> {
    pub fn new(
        assets: &'static OnceCell<M::Assets>,
        setup: &MatchSetup,
        seats: &[SeatLog],
        own_seat: Option<u32>,
    ) -> Option<Self> {
        let (mut followers, mut own) = (Vec::new(), None);
        for &SeatLog(seat, _, ref log, ticks, batches, taken) in seats {
            let opening = Replay::new(M::Game::run(setup, log.clone(), ticks).ok()?).ok()?;
            if own_seat == Some(seat) {
                own = Some(OwnGame::new(seat, opening.clone(), batches, taken));
            }
            followers.push(Follower { seat, shown: opening.clone(), opening });
        }
        Some(Self {
            assets,
            followers,
            own,
            boards: None,
            sprites: None,
            next_to_paint: 0,
            arranged_at: 0,
        })
    }
}

impl<G: Game> Follower<G> {
    /// Returns whether what is shown may have changed.
    fn go_to(&mut self, tick: u32) -> bool {
        let is_behind = tick + TICKS_PER_SECOND / 2 < self.shown.session().run().ticks;
        if is_behind {
            self.shown = self.opening.clone();
        }
        (0..STEPS_A_FRAME).take_while(|_| self.shown.step(tick) == Ok(true)).count() > 0
            || is_behind
    }
}

impl<M: Miniature<Game: Versus>> Table for GameTable<M> {
    fn seats(&self) -> Vec<u32> {
        self.followers.iter().map(|it| it.seat).collect()
    }

    fn extend(&mut self, logs: &[SeatLog], now: f64) {
        for &SeatLog(seat, offset, ref part, ticks, batches, taken) in logs {
            let extend = |replay: &mut Replay<M::Game>| replay.extend(offset as usize, part, ticks);
            for follower in self.followers.iter_mut().filter(|it| it.seat == seat) {
                extend(&mut follower.opening);
                extend(&mut follower.shown);
            }
            if let Some(own) = self.own.as_mut().filter(|it| it.seat == seat)
                && extend(&mut own.confirmed)
            {
                own.reconcile(batches, taken, now);
            }
        }
    }

    fn deliver(&mut self, first: u32, commands: &Log, now: f64) {
        if let Some(own) = &mut self.own {
            own.prediction.receive(first, commands);
            own.react(now);
        }
    }

    fn cut_off(&mut self) {
        self.own.iter_mut().for_each(|it| it.prediction.cut_off());
    }

    fn send_again(&mut self) {
        self.own.iter_mut().for_each(|it| it.prediction.send_again());
    }

    fn outgoing(&mut self) -> Vec<Batch> {
        self.own.as_mut().map(|it| it.prediction.outgoing()).unwrap_or_default()
    }

    fn attach(&mut self, root: &HtmlElement, devices: &'static Devices) {
        let Some(assets) = self.assets.get() else { return };
        self.boards = Some(Boards::find(root, self.followers.iter().map(|it| it.seat)));
        self.own.iter_mut().for_each(|it| {
            it.attach(&SceneContext { stage: dom::find(root, ".stage"), assets, devices })
        });
    }

    fn configure(&mut self, is_playing: bool) {
        let Some((boards, assets)) = self.boards.as_mut().zip(self.assets.get()) else { return };
        let own = self.own.as_mut().filter(|_| is_playing);
        let (sprites, size) =
            M::sprites(assets, boards.fit(M::ASPECT, own.as_ref().map(|it| it.seat)));
        boards.resize(size);
        self.sprites = Some(sprites);
        own.and_then(|it| it.scene.as_mut()).into_iter().for_each(M::configure);
    }

    fn advance_to(&mut self, tick: u32, now: f64) {
        self.own.iter_mut().for_each(|it| it.advance_to(tick, now));
    }

    fn input(&mut self, input: Input, now: f64) {
        self.own.iter_mut().for_each(|it| it.input(input, now));
    }

    fn cancel(&mut self) -> bool {
        self.own.as_mut().and_then(|it| it.scene.as_mut()).is_some_and(M::cancel)
    }

    fn draw(&mut self, tick: u32, is_playing: bool, now: f64) {
        let Some((boards, sprites)) = self.boards.as_mut().zip(self.sprites.as_ref()) else {
            return;
        };
        self.own.iter_mut().filter(|_| is_playing).for_each(|it| it.draw(now));
        for (follower, (_, board)) in self.followers.iter_mut().zip(&mut boards.all) {
            board.is_stale |= follower.go_to(tick);
        }
        if M::Game::CONTEST == Contest::BestScore
            && std::mem::replace(&mut self.arranged_at, tick / TICKS_PER_SECOND) != self.arranged_at
        {
            boards.arrange(|index| self.followers[index].shown.session().game().score());
        }

        // They take turns, so that many miniatures cost no frame more than a few do.
        let (count, paints) = (
            boards.all.len(),
            if is_playing { PAINTS_WHILE_PLAYING } else { PAINTS_WHILE_WATCHING },
        );
        for _ in 0..paints.min(count) {
            self.next_to_paint =
                (self.next_to_paint + 1) % count.max(if is_playing { FRAMES_A_PAINT } else { 0 });
            let Some((_, board)) =
                boards.all.get_mut(self.next_to_paint).filter(|(_, it)| it.is_stale && it.is_shown)
            else {
                continue;
            };
            let session = self.followers[self.next_to_paint].shown.session();
            board.is_stale = false;
            board.layer.clear();
            M::paint(&board.layer, sprites, session.game());
            board.badge.show(M::badge(session.game()));
            let _ = board.card.toggle_attribute_with_force(
                "data-over",
                session.is_over() && M::Game::CONTEST != Contest::FirstToFinish,
            );
        }
    }

    fn fly(&self, Attack { from, to, power, .. }: Attack) {
        self.boards.iter().for_each(|it| it.fly(from, to, &M::attack_label(power)));
    }

    fn own_answers(&self) -> Option<Answers> {
        self.own.as_ref()?.game().word_answers().cloned()
    }

    fn describe(&self, target: &JsValue) -> Vec<(u32, u32)> {
        if let Some(own) = &self.own {
            Object::assign(
                target.unchecked_ref::<Object>(),
                engine::describe(own.prediction.session()).unchecked_ref::<Object>(),
            );
            own.scene.iter().for_each(|it| it.describe(own.game(), target));
        }
        let score =
            |it: &Follower<M::Game>| match self.own.as_ref().filter(|own| own.seat == it.seat) {
                Some(own) => own.game().score(),
                None => it.shown.session().game().score(),
            };
        self.followers.iter().map(|it| (it.seat, score(it))).collect()
    }
}
