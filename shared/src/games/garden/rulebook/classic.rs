//! The numbers of the classic game, version 1.

use super::{Delivery, LevelRules, PlantStats, Rulebook, WaveShare, Weapon, Work, ZombieStats};
use crate::games::garden::{Breed, HEIGHT, PlantKind, Upgrade, WIDTH};
use crate::run::ticks;

pub const PEAS: Weapon = Weapon::new(Delivery::Straight, 20, ticks(800));

const fn zombie(breed: Breed, numbers: [u32; 4], share: [u32; 3]) -> ZombieStats {
    let [after_wave, percent_a_wave, most_percent] = share;
    let share = WaveShare { after_wave, percent_a_wave, most_percent };
    ZombieStats { share, ..ZombieStats::new(breed, numbers) }
}

pub const V1: Rulebook = Rulebook {
    campaign: None,
    field: [WIDTH as i16, HEIGHT as i16],
    plants: &[
        // Cost, health and range.
        PlantStats::new(PlantKind::Sunflower, [50, 100, 0], Work::Sun),
        PlantStats::new(PlantKind::Shooter, [100, 100, 300], Work::Attack(PEAS)),
        PlantStats { armour: 2, ..PlantStats::new(PlantKind::Nut, [50, 400, 0], Work::Wall) },
        PlantStats { armour: 3, ..PlantStats::new(PlantKind::TallNut, [125, 1000, 0], Work::Wall) },
        PlantStats::new(
            PlantKind::Double,
            [200, 150, 320],
            Work::Attack(Weapon { shots: 2, ..PEAS }),
        ),
    ],
    zombies: &[
        // Health, armour, bite and speed, and then the fields of its `WaveShare`.
        zombie(Breed::Normal, [150, 0, 10, 46], [0, 0, 0]),
        zombie(Breed::Cone, [200, 80, 10, 44], [0, 12, 30]),
        zombie(Breed::Bucket, [200, 150, 10, 40], [1, 8, 30]),
        zombie(Breed::Elite, [450, 0, 25, 52], [2, 7, 35]),
    ],
    upgrades: &[
        (Upgrade::Attack, 20),
        (Upgrade::Walls, 75),
        (Upgrade::Brain, 100),
        (Upgrade::Range, 20),
        (Upgrade::Rapid, 20),
        (Upgrade::Sunshine, 40),
        (Upgrade::Boots, 30),
        (Upgrade::Frost, 40),
        (Upgrade::Thorns, 45),
        (Upgrade::Burst, 220),
    ],
    is_first_offer_fixed: true,
    has_endless_play: true,
    does_damage_carry: false,

    tombstone_areas: &[[1130, 200, 60, 320], [760, 90, 200, 20], [560, 620, 260, 20]],
    grave_radius: 84,

    brain_health: 1000,
    brain_to_tombstone: 340,
    brain_to_edge: 110,
    brain_radius: 58,

    walking_speed: 230,
    gathering_reach: 84,

    first_sun: 500,
    sun_value: 25,
    sun_flight_ticks: ticks(600),
    sun_ticks: ticks(20_000),
    sky_ticks: ticks(10_000),
    sunflower_ticks: ticks(8000),
    extra_sunflower_ticks: ticks(2400),

    plant_spacing: 48,
    refund_percent: 50,
    shot_speed: 540,
    shot_reach: 22,
    frost_ticks: ticks(2000),
    burst_radius: 110,

    rising_ticks: ticks(900),
    wall_attraction: 300,
    patience_ticks: ticks(75_000),
    biting_reach: 42,
    bite_ticks: ticks(1000),

    last_wave: 5,
    cheer_ticks: ticks(1500),
    rest_ticks: ticks(10_000),
    wave_growth: [5, 10],
    spawn_ticks: &[ticks(3600), ticks(3000), ticks(2500), ticks(2100), ticks(1800)],
    spawn_percents: &[100, 80, 75],
    rush_percent: 40,
    rush_speedup: 5,
    health_growth: [25, 17],
    bite_growth: 50,
    speed_growth: 8,

    zombie_points: 10,
    wave_points: 400,
    brain_points: 15,
    par_seconds: 720,
    second_points: 10,

    level: LevelRules {
        hand_size: 6,
        wave_ticks: ticks(24_000),
        least_rush: 8,
        plant_attraction: 105,
        trick_percent: 190,
        charge_percent: 600,
        shield_percent: 35,
        surfacing_radius: 140,
        windup_ticks: ticks(3000),

        tending_reach: 76,
        mending_percent: 20,
        refreshment: [ticks(10_000), 50],
        thief_reward: 50,
        splash_radius: 150,
        splash_push: 70,
        daze_ticks: ticks(3000),
        splash_ticks: ticks(20_000),

        brainwave: (260, 300),

        lantern_radius: 130,
        dark_percent: 50,
        wind_ticks: [ticks(14_000), ticks(6000)],
        wind_percent: 60,
        wind_speed: 40,

        belt_ticks: ticks(9500),
        escort_speeds: [160, 320],
        escort_wait_ticks: ticks(35_000),
        escort_reach: 170,
        bounty_health: 250,

        star_points: 10_000,
    },
};
