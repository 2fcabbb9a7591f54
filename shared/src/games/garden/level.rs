//! A level of the campaign, as `static/assets/garden/campaign.json` has them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Breed, MARGIN, PlantKind, Point, Rulebook, Spot};
use crate::run::RunError;

/// A round pond or rock: across, down and radius. Several that overlap make a larger one.
pub type Circle = [i16; 3];

/// One level. Lengths are pixels of the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// Its place in the campaign from 1, or 0 for the endless game.
    pub number: u32,
    /// Where it is played.
    pub ground: GroundKind,
    /// The rule that it changes.
    pub twist: Twist,
    /// The sun to start with.
    pub sun: u32,
    /// Zombies' health and armour, in per cent.
    pub toughness: u32,
    /// The seconds between one plant's getting thirsty and the next's, or 0 if none does.
    pub thirst: u32,
    /// Where the brain starts, and in an escort each place that it goes on to.
    pub route: Vec<Spot>,
    /// Where zombies rise.
    pub tombstones: Vec<Spot>,
    /// Only what floats grows on these, and most zombies go around them.
    pub ponds: Vec<Circle>,
    /// Nothing grows on these, and plants cannot aim straight past them.
    pub rocks: Vec<Circle>,
    /// The cards to choose from, the suggested hand first. A belt deals these, in a random order.
    pub plants: Vec<PlantKind>,
    /// How many packs of which breeds each wave has.
    pub waves: Vec<Vec<(Breed, u8)>>,
    /// What earns the second star and the third. Winning earns the first.
    pub goals: Vec<(Goal, u32)>,
}

/// A part of the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GroundKind {
    /// Open grass.
    Lawn,
    /// Banks between ponds.
    Pond,
    /// It is night, and plants see only half as far outside the light.
    Orchard,
    /// Gusts blow between rocks.
    Crags,
}

/// A rule that a level changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Twist {
    /// None.
    None,
    /// It has no setup and no upgrades, and a long rest before the first wave.
    Lesson,
    /// There is no sun. Cards come on a belt, and are free.
    Belt,
    /// A tortoise carries the brain along the route. Waves keep coming until it arrives.
    Escort,
    /// Fallen zombies leave suns.
    Bounty,
    /// Waves keep coming until the brain is eaten.
    Endless,
}

/// What a star is for, given a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumCount)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The brain loses at most this per cent of its first health, however it is healed.
    Brain,
    /// At most this many plants are eaten.
    Eaten,
    /// At most this many plants are bought.
    Planted,
    /// The level takes at most this many seconds.
    Time,
    /// At least this many suns are gathered.
    Suns,
    /// At least this many thieves are caught.
    Thieves,
    /// At least this many drooping plants are watered.
    Watered,
    /// At least this many zombies are splashed.
    Splashed,
    /// At least this many moves are broken off.
    Foiled,
}

impl Level {
    /// The name of the endless game's mode.
    pub const ENDLESS: &str = "endless";
    /// What comes before a level's number in the name of its mode.
    pub const PREFIX: &str = "level-";

    /// The name of a level's leaderboard.
    pub fn mode(number: u32) -> String {
        if number == 0 { Self::ENDLESS.into() } else { format!("{}{number}", Self::PREFIX) }
    }

    /// Whether more waves follow those that are listed.
    pub fn has_more_waves(&self) -> bool {
        matches!(self.twist, Twist::Escort | Twist::Endless)
    }

    /// The packs of a wave. After the list's end its second half comes again, larger each time.
    pub fn wave(&self, number: u32) -> impl Iterator<Item = (Breed, u32)> {
        let (listed, index) = (self.waves.len() as u32, number - 1);
        let (first, repeated) = (listed / 2, listed - listed / 2);
        let (index, round) = match index.checked_sub(first) {
            Some(past) => (first + past % repeated, past / repeated),
            None => (index, 0),
        };
        let larger =
            move |&(breed, packs): &(Breed, u8)| (breed, u32::from(packs) * (2 + round) / 2);
        self.waves[index as usize].iter().map(larger)
    }

    /// Each breed that it has, in the order in which they first come.
    pub fn breeds(&self) -> Vec<Breed> {
        let mut breeds = Vec::new();
        for &(breed, _) in self.waves.iter().flatten() {
            breeds.extend((!breeds.contains(&breed)).then_some(breed));
        }
        breeds
    }

    /// Whether one of its zombies is a boss.
    pub fn has_boss(&self, rules: &Rulebook) -> bool {
        self.breeds().into_iter().filter_map(|it| rules.zombie(it)).any(|it| it.is_boss())
    }

    /// Refuses a level that the rules could not play. The error names the field.
    pub(super) fn check(&self, rules: &Rulebook) -> Result<(), RunError> {
        let are_inside = |spots: &[Spot], most: usize| {
            let is_inside = |&it: &Spot| rules.inside(it.into(), MARGIN) == Point::from(it);
            (1..=most).contains(&spots.len()) && spots.iter().all(is_inside)
        };
        let are_circles = |circles: &[Circle]| {
            let is_sane = |it: &Circle| it.iter().all(|number| (-200..1200).contains(number));
            circles.len() <= 16 && circles.iter().all(|it| is_sane(it) && it[2] > 0)
        };
        let is_wave = |wave: &Vec<(Breed, u8)>| {
            (1..=8).contains(&wave.len())
                && wave.iter().all(|&(breed, packs)| packs > 0 && rules.zombie(breed).is_some())
        };
        let are_sold = self.plants.iter().all(|&it| rules.plant(it).is_some());
        let checks = [
            ("toughness", (10..=1000).contains(&self.toughness)),
            ("thirst", self.thirst <= 1000),
            (
                "route",
                are_inside(&self.route, 8)
                    && (self.route.len() > 1) == (self.twist == Twist::Escort),
            ),
            ("tombstones", are_inside(&self.tombstones, 4)),
            ("ponds", are_circles(&self.ponds)),
            ("rocks", are_circles(&self.rocks)),
            ("plants", (1..=32).contains(&self.plants.len()) && are_sold),
            ("waves", (1..=40).contains(&self.waves.len()) && self.waves.iter().all(is_wave)),
            ("goals", self.goals.len() <= 2),
        ];
        checks.iter().find(|it| !it.1).map_or(Ok(()), |it| Err(RunError::Config(it.0)))
    }
}
