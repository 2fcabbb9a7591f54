//! Answers each event with sound and motion. Nothing here changes or delays the game.

use engine::audio;
use engine::hud::Pops;
use platform::format::count;
use platform::i18n::{T, fill, t};
use platform::settings;
use shared::games::garden::{Event, Garden, Point, Stage};
use web_sys::HtmlElement;

use super::art::{Extra, Figure, Look, Move};
use super::camera::Camera;
use super::cast::{Actor, HEAD_HEIGHT};

/// A crowd makes one sound no more often than this.
const SOUND_GAP_MS: f64 = 90.0;
/// Past this many at once, small flourishes are left out.
const MOST_SMALL: usize = 40;
const BITTEN_MS: f64 = 600.0;
const GAIN_MS: f64 = 800.0;
/// Suns that are gathered in quick succession climb these notes.
const SCALE: [f32; 6] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0];

/// A figure that plays its move once, and goes.
struct Flourish {
    look: Look,
    at: Point,
    facing: Point,
    began: f64,
    lasts: f64,
}

/// Sun that has just come in.
pub struct Gain {
    pub amount: u32,
    pub at: Point,
    began: f64,
}

pub struct Effects {
    flourishes: Vec<Flourish>,
    gains: Vec<Gain>,
    banners: Pops,
    /// When each sound was last played.
    played: Vec<(&'static str, f64)>,
    brain_bitten_at: f64,
    pub is_lively: bool,
}

impl Effects {
    pub fn new(stage: &HtmlElement) -> Self {
        Self {
            flourishes: Vec::new(),
            gains: Vec::new(),
            banners: Pops::find(stage, ".banners"),
            played: Vec::new(),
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
        let has_room = self.is_lively && self.flourishes.len() < MOST_SMALL;
        let mut show = |look, at, facing, lasts| {
            self.flourishes.push(Flourish { look, at, facing, began: now, lasts })
        };
        let mut garnish = |figure: Figure, action, at, lasts| {
            has_room.then(|| show(figure.doing(action), at, Point::default(), lasts));
        };
        let sound = match event {
            Event::Entered(stage) => return self.announce(game, stage),
            Event::Rush => {
                self.banners.replace("banner", "", &t(T::Rush));
                "garden.wave"
            }
            Event::Planted(at) => {
                garnish(Figure::Dust, Move::Scatter, at, 350.0);
                "garden.plant"
            }
            Event::Dug(kind, at) => {
                garnish(Figure::Dust, Move::Scatter, at, 350.0);
                self.gains.push(Gain { amount: game.rules.refund(kind), at, began: now });
                "garden.dig"
            }
            Event::Eaten(kind, at) => {
                garnish(Figure::Leaves, Move::Scatter, at, 450.0);
                show(Figure::of_plant(kind).doing(Move::Wilt), at, Point::default(), 450.0);
                "garden.gulp"
            }
            Event::Burst(at) => {
                show(Figure::Blast.doing(Move::Pop), at, Point::default(), 350.0);
                "garden.burst"
            }
            Event::Gathered(at) => {
                let note = SCALE[self.gains.len().min(SCALE.len() - 1)];
                self.gains.push(Gain { amount: game.rules.sun_value, at, began: now });
                return audio::play_at("garden.sun", note);
            }
            Event::Fired => "garden.shoot",
            Event::Hit { at, is_blocked } => {
                garnish(
                    if is_blocked { Figure::Spark } else { Figure::Splat },
                    Move::Pop,
                    at,
                    180.0,
                );
                if is_blocked { "garden.clank" } else { "garden.splat" }
            }
            Event::Spawned(at) => {
                show(Figure::Mound.still(), at, Point::default(), 950.0);
                "garden.groan"
            }
            Event::ArmourLost(breed, at, facing) => {
                show(
                    Figure::Hat.doing(Move::Tumble).with(Extra::armour(breed, true)),
                    at,
                    facing,
                    750.0,
                );
                "garden.clatter"
            }
            Event::Killed(breed, at, facing) => {
                show(Figure::of_zombie(breed).doing(Move::Fall), at, facing, 1000.0);
                "garden.fall"
            }
            Event::Bitten(..) => "garden.bite",
            Event::BrainBitten => {
                self.brain_bitten_at = now;
                "garden.alarm"
            }
        };
        self.played.retain(|it| now - it.1 < SOUND_GAP_MS);
        if self.played.iter().all(|it| it.0 != sound) {
            self.played.push((sound, now));
            audio::play_at(sound, 0.94 + 0.12 * js_sys::Math::random() as f32);
        }
    }

    fn announce(&self, game: &Garden, stage: Stage) {
        let wave = count(game.wave);
        let (text, sound) = match stage {
            Stage::Setup | Stage::Upgrade(_) => return,
            Stage::Rest(_) => return audio::play("garden.choose"),
            Stage::Wave if game.wave == game.rules.last_wave => (t(T::FinalWave), "garden.wave"),
            Stage::Wave => (fill(T::WaveNumber, &[&wave]), "garden.wave"),
            Stage::Cheer(_) => (fill(T::WaveCleared, &[&wave]), "garden.cleared"),
            Stage::Victory => (t(T::BrainSaved), "garden.won"),
            Stage::Defeat => (t(T::BrainEaten), "garden.lost"),
        };
        self.banners.replace("banner", "", &text);
        audio::play(sound);
    }

    /// Forgets what is over.
    pub fn expire(&mut self, now: f64) {
        self.flourishes.retain(|it| now - it.began < it.lasts);
        self.gains.retain(|it| now - it.began < GAIN_MS);
    }

    pub fn actors<'a>(&'a self, camera: &'a Camera, now: f64) -> impl Iterator<Item = Actor> + 'a {
        self.flourishes.iter().map(move |it| {
            // These are drawn around head height. A splat belongs at a pea's, and a blast on the ground.
            let drop = match it.look.figure {
                Figure::Splat | Figure::Spark => 14.0,
                Figure::Blast => 1.6 * HEAD_HEIGHT,
                Figure::Mound => 1.0,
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

    /// Each gain, and how far it has floated, from 0 to 1.
    pub fn gains(&self, now: f64) -> impl Iterator<Item = (&Gain, f64)> {
        self.gains.iter().map(move |it| (it, (now - it.began).max(0.0) / GAIN_MS))
    }
}
