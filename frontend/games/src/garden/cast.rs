//! What each thing in a game looks like just now. It follows from the state, so it needs no memory.

use shared::games::garden::{Garden, Plant, PlantKind, Point, Stage, Sun, Upgrade, Zombie};
use shared::run::ticks;

use super::art::{Extra, Figure, Look, Move};
use super::camera::{Camera, Pixel};

const SPROUT_TICKS: u32 = ticks(350);
const SHOOT_TICKS: u32 = ticks(300);
const BLOOM_TICKS: u32 = ticks(500);
const HURT_TICKS: u32 = ticks(120);
const SHAMBLE_TICKS: u32 = ticks(1000);
/// A sun blinks for this long before it goes.
const FADING_TICKS: u32 = ticks(3000);
/// How far above its feet a sun or a splat is drawn, in pixels of the field.
pub const HEAD_HEIGHT: f64 = 43.0;

/// A figure on the canvas.
#[derive(Clone, Copy)]
pub struct Actor {
    pub look: Look,
    /// How far it is through its move, from 0 to 1.
    pub progress: f64,
    pub feet: Pixel,
}

/// The moment to be pictured.
pub struct Cast<'a> {
    pub game: &'a Garden,
    pub camera: &'a Camera,
    /// The clock of idle moves, which go on when the game's time stands still.
    pub idle_ms: f64,
}

fn share(part: u32, whole: u32) -> f64 {
    f64::from(part) / f64::from(whole)
}

impl Cast<'_> {
    fn actor(&self, look: Look, progress: f64, at: Point) -> Actor {
        Actor { look, progress, feet: self.camera.pixel(at) }
    }

    /// A move that began at a tick, if it is still going on.
    fn begun(&self, action: Move, at: Option<u32>, lasts: u32) -> Option<(Move, f64)> {
        let age = self.game.elapsed - at?;
        (age < lasts).then(|| (action, share(age, lasts)))
    }

    /// Each thing has its own phase, so that a row of plants does not sway as one.
    fn idling(&self, period_ms: f64, at: Point) -> f64 {
        (self.idle_ms / period_ms + f64::from((at.x + at.y).abs()) / 9973.0).fract()
    }

    /// Adds all but the brain to `actors`, and sorts them from back to front.
    pub fn line_up(&self, actors: &mut Vec<Actor>) {
        let game = self.game;
        actors.extend(game.ground.tombstones().iter().map(|&it| self.tombstone(it)));
        actors.extend((game.stage != Stage::Setup).then(|| self.gardener()));
        actors.extend(game.plants.iter().map(|it| self.plant(it)));
        actors.extend(game.zombies.iter().map(|it| self.zombie(it)));
        actors.extend(self.peas());
        // Stable, or two figures on one line would flicker.
        actors.sort_by_key(|it| it.feet[1] as i32);
        actors.extend(game.suns.iter().filter_map(|it| self.sun(it)));
    }

    fn tombstone(&self, at: Point) -> Actor {
        self.actor(Figure::Tombstone.still(), 0.0, at)
    }

    pub fn brain(&self, at: Point, is_bitten: bool) -> Actor {
        let is_afraid = is_bitten || self.game.brain.percent() < 40;
        let (action, period) =
            if is_bitten { (Move::Wince, 300.0) } else { (Move::Breathe, 1300.0) };
        let look =
            Figure::Brain.doing(action).with(if is_afraid { Extra::Fright } else { Extra::Smile });
        self.actor(look, self.idling(period, Point::default()), at)
    }

    pub fn gardener(&self) -> Actor {
        let gardener = &self.game.gardener;
        let way @ [across, down] = self.camera.step(gardener.facing.step());
        let (figure, walk) = match () {
            () if across.abs() * 1.2 >= down.abs() => (Figure::GardenerSide, Move::Stride),
            () if down > 0.0 => (Figure::GardenerFront, Move::March),
            () => (Figure::GardenerBack, Move::March),
        };
        let (action, progress) = match gardener.heading() {
            Some(_) => (walk, share(self.game.elapsed, ticks(420)).fract()),
            None => (Move::Breathe, self.idling(1600.0, Point::default())),
        };
        let look = figure.doing(action);
        self.actor(
            if walk == Move::Stride { look.facing(way) } else { look },
            progress,
            gardener.at,
        )
    }

    pub fn plant(&self, plant: &Plant) -> Actor {
        let (work, lasts) = if plant.kind == PlantKind::Sunflower {
            (Move::Bloom, BLOOM_TICKS)
        } else {
            (Move::Shoot, SHOOT_TICKS)
        };
        let idle = if plant.kind.is_wall() { Move::Breathe } else { Move::Sway };
        let (action, progress) = self
            .begun(Move::Sprout, Some(plant.since), SPROUT_TICKS)
            .or(self.begun(Move::Wince, plant.hurt_at, 2 * HURT_TICKS))
            .or(self.begun(work, plant.worked_at, lasts))
            .unwrap_or((idle, self.idling(1900.0, plant.at)));
        let way @ [across, down] = self.camera.step(plant.facing);
        let mut look = Figure::of_plant(plant.kind).doing(action).facing(way);
        if plant.kind.is_wall() {
            let cracks = if plant.kind == PlantKind::Nut {
                [Extra::AcornSplit, Extra::AcornCrack]
            } else {
                [Extra::PeanutSplit, Extra::PeanutCrack]
            };
            let third = plant.health * 3 / self.game.upgrades.health(plant.kind);
            let thorns = (self.game.upgrades.gain(Upgrade::Thorns) > 0).then_some(Extra::Thorns);
            look = look.with(cracks.get(third as usize).copied()).with(thorns);
        } else if plant.kind != PlantKind::Sunflower {
            look.aim = (2.4 * down / (across.abs() + down.abs()).max(0.01)).round() as i8;
        }
        self.actor(look, progress, plant.at)
    }

    pub fn zombie(&self, zombie: &Zombie) -> Actor {
        let age = self.game.elapsed - zombie.since;
        let usual = match zombie.chewing {
            Some(chewed) => (Move::Bite, share(chewed, self.game.rules.bite_ticks)),
            None => (Move::Shamble, share(age, SHAMBLE_TICKS).fract()),
        };
        let (action, progress) = self
            .begun(Move::Rise, Some(zombie.since), self.game.rules.rising_ticks)
            .or(self.begun(Move::Flinch, zombie.hurt_at, HURT_TICKS))
            .unwrap_or(usual);
        // Its health is whole for as long as it has armour.
        let is_bent = 2 * zombie.armour < zombie.strength - zombie.health;
        let armour = Extra::armour(zombie.breed, is_bent).filter(|_| zombie.armour > 0);
        let look = Figure::of_zombie(zombie.breed)
            .doing(action)
            .with(armour)
            .facing(self.camera.step(zombie.facing));
        self.actor(
            Look { is_frosty: self.game.elapsed < zombie.thaws_at, ..look },
            progress,
            zombie.at,
        )
    }

    pub fn peas(&self) -> impl Iterator<Item = Actor> {
        let look =
            Look { is_frosty: self.game.upgrades.gain(Upgrade::Frost) > 0, ..Figure::Pea.still() };
        self.game.peas.iter().map(move |pea| self.actor(look, 0.0, pea.at))
    }

    /// It hops out of its sunflower, or drops from the sky. While it blinks, it is not always there.
    pub fn sun(&self, sun: &Sun) -> Option<Actor> {
        let (age, [x, y]) = (self.game.elapsed - sun.since, self.camera.pixel(sun.at));
        let left = 1.0 - share(age, self.game.rules.sun_flight_ticks).min(1.0);
        let ([from_x, from_y], height) = match sun.source {
            Some(flower) => {
                (self.camera.pixel(flower), left * (HEAD_HEIGHT + 160.0 * (1.0 - left)))
            }
            None => ([x, y], left * left * 320.0),
        };
        let feet = [
            x + (from_x - x) * left,
            y + (from_y - y) * left + (HEAD_HEIGHT - 14.0 - height) * self.camera.scale,
        ];
        let is_shown =
            age + FADING_TICKS < self.game.rules.sun_ticks || age % ticks(500) < ticks(350);
        is_shown.then(|| Actor {
            look: Figure::Sun.doing(Move::Shine),
            progress: self.idling(1500.0, sun.at),
            feet,
        })
    }
}
