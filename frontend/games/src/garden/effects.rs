//! Answers each event with motion and words. Nothing here changes or delays the game.

use engine::hud::Pops;
use platform::format::count;
use platform::i18n::{GardenStrings, T, fill, t};
use platform::settings;
use shared::games::garden::{self, Event, Garden, PlantKind, Point, Stage};
use web_sys::HtmlElement;

use super::art::{Extra, Figure, Look, Move, Prop};
use super::camera::Camera;
use super::cast::{Actor, HEAD_HEIGHT};
use super::character::Character;
use super::marks::{Shape, Trace, color_of};
use super::sounds::Sounds;

/// Past this many at once, small flourishes are left out.
const MOST_SMALL: usize = 40;
const BITTEN_MS: f64 = 600.0;
const LABEL_MS: f64 = 800.0;
const TRACE_MS: f64 = 320.0;
const SUN_COLOR: &str = "#ffe14d";

/// A figure that plays its move once, and goes.
struct Flourish {
    look: Look,
    at: Point,
    facing: Point,
    began: f64,
    lasts: f64,
}

/// Words that float up from a place.
pub struct Label {
    pub text: String,
    pub color: &'static str,
    pub at: Point,
    began: f64,
}

pub struct Effects {
    flourishes: Vec<Flourish>,
    labels: Vec<Label>,
    traces: Vec<(Trace, f64)>,
    banners: Pops,
    sounds: Sounds,
    /// The level's new zombies that have yet to be introduced.
    strangers: Vec<Character>,
    brain_bitten_at: f64,
    pub is_lively: bool,
}

impl Effects {
    pub fn new(stage: &HtmlElement, strangers: Vec<Character>) -> Self {
        Self {
            flourishes: Vec::new(),
            labels: Vec::new(),
            traces: Vec::new(),
            banners: Pops::find(stage, ".banners"),
            sounds: Sounds::default(),
            strangers,
            brain_bitten_at: f64::MIN,
            is_lively: false,
        }
    }

    pub fn configure(&mut self) {
        self.is_lively = settings::effects();
    }

    pub fn is_brain_bitten(&self, now: f64) -> bool {
        now - self.brain_bitten_at < BITTEN_MS
    }

    pub fn react(&mut self, game: &Garden, event: Event, now: f64) {
        self.sounds.react(event, now);
        self.flourish(event, now);
        self.traces.extend(trace(game, event).map(|it| (it, now)));
        self.announce(game, event);
        let gain = |sun, at| (format!("+{sun}"), SUN_COLOR, at);
        let (text, color, at) = match event {
            Event::BrainBitten => return self.brain_bitten_at = now,
            Event::Dug(kind, at) if game.refund(kind) > 0 => gain(game.refund(kind), at),
            Event::Gathered(at) => gain(game.rules.sun_value, at),
            Event::Caught(sun, at) => gain(sun, at),
            Event::Robbed(sun @ 1.., at) => (format!("−{sun}"), "#ff7a66", at),
            Event::Foiled(at) => (t(T::MoveFoiled).to_string(), "#aee6ff", at),
            _ => return,
        };
        self.labels.push(Label { text, color, at, began: now });
    }

    fn flourish(&mut self, event: Event, now: f64) {
        let has_room = self.is_lively && self.flourishes.len() < MOST_SMALL;
        let mut show = |look, at, facing, lasts| {
            self.flourishes.push(Flourish { look, at, facing, began: now, lasts })
        };
        let mut garnish = |prop: Prop, action, at, lasts| {
            has_room.then(|| show(prop.doing(action), at, Point::default(), lasts));
        };
        let still = Point::default();
        match event {
            Event::Planted(_, at)
            | Event::Dug(_, at)
            | Event::Unmasked(_, at)
            | Event::Escaped(at) => garnish(Prop::Dust, Move::Scatter, at, 350.0),
            Event::Eaten(kind, at) => {
                garnish(Prop::Leaves, Move::Scatter, at, 450.0);
                show(Figure::Plant(kind).doing(Move::Wilt), at, still, 450.0);
            }
            Event::Tended(at) | Event::Splashed(at) => {
                garnish(Prop::Drops, Move::Scatter, at, 450.0)
            }
            Event::Hit { at, is_blocked } => {
                garnish(if is_blocked { Prop::Spark } else { Prop::Splat }, Move::Pop, at, 180.0)
            }
            Event::Landed(at) => garnish(Prop::Pulp, Move::Pop, at, 260.0),
            Event::Burst(at) | Event::Moved(garden::Move::Smash(_), at) => {
                show(Prop::Blast.doing(Move::Pop), at, still, 350.0)
            }
            Event::Worked(PlantKind::Popcorn, at, _) => {
                show(Prop::Pops.doing(Move::Pop), at, still, 500.0)
            }
            Event::Spawned(_, at) => show(Prop::Mound.still(), at, still, 950.0),
            Event::ArmourLost(breed, at, facing) => show(
                Prop::Hat.doing(Move::Tumble).with(Extra::armour(breed, true)),
                at,
                facing,
                750.0,
            ),
            Event::Killed(breed, at, facing) => {
                show(Figure::Zombie(breed).doing(Move::Fall), at, facing, 1000.0)
            }
            _ => {}
        }
    }

    fn announce(&mut self, game: &Garden, event: Event) {
        let wave = || count(game.wave);
        let text = match event {
            Event::Entered(Stage::Wave) if game.last_wave() == Some(game.wave) => t(T::FinalWave),
            Event::Entered(Stage::Wave) => fill(T::WaveNumber, &[&wave()]),
            Event::Entered(Stage::Cheer(_)) => fill(T::WaveCleared, &[&wave()]),
            Event::Entered(Stage::Victory) => t(T::BrainSaved),
            Event::Entered(Stage::Defeat) => t(T::BrainEaten),
            Event::Rush => t(T::Rush),
            Event::Brainwave => t(T::Brainwave),
            Event::Robbed(1.., _) => t(T::SunStolen),
            Event::Enraged(breed) => fill(T::BossIsAngry, &[&t(Character::Zombie(breed).name())]),
            Event::Spawned(breed, _) => return self.introduce(Character::Zombie(breed)),
            _ => return,
        };
        self.banners.replace("banner", "", &text);
    }

    fn introduce(&mut self, zombie: Character) {
        if self.strangers.contains(&zombie) {
            self.strangers.retain(|&it| it != zombie);
            self.banners.replace(
                "stranger",
                "",
                &format!("{}\n{}", t(zombie.name()), t(zombie.blurb())),
            );
        }
    }

    /// Forgets what is over.
    pub fn expire(&mut self, now: f64) {
        self.flourishes.retain(|it| now - it.began < it.lasts);
        self.labels.retain(|it| now - it.began < LABEL_MS);
        self.traces.retain(|it| now - it.1 < TRACE_MS);
    }

    pub fn actors<'a>(&'a self, camera: &'a Camera, now: f64) -> impl Iterator<Item = Actor> + 'a {
        self.flourishes.iter().map(move |it| {
            // These are drawn around head height. A splat belongs at a pea's, and a blast on the ground.
            let drop = match it.look.figure {
                Figure::Prop(Prop::Splat | Prop::Spark) => 14.0,
                Figure::Prop(Prop::Pulp) => 0.7 * HEAD_HEIGHT,
                Figure::Prop(Prop::Blast | Prop::Pops) => 1.6 * HEAD_HEIGHT,
                Figure::Prop(Prop::Mound) => 1.0,
                _ => 0.0,
            };
            let [x, y] = camera.pixel(it.at);
            Actor {
                look: it.look.facing(camera.step(it.facing)),
                progress: (now - it.began) / it.lasts,
                feet: [x, y + drop * camera.scale],
            }
        })
    }

    /// Each label, and how far it has floated, from 0 to 1.
    pub fn labels(&self, now: f64) -> impl Iterator<Item = (&Label, f64)> {
        self.labels.iter().map(move |it| (it, (now - it.began).max(0.0) / LABEL_MS))
    }

    /// Each trace, and how far it has faded.
    pub fn traces(&self, now: f64) -> impl Iterator<Item = (Trace, f64)> {
        self.traces.iter().map(move |it| (it.0, (now - it.1).max(0.0) / TRACE_MS))
    }
}

/// The line or the ring that shows how far something reached.
fn trace(game: &Garden, event: Event) -> Option<Trace> {
    let ring = |kind| Shape::Ring(game.upgrades.range(kind));
    let (at, shape, color) = match event {
        Event::Worked(PlantKind::Bamboo, at, aim) => (at, Shape::Line(aim), "#f2f5c0"),
        Event::Worked(PlantKind::Leek, at, aim) => (at, Shape::Line(aim), "#fff"),
        Event::Worked(kind @ PlantKind::Mint, at, _) => (at, ring(kind), "#bfeaff"),
        Event::Worked(kind @ (PlantKind::Gourd | PlantKind::Popcorn), at, _) => {
            (at, ring(kind), "#fff8e0")
        }
        Event::Splashed(at) => (at, Shape::Disc(game.rules.level.splash_radius), "#7fd0ff"),
        Event::Brainwave => (game.brain.at, Shape::Disc(game.rules.level.brainwave.0), "#ff8fb3"),
        Event::Moved(action, at) => (at, Shape::Disc(action.radius()), color_of(action)),
        _ => return None,
    };
    Some(Trace { at, shape, color })
}
