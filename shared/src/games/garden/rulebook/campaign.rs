//! The numbers of the campaign, version 1.

use super::Delivery::{Blast, Blow, Lob, Pierce, Pulse, Snipe, Straight, Trap};
use super::Move::{Charge, Heal, Lull, Smash, Summon};
use super::classic::{self, PEAS};
use super::{Cover, Effect, Move, PlantStats, Rulebook, Trick, Weapon, Work, ZombieStats};
use crate::games::garden::Breed::{self, *};
use crate::games::garden::PlantKind::{self, *};
use crate::games::garden::Upgrade;
use crate::run::ticks;

pub const V1: Rulebook = Rulebook {
    field: [960, 600],
    plants: PLANTS,
    zombies: ZOMBIES,
    upgrades: &[
        (Upgrade::Attack, 15),
        (Upgrade::Walls, 75),
        (Upgrade::Brain, 40),
        (Upgrade::Range, 15),
        (Upgrade::Rapid, 15),
        (Upgrade::Sunshine, 35),
        (Upgrade::Boots, 25),
        (Upgrade::Frost, 20),
        (Upgrade::Thorns, 12),
        (Upgrade::Burst, 200),
    ],
    is_first_offer_fixed: false,
    has_endless_play: false,
    does_damage_carry: true,
    grave_radius: 110,
    brain_health: 500,
    sky_ticks: ticks(8000),
    extra_sunflower_ticks: ticks(2600),
    plant_spacing: 64,
    brain_radius: 66,
    shot_speed: 480,
    wall_attraction: 160,
    patience_ticks: ticks(100_000),
    biting_reach: 48,
    rest_ticks: ticks(8000),
    rush_percent: 35,
    rush_speedup: 4,
    health_growth: [24, 5],
    bite_growth: 10,
    speed_growth: 3,
    wave_points: 100,
    brain_points: 20,
    par_seconds: 420,
    ..classic::V1
};

/// The numbers are its cost, health and range.
const fn attacker(kind: PlantKind, numbers: [u32; 3], weapon: Weapon) -> PlantStats {
    PlantStats::new(kind, numbers, Work::Attack(weapon))
}

/// The numbers are its cost, health, armour and seconds to recharge.
const fn wall(kind: PlantKind, [cost, health, armour, seconds]: [u32; 4]) -> PlantStats {
    let plain = PlantStats::new(kind, [cost, health, 0], Work::Wall);
    PlantStats { armour, recharge_ticks: ticks(1000 * seconds), ..plain }
}

const fn finding(finds: &'static [Cover], weapon: Weapon) -> Weapon {
    Weapon { finds, ..weapon }
}

const CHILL: Weapon = Weapon { effect: Effect::Chill(70), ..Weapon::new(Pulse, 5, ticks(1000)) };
const TOMATOES: Weapon = finding(&[Cover::Water], Weapon::new(Lob(58), 36, ticks(2000)));
const POP: Weapon = finding(
    &[Cover::Air, Cover::Water, Cover::Earth, Cover::Dark],
    Weapon::new(Blast, 650, ticks(900)),
);
const BUBBLES: Weapon = finding(&[Cover::Water], PEAS);
const PRICKLES: Weapon = finding(&[Cover::Earth, Cover::Dark], Weapon::new(Trap, 22, ticks(500)));
const DARTS: Weapon = finding(&[Cover::Air], Weapon::new(Snipe, 135, ticks(3200)));
const SEEDS: Weapon = Weapon {
    effect: Effect::Snag(4),
    ..finding(&[Cover::Air], Weapon::new(Straight, 8, ticks(500)))
};
const PUFF: Weapon = Weapon {
    effect: Effect::Push(70),
    ..finding(&[Cover::Air], Weapon::new(Pulse, 24, ticks(3600)))
};

const PLANTS: &[PlantStats] = &[
    PlantStats::new(Sunflower, [50, 100, 0], Work::Sun),
    attacker(Shooter, [100, 100, 250], PEAS),
    wall(Nut, [50, 500, 2, 6]),
    wall(TallNut, [125, 1400, 3, 10]),
    attacker(Double, [175, 150, 260], Weapon { shots: 2, ..PEAS }),
    attacker(Mint, [100, 150, 150], CHILL),
    attacker(Tomato, [150, 100, 300], TOMATOES),
    PlantStats { recharge_ticks: ticks(25_000), ..attacker(Popcorn, [125, 100, 125], POP) },
    PlantStats { floats: true, ..attacker(Lotus, [75, 100, 240], BUBBLES) },
    attacker(Turnip, [125, 450, 125], Weapon::new(Blow, 130, ticks(2400))),
    attacker(Bamboo, [175, 100, 280], Weapon::new(Pierce, 42, ticks(1400))),
    PlantStats::new(Glowcap, [50, 200, 210], Work::Light),
    PlantStats::new(Aloe, [75, 150, 170], Work::Heal(30, ticks(1500))),
    PlantStats { recharge_ticks: ticks(5000), ..attacker(Burr, [50, 140, 72], PRICKLES) },
    attacker(Leek, [200, 80, 520], DARTS),
    attacker(Dandelion, [100, 100, 290], SEEDS),
    attacker(Gourd, [125, 250, 150], PUFF),
];

/// The numbers are its health, armour, bite and speed.
const fn zombie(breed: Breed, numbers: [u32; 4], trick: Trick, answer: PlantKind) -> ZombieStats {
    ZombieStats { trick, answer: Some(answer), ..ZombieStats::new(breed, numbers) }
}

const fn caster(
    plain: ZombieStats,
    seconds: u32,
    moves: &'static [&'static [Move]],
) -> ZombieStats {
    ZombieStats { moves, move_ticks: ticks(1000 * seconds), ..plain }
}

const fn boss(breed: Breed, health: u32, moves: &'static [&'static [Move]]) -> ZombieStats {
    let plain = ZombieStats::new(breed, [health, 0, 70, 13]);
    caster(ZombieStats { trick: Trick::Heavy, ..plain }, 7, moves)
}

const SMASH: Move = Smash(90);
const LULL: Move = Lull(ticks(18_000));
const CHARGE: Move = Charge(ticks(1500));

const ZOMBIES: &[ZombieStats] = &[
    zombie(Normal, [100, 0, 10, 32], Trick::None, Shooter),
    zombie(Cone, [100, 100, 10, 32], Trick::None, Nut),
    zombie(Bucket, [100, 170, 10, 28], Trick::Hard(12), Turnip),
    zombie(Elite, [360, 0, 25, 36], Trick::None, Popcorn),
    ZombieStats { trick: Trick::Steal(100), ..ZombieStats::new(Thief, [100, 0, 0, 95]) },
    zombie(Skater, [110, 0, 16, 88], Trick::None, Mint),
    ZombieStats { pack: 5, ..zombie(Sock, [28, 0, 5, 48], Trick::None, Tomato) },
    zombie(Tub, [170, 0, 14, 25], Trick::Sail, Lotus),
    zombie(Pillow, [130, 160, 12, 30], Trick::Shield, Bamboo),
    zombie(Hopper, [200, 0, 14, 32], Trick::Hop, TallNut),
    zombie(Sheet, [130, 0, 14, 38], Trick::Hide, Glowcap),
    caster(zombie(Singer, [220, 0, 8, 28], Trick::None, Aloe), 11, &[&[Lull(ticks(12_000))]]),
    zombie(Burrower, [150, 0, 18, 28], Trick::Burrow, Burr),
    caster(zombie(Granny, [220, 0, 8, 30], Trick::None, Leek), 3, &[&[Heal(60)]]),
    zombie(Umbrella, [130, 0, 14, 34], Trick::Fly, Dandelion),
    caster(zombie(Ringer, [240, 0, 8, 22], Trick::None, Leek), 8, &[&[Summon(Normal, 2)]]),
    zombie(Wardrobe, [1200, 0, 180, 21], Trick::Heavy, Popcorn),
    boss(King, 3200, &[&[SMASH], &[Summon(Sock, 1), SMASH], &[CHARGE, SMASH, Summon(Sock, 2)]]),
    boss(Admiral, 4200, &[&[Summon(Tub, 2)], &[SMASH, Summon(Pillow, 2)], &[SMASH, CHARGE]]),
    boss(Sandman, 4200, &[&[LULL], &[Summon(Sheet, 3), LULL], &[LULL, SMASH, Heal(60)]]),
    boss(
        Washer,
        5200,
        &[&[Summon(Sock, 3), SMASH], &[CHARGE, Summon(Umbrella, 3)], &[SMASH, LULL, CHARGE]],
    ),
];
