//! What each thing in a game looks like just now. It follows from the state, so it needs no memory.

use shared::games::garden::{
    self, Cover, Delivery, Garden, Plant, PlantKind, Point, Shot, Sun, Trick, Twist, Upgrade,
    Zombie,
};
use shared::run::ticks;

use super::art::{Extra, Figure, Look, Move, Prop, Tint};
use super::camera::{Camera, Pixel};

const SPROUT_TICKS: u32 = ticks(350);
const SHOOT_TICKS: u32 = ticks(300);
const BLOOM_TICKS: u32 = ticks(500);
const HURT_TICKS: u32 = ticks(120);
const SHAMBLE_TICKS: u32 = ticks(1000);
/// A sun blinks for this long before it goes.
const FADING_TICKS: u32 = ticks(3000);
/// How far above its feet a sun or a splat is drawn, in pixels of a puppet.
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

/// Whether a plant has something that it points at its target.
pub fn aims(kind: PlantKind) -> bool {
    use PlantKind::*;
    matches!(kind, Shooter | Double | Lotus | Bamboo | Leek)
}

fn sign(action: garden::Move) -> Prop {
    match action {
        garden::Move::Heal(_) => Prop::Heal,
        garden::Move::Summon(..) => Prop::Summon,
        garden::Move::Lull(_) => Prop::Lull,
        garden::Move::Smash(_) => Prop::Smash,
        garden::Move::Charge(_) => Prop::Charge,
    }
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
        actors.extend(game.plants.iter().map(|it| self.plant(it)));
        actors.extend(game.zombies.iter().map(|it| self.zombie(it)));
        actors.extend(game.shots.iter().map(|it| self.shot(it)));
        // Stable, or two figures on one line would flicker.
        actors.sort_by_key(|it| it.feet[1] as i32);
        // The gardener is in front of everything, so as never to be lost in a crowd.
        actors.extend(game.has_begun().then(|| self.gardener()));
        actors.extend(game.suns.iter().filter_map(|it| self.sun(it)));
        if game.level.is_some() {
            actors.extend(self.signs());
        }
    }

    /// What floats over the heads of plants that droop, and of zombies that are dazed or preparing a move.
    fn signs(&self) -> impl Iterator<Item = Actor> {
        let game = self.game;
        let plants = game.plants.iter().filter(|it| it.is_drooping(game.elapsed)).map(|it| {
            (
                if it.droops_until == Plant::UNTIL_WATERED { Prop::Drop } else { Prop::Lull },
                it.at,
                28.0,
            )
        });
        let zombies = game.zombies.iter().filter_map(|zombie| {
            let dazed = (game.elapsed < zombie.dazed_until).then_some(Prop::Dizzy);
            let height = if zombie.stats.is_boss() { 130.0 } else { 52.0 };
            Some((zombie.windup.map(|it| sign(it.action)).or(dazed)?, zombie.at, height))
        });
        // The can shows that a splash would stop a boss's move now.
        let bosses = game.zombies.iter().filter(|it| it.stats.is_boss() && it.windup.is_some());
        let cans =
            bosses.filter(|_| game.splash_wait() == Some(0)).map(|it| (Prop::CanSign, it.at, 20.0));
        plants.chain(zombies).chain(cans).map(|(sign, at, height)| {
            let bob = 12.0 * (self.idling(900.0, Point::default()) - 0.5).abs();
            let mut actor = self.lifted(sign.still(), at, height + bob);
            actor.feet[1] = actor.feet[1].max(1.5 * HEAD_HEIGHT * self.camera.scale);
            actor
        })
    }

    /// A figure this many pixels of a puppet above a place.
    fn lifted(&self, look: Look, at: Point, height: f64) -> Actor {
        let [x, y] = self.camera.pixel(at);
        Actor { look, progress: 0.0, feet: [x, y - height * self.camera.scale] }
    }

    /// The tortoise under the brain and the flag that it walks to, in an escort.
    pub fn escort(&self) -> Option<[Actor; 2]> {
        let (game, brain) = (self.game, &self.game.brain);
        let route = &game.level.as_ref().filter(|it| it.twist == Twist::Escort)?.route;
        let goal = Point::from(*route.last()?);
        let next = route.get(brain.stops).map_or(goal, |&it| it.into());
        let look = Prop::Tortoise.doing(Move::March).facing(self.camera.step(next - brain.at));
        let tortoise = Actor {
            progress: share(game.elapsed, ticks(1400)).fract(),
            ..self.lifted(look, brain.at, -30.0)
        };
        Some([tortoise, self.actor(Prop::Flag.still(), 0.0, goal)])
    }

    fn tombstone(&self, at: Point) -> Actor {
        self.actor(Prop::Tombstone.still(), 0.0, at)
    }

    pub fn brain(&self, at: Point, is_bitten: bool) -> Actor {
        let is_afraid = is_bitten || self.game.brain.percent() < 40;
        let (action, period) =
            if is_bitten { (Move::Wince, 300.0) } else { (Move::Breathe, 1300.0) };
        let look =
            Prop::Brain.doing(action).with(if is_afraid { Extra::Fright } else { Extra::Smile });
        self.actor(look, self.idling(period, Point::default()), at)
    }

    pub fn gardener(&self) -> Actor {
        let gardener = &self.game.gardener;
        let way @ [across, down] = self.camera.step(gardener.facing.step());
        let (figure, walk) = match () {
            () if across.abs() * 1.2 >= down.abs() => (Prop::GardenerSide, Move::Stride),
            () if down > 0.0 => (Prop::GardenerFront, Move::March),
            () => (Prop::GardenerBack, Move::March),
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
        let (idle, period) = match plant.kind {
            _ if plant.is_drooping(self.game.elapsed) => (Move::Droop, 2600.0),
            PlantKind::Nut | PlantKind::TallNut => (Move::Breathe, 1900.0),
            PlantKind::Popcorn => (Move::Sway, 220.0),
            _ => (Move::Sway, 1900.0),
        };
        let (action, progress) = self
            .begun(Move::Sprout, Some(plant.since), SPROUT_TICKS)
            .or(self.begun(Move::Wince, plant.hurt_at, 2 * HURT_TICKS))
            .or(self.begun(work, plant.worked_at, lasts))
            .unwrap_or((idle, self.idling(period, plant.at)));
        let way @ [across, down] = self.camera.step(plant.facing);
        let mut look = Figure::Plant(plant.kind).doing(action).facing(way);
        if plant.kind.is_wall() {
            let cracks = if plant.kind == PlantKind::Nut {
                [Extra::AcornSplit, Extra::AcornCrack]
            } else {
                [Extra::PeanutSplit, Extra::PeanutCrack]
            };
            let third = plant.health * 3 / self.game.upgrades.health(plant.kind);
            let thorns = (self.game.upgrades.gain(Upgrade::Thorns) > 0).then_some(Extra::Thorns);
            look = look.with(cracks.get(third as usize).copied()).with(thorns);
        } else if aims(plant.kind) {
            look.aim = (2.4 * down / (across.abs() + down.abs()).max(0.01)).round() as i8;
        }
        self.actor(look, progress, plant.at)
    }

    pub fn zombie(&self, zombie: &Zombie) -> Actor {
        let (rules, now) = (self.game.rules, self.game.elapsed);
        let age = now - zombie.since;
        let stride = match zombie.stats.speed {
            60.. => SHAMBLE_TICKS / 2,
            _ if now < zombie.charges_until => SHAMBLE_TICKS / 4,
            _ => SHAMBLE_TICKS,
        };
        let usual = match zombie.chewing {
            _ if zombie.windup.is_some() => (Move::Cast, share(age, ticks(400)).fract()),
            _ if now < zombie.dazed_until => (Move::Reel, share(age, ticks(700)).fract()),
            Some(chewed) => (Move::Bite, share(chewed, rules.bite_ticks)),
            None => (Move::Shamble, share(age, stride).fract()),
        };
        let is_tricking = match zombie.trick() {
            _ if zombie.is_thief() => zombie.loot > 0,
            Trick::Hop => true,
            _ => matches!(zombie.cover, Some(Cover::Air | Cover::Water | Cover::Earth)),
        };
        // What is large or on the move is hit so often that it would do nothing but flinch.
        let hurt_at = zombie.hurt_at.filter(|_| !is_tricking && zombie.stats.trick != Trick::Heavy);
        let rising = self.begun(Move::Rise, Some(zombie.since), rules.rising_ticks);
        let (action, progress) =
            rising.or(self.begun(Move::Flinch, hurt_at, HURT_TICKS)).unwrap_or(usual);
        let is_bent = 2 * zombie.armour < zombie.strength - zombie.full_health;
        let armour = Extra::armour(zombie.breed, is_bent).filter(|_| zombie.armour > 0);
        let figure = if is_tricking && rising.is_none() { Figure::Trick } else { Figure::Zombie }(
            zombie.breed,
        );
        let tint = match () {
            () if zombie.cover == Some(Cover::Dark) => Some(Tint::Hidden),
            () if now < zombie.thaws_at => Some(Tint::Frost),
            () => (zombie.is_unlit && !zombie.is_thief()).then_some(Tint::Dark),
        };
        let look = figure.doing(action).with(armour).facing(self.camera.step(zombie.facing));
        self.actor(Look { tint, ..look }, progress, zombie.at)
    }

    fn shot(&self, shot: &Shot) -> Actor {
        let tint = (self.game.upgrades.gain(Upgrade::Frost) > 0).then_some(Tint::Frost);
        let flown = share(self.game.elapsed - shot.since, shot.drops_at - shot.since);
        let is_lob = matches!(shot.weapon.delivery, Delivery::Lob(_));
        let height = if is_lob { 420.0 * flown * (1.0 - flown) } else { 0.0 };
        self.lifted(Look { tint, ..Figure::Shot(shot.kind).still() }, shot.at, height)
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
            look: Prop::Sun.doing(Move::Shine),
            progress: self.idling(1500.0, sun.at),
            feet,
        })
    }
}
