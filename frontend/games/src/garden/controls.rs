//! Turns what the player does into commands.

use engine::audio;
use engine::input::{Contact, Device, Pointer};
use engine::scene::CommandSink;
use platform::refresh::refresh;
use shared::games::garden::{Command, Garden, MARGIN, Point, Stage};

use super::briefing::Briefing;
use super::scene::GardenScene;
use super::tool::{self, Ghost, Tool};
use super::walking;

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

/// Where a choice among `count` goes on an action: to a number, or a step along.
fn choose(action: &str, present: usize, count: usize) -> Option<usize> {
    match action {
        "left" | "up" | "previousCard" => Some((present + count - 1) % count),
        "right" | "down" | "nextCard" => Some((present + 1) % count),
        _ => tool::ACTIONS[..count].iter().position(|&it| it == action),
    }
}

impl GardenScene {
    pub(super) fn press(
        &mut self,
        sink: &mut impl CommandSink<Garden>,
        action: &'static str,
        now: f64,
    ) {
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
    pub(super) fn brief(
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
    pub(super) fn recall_hand(&mut self, sink: &mut impl CommandSink<Garden>) {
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
        // Another card takes the place of a gift or of one on a belt, so it is used once even if it is held down.
        let is_used_up = sink.game().hand.is_belt || self.card == Some(tool::GIFT);
        self.grip.take_if(|_| self.refused.is_none() && is_used_up);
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

    pub(super) fn point(
        &mut self,
        sink: &mut impl CommandSink<Garden>,
        pointer: Pointer,
        now: f64,
    ) {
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
    pub(super) fn steer(&mut self, sink: &mut impl CommandSink<Garden>, now: f64) {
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

    pub(super) fn ghost(&mut self, game: &Garden, now: f64) -> Option<Ghost> {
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
