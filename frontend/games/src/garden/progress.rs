//! How far the player has come: the bests of each way to play, the levels that are open, and who has been met.

use engine::records::Records;
use serde::{Deserialize, Serialize};
use shared::api::WORDS;
use shared::games::garden::{Garden, Level, Rulebook};

use super::character::Character;

/// The home page and the leaderboards do not fetch the levels.
pub const LEVEL_COUNT: u32 = 24;
const CLASSIC_BESTS: &str = "bests";
const LEVEL_BESTS: &str = "campaign";
const MET: &str = "met";

/// The highest score and the most waves cleared, each with the id of its run.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Best {
    pub score: u32,
    pub waves: u32,
    pub score_run: String,
    pub waves_run: String,
}

/// What has a best of its own.
#[derive(Clone, Copy)]
pub enum Board {
    /// With this many tombstones.
    Classic(usize),
    /// The level of this number, or the endless game.
    Level(u32),
    /// That level, played with words. It has no leaderboard.
    Words(u32),
}

impl Board {
    pub fn of(game: &Garden) -> Self {
        game.level
            .as_ref()
            .map_or(Self::Classic(game.ground.tombstones().len()), |it| Self::Level(it.number))
    }

    /// In the order of the leaderboards.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=3).map(Self::Classic).chain((1..=LEVEL_COUNT).chain([0]).map(Self::Level))
    }

    /// Its name on the server.
    pub fn mode(self) -> String {
        match self {
            Self::Classic(tombstones) => tombstones.to_string(),
            Self::Level(number) => Level::mode(number),
            Self::Words(number) => format!("{WORDS}-{}", Level::mode(number)),
        }
    }

    pub fn best(self, records: &Records) -> Best {
        match self {
            Self::Classic(tombstones) => classic(records).into_iter().nth(tombstones - 1),
            Self::Level(_) | Self::Words(_) => records.group(LEVEL_BESTS).get(&self.mode()),
        }
        .unwrap_or_default()
    }

    /// Keeps whichever of a run's score and waves beat the best.
    pub fn offer(self, records: &Records, score: u32, waves: u32, run: &str) {
        let mut best = self.best(records);
        if score > best.score {
            (best.score, best.score_run) = (score, run.into());
        }
        if waves > best.waves {
            (best.waves, best.waves_run) = (waves, run.into());
        }
        match self {
            Self::Classic(tombstones) => {
                let mut bests = classic(records);
                bests[tombstones - 1] = best;
                records.set(CLASSIC_BESTS, &bests);
            }
            Self::Level(_) | Self::Words(_) => records.group(LEVEL_BESTS).set(&self.mode(), &best),
        }
    }
}

/// With one, two and three tombstones.
pub fn classic(records: &Records) -> [Best; 3] {
    records.get(CLASSIC_BESTS).unwrap_or_default()
}

/// A level's score tells its stars.
pub fn stars_in(score: u32) -> u32 {
    (score / Rulebook::CAMPAIGN.level.star_points).min(3)
}

/// There is one campaign, so stars that were won with words count too.
pub fn stars(records: &Records, number: u32) -> u32 {
    stars_in(Board::Level(number).best(records).score.max(Board::Words(number).best(records).score))
}

pub fn all_stars(records: &Records) -> u32 {
    (1..=LEVEL_COUNT).map(|it| stars(records, it)).sum()
}

/// The furthest level that is open. It follows the highest win, so that a run which never reached
/// the server locks nothing on another device.
pub fn reached(records: &Records) -> u32 {
    (1..LEVEL_COUNT).rfind(|&it| stars(records, it) > 0).unwrap_or(0) + 1
}

/// Notes the plants and the zombies that a game has shown so far.
pub fn meet(records: &Records, game: &Garden) {
    let met = records.group(MET);
    Character::shown_in(game).for_each(|it| met.set(it.id(), &true));
}

/// Those of the levels that have been won count too, since they may have been won on another device.
pub fn met(records: &Records, levels: &[Level]) -> Vec<Character> {
    let won = levels.iter().skip(1).filter(|it| stars(records, it.number) > 0);
    let (beaten, noted) = (Vec::from_iter(won.flat_map(Character::of)), records.group(MET));
    Character::all().filter(|it| beaten.contains(it) || noted.get(it.id()) == Some(true)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_is_at_its_number_and_has_a_leaderboard() {
        let levels: Vec<Level> =
            serde_json::from_str(include_str!("../../../../static/assets/garden/campaign.json"))
                .unwrap();
        assert!(levels.iter().map(|it| it.number).eq(0..=LEVEL_COUNT));
    }
}
