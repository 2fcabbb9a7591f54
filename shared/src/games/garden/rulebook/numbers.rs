use super::{PlantStats, ZombieStats};
use crate::games::garden::{Breed, PlantKind, Point, Spot, Upgrade};

/// One rules version of Garden. Lengths are pixels of the field, and speeds are pixels a second.
pub struct Rulebook {
    /// The rulebook that takes this one's place when the config has a level.
    pub campaign: Option<&'static Self>,
    /// What levels add to the rules.
    pub level: LevelRules,
    /// The field's width and height, at most [`WIDTH`](crate::games::garden::WIDTH) and
    /// [`HEIGHT`](crate::games::garden::HEIGHT).
    pub field: Spot,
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
    /// Whether what is left of the hit that breaks armour hurts the zombie.
    pub does_damage_carry: bool,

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
    /// How fast a straight shot flies.
    pub shot_speed: i32,
    /// A shot hits a zombie that is this near.
    pub shot_reach: i32,
    /// How long cold slows a zombie.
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

    /// Clearing this wave wins a game that has no level.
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

    /// Points for each zombie killed. In a classic game, all points are multiplied by the number of tombstones.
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

/// The numbers that matter only in a level of the campaign.
pub struct LevelRules {
    /// The most cards that a player holds.
    pub hand_size: usize,
    /// The time over which a wave's zombies rise.
    pub wave_ticks: u32,
    /// A wave with fewer groups of zombies than this has no rush.
    pub least_rush: usize,
    /// A zombie leaves its way for a plant that is this near.
    pub plant_attraction: i32,
    /// A zombie's speed in per cent while it hops, sails or burrows.
    pub trick_percent: u32,
    /// Its speed in per cent while it charges.
    pub charge_percent: u32,
    /// How much of a straight shot's damage a shield takes, in per cent.
    pub shield_percent: u32,
    /// A burrower comes up this near to the brain.
    pub surfacing_radius: i32,
    /// How long a zombie prepares a move.
    pub windup_ticks: u32,

    /// The gardener waters and mends plants, and catches thieves, that are this near.
    pub tending_reach: i32,
    /// How much of its health a plant gets back in a second beside the gardener, in per cent.
    pub mending_percent: u32,
    /// How long a watered plant works faster, and by what per cent.
    pub refreshment: [u32; 2],
    /// The sun that catching a thief earns, besides what it stole.
    pub thief_reward: u32,
    /// How far the gardener's splash reaches.
    pub splash_radius: i32,
    /// How far it pushes zombies.
    pub splash_push: i32,
    /// How long it dazes them. A dazed zombie has no cover, and takes double damage.
    pub daze_ticks: u32,
    /// The time between two splashes.
    pub splash_ticks: u32,

    /// Once a level, a brain at half health sends out a wave. This is its radius and its damage.
    pub brainwave: (i32, u32),

    /// How far the gardener's lantern shines.
    pub lantern_radius: i32,
    /// How much of its range a plant has against a zombie in the dark, in per cent.
    pub dark_percent: i32,
    /// The calm before each gust, and the gust.
    pub wind_ticks: [u32; 2],
    /// The per cent that a gust adds to zombies' speed, or takes off it.
    pub wind_percent: i32,
    /// How fast a gust carries suns.
    pub wind_speed: i32,

    /// The time between two cards on a belt.
    pub belt_ticks: u32,
    /// How many pixels the tortoise walks in a minute, alone and beside the gardener.
    pub escort_speeds: [i32; 2],
    /// How long the next wave waits after the last zombie of an escort's wave has risen.
    pub escort_wait_ticks: u32,
    /// The tortoise counts the gardener as beside it at this distance.
    pub escort_reach: i32,
    /// In a bounty level, a fallen zombie leaves a sun for each this much of its health.
    pub bounty_health: u32,

    /// What a star scores. A level's other points stop short of this, so its score tells its stars.
    pub star_points: u32,
}

impl Rulebook {
    /// The nearest position that is at least `margin` pixels inside the field.
    pub fn inside(&self, at: Point, margin: i32) -> Point {
        let clamp = |it: i32, size: i16| {
            it.clamp(margin * Point::PIXEL, (i32::from(size) - margin) * Point::PIXEL)
        };
        Point { x: clamp(at.x, self.field[0]), y: clamp(at.y, self.field[1]) }
    }

    /// A breed's numbers, or `None` if this version does not have the breed.
    pub fn zombie(&self, breed: Breed) -> Option<&'static ZombieStats> {
        self.zombies.iter().find(|stats| stats.breed == breed)
    }

    /// A plant's numbers, or `None` if this version does not have the plant.
    pub fn plant(&self, kind: PlantKind) -> Option<&'static PlantStats> {
        self.plants.iter().find(|stats| stats.kind == kind)
    }

    /// A plant's price. One that this version does not have costs more than any player can pay.
    pub fn cost(&self, kind: PlantKind) -> u32 {
        self.plant(kind).map_or(u32::MAX, |stats| stats.cost)
    }

    /// What taking an upgrade once adds.
    pub fn gain(&self, upgrade: Upgrade) -> u32 {
        self.upgrades.iter().find(|entry| entry.0 == upgrade).map_or(0, |entry| entry.1)
    }

    /// The most tombstones that a game may have.
    pub const fn most_tombstones(&self) -> u8 {
        self.tombstone_areas.len() as u8
    }

    /// How many zombies a wave has in all, in a game with no level.
    pub fn wave_size(&self, wave: u32) -> u32 {
        self.wave_growth[0] + self.wave_growth[1] * wave
    }

    /// How many of those are of one breed.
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
