//! The numbers, rosters and switches of each rules version. A released version never changes.

use super::{Breed, PlantKind, Upgrade};
use crate::run::ticks;

/// One rules version of Garden. Lengths are pixels of the field, and speeds are pixels a second.
pub struct Rulebook {
    /// The plants that can be bought.
    pub plants: &'static [PlantStats],
    /// The zombies that waves are made of. The first fills what the others' shares leave.
    pub zombies: &'static [ZombieStats],
    /// The upgrades that can be offered, at least three, each with what taking it once adds.
    pub upgrades: &'static [(Upgrade, u32)],
    /// Whether the first offer is the first three upgrades, and not a random three.
    pub is_first_offer_fixed: bool,
    /// Whether the player may go on after a victory.
    pub has_endless_play: bool,

    /// For each tombstone that a game may have, the box in which it stands before the field is
    /// mirrored: left, top, width and height.
    pub tombstone_areas: &'static [[i16; 4]],
    /// No plant may stand this near to a tombstone.
    pub grave_radius: i32,

    /// The brain's health at the start.
    pub brain_health: u32,
    /// The least distance from the brain to a tombstone.
    pub brain_to_tombstone: i32,
    /// The least distance from the brain to the field's edge.
    pub brain_to_edge: i32,
    /// No plant may stand this near to the brain, and zombies bite it from this distance.
    pub brain_radius: i32,

    /// How fast the gardener walks.
    pub walking_speed: u32,
    /// The gardener gathers any sun that is this near.
    pub gathering_reach: u32,

    /// The sun that the default config starts with.
    pub first_sun: u32,
    /// What gathering one sun adds.
    pub sun_value: u32,
    /// How long a new sun takes to land. It cannot be gathered until then.
    pub sun_flight_ticks: u32,
    /// How long a sun lasts if it is not gathered.
    pub sun_ticks: u32,
    /// The time between suns from the sky.
    pub sky_ticks: u32,
    /// The time between a lone sunflower's suns.
    pub sunflower_ticks: u32,
    /// What each other sunflower adds to that time. Without it, sun would grow without bound.
    pub extra_sunflower_ticks: u32,

    /// The least distance between two plants.
    pub plant_spacing: i32,
    /// How much of a plant's cost comes back when it is dug up.
    pub refund_percent: u32,
    /// The time between a shooter's shots.
    pub reload_ticks: u32,
    /// The damage that a pea does.
    pub pea_damage: u32,
    /// How fast a pea flies.
    pub pea_speed: i32,
    /// A pea hits a zombie that is this near.
    pub pea_reach: i32,
    /// How long [`Upgrade::Frost`] slows a zombie.
    pub frost_ticks: u32,
    /// How far [`Upgrade::Burst`] reaches.
    pub burst_radius: i32,

    /// How long a zombie takes to climb out of the ground.
    pub rising_ticks: u32,
    /// A zombie goes for a wall that is this near before any other target.
    pub wall_attraction: i32,
    /// This long after a wave's last zombie has spawned, zombies ignore all plants but the walls in
    /// their way, so that decoys cannot stall the wave.
    pub patience_ticks: u32,
    /// A zombie bites a plant from this distance.
    pub biting_reach: i32,
    /// The time between a zombie's bites. Its first bite takes half as long.
    pub bite_ticks: u32,

    /// Clearing this wave wins the game.
    pub last_wave: u32,
    /// The pause between clearing a wave and the offer of upgrades.
    pub cheer_ticks: u32,
    /// The pause before each wave.
    pub rest_ticks: u32,
    /// A wave has the first number of zombies, plus the second times the wave's number.
    pub wave_growth: [u32; 2],
    /// The time between spawns, by wave. Past the list's end it falls with the square of the wave.
    pub spawn_ticks: &'static [u32],
    /// What the time between spawns is scaled to, for each number of tombstones from 1.
    pub spawn_percents: &'static [u32],
    /// How much of a wave comes in the rush at its end.
    pub rush_percent: u32,
    /// Zombies spawn this many times as fast during the rush.
    pub rush_speedup: u32,
    /// The per cent that zombies' health and armour gain for each earlier wave, and for the square
    /// of the number of earlier waves.
    pub health_growth: [u32; 2],
    /// The per cent that bites gain for each earlier wave.
    pub bite_growth: u32,
    /// The per cent that zombies' speed gains for each earlier wave, up to the last wave.
    pub speed_growth: u32,

    /// Points for each zombie killed. All points are multiplied by the number of tombstones.
    pub zombie_points: u32,
    /// Points for each wave cleared.
    pub wave_points: u32,
    /// Points for each per cent of the brain's health at a victory.
    pub brain_points: u32,
    /// A victory that takes fewer seconds than this earns points for the difference.
    pub par_seconds: u32,
    /// Points for each second under par.
    pub second_points: u32,
}

/// A kind of plant, before any upgrade.
#[derive(Clone, Copy)]
pub struct PlantStats {
    /// The kind that these numbers are for.
    pub kind: PlantKind,
    /// Its price in sun.
    pub cost: u32,
    /// Its health when it is planted.
    pub health: u32,
    /// What is taken off the damage of each bite.
    pub armour: u32,
    /// How many peas it fires at a time.
    pub peas: u32,
    /// How far it fires.
    pub range: u32,
}

/// A breed of zombie, in the first wave.
#[derive(Clone, Copy)]
pub struct ZombieStats {
    /// The breed that these numbers are for.
    pub breed: Breed,
    /// Its health when it spawns.
    pub health: u32,
    /// The armour that must be destroyed before it loses health.
    pub armour: u32,
    /// The damage of each bite.
    pub bite: u32,
    /// How fast it walks.
    pub speed: u32,
    /// How much of each wave is of this breed.
    pub share: WaveShare,
}

/// A breed's share of a wave, which grows from wave to wave.
#[derive(Clone, Copy)]
pub struct WaveShare {
    /// The last wave that has none of the breed.
    pub after_wave: u32,
    /// What the share gains with each later wave.
    pub percent_a_wave: u32,
    /// The largest share.
    pub most_percent: u32,
}

const fn plant(kind: PlantKind, [cost, health, armour, peas, range]: [u32; 5]) -> PlantStats {
    PlantStats { kind, cost, health, armour, peas, range }
}

const fn zombie(
    breed: Breed,
    [health, armour, bite, speed]: [u32; 4],
    share: [u32; 3],
) -> ZombieStats {
    let [after_wave, percent_a_wave, most_percent] = share;
    let share = WaveShare { after_wave, percent_a_wave, most_percent };
    ZombieStats { breed, health, armour, bite, speed, share }
}

impl Rulebook {
    /// Every version, from 1.
    pub const VERSIONS: &[&Self] = &[&Self::V1];
    /// The version that new runs use.
    pub const LATEST: &Self = Self::VERSIONS[Self::VERSIONS.len() - 1];

    /// Version 1.
    pub const V1: Self = Self {
        plants: &[
            // Cost, health, armour, peas and range.
            plant(PlantKind::Sunflower, [50, 100, 0, 0, 0]),
            plant(PlantKind::Shooter, [100, 100, 0, 1, 300]),
            plant(PlantKind::Nut, [50, 400, 2, 0, 0]),
            plant(PlantKind::TallNut, [125, 1000, 3, 0, 0]),
            plant(PlantKind::Double, [200, 150, 0, 2, 320]),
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
        reload_ticks: ticks(800),
        pea_damage: 20,
        pea_speed: 540,
        pea_reach: 22,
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
    };

    /// A plant's numbers, or `None` if this version does not have the plant.
    pub fn plant(&self, kind: PlantKind) -> Option<&'static PlantStats> {
        self.plants.iter().find(|stats| stats.kind == kind)
    }

    /// A plant's price. One that this version does not have costs more than any player can pay.
    pub fn cost(&self, kind: PlantKind) -> u32 {
        self.plant(kind).map_or(u32::MAX, |stats| stats.cost)
    }

    /// The sun that digging up a plant gives back.
    pub fn refund(&self, kind: PlantKind) -> u32 {
        self.plant(kind).map_or(0, |stats| stats.cost * self.refund_percent / 100)
    }

    /// What taking an upgrade once adds.
    pub fn gain(&self, upgrade: Upgrade) -> u32 {
        self.upgrades.iter().find(|entry| entry.0 == upgrade).map_or(0, |entry| entry.1)
    }

    /// The most tombstones that a game may have.
    pub const fn most_tombstones(&self) -> u8 {
        self.tombstone_areas.len() as u8
    }

    /// How many zombies a wave has in all.
    pub fn wave_size(&self, wave: u32) -> u32 {
        self.wave_growth[0] + self.wave_growth[1] * wave
    }

    /// How many zombies of one breed a wave has.
    pub fn zombie_count(&self, wave: u32, breed: Breed) -> u32 {
        let size = self.wave_size(wave);
        let mut rest = size;
        for &ZombieStats { breed: listed, share, .. } in &self.zombies[1..] {
            let percent = wave.saturating_sub(share.after_wave) * share.percent_a_wave;
            let count = size * percent.min(share.most_percent) / 100;
            if listed == breed {
                return count;
            }
            rest -= count;
        }
        if self.zombies[0].breed == breed { rest } else { 0 }
    }
}
