//! What the player has in hand, and what using it at a place would come to.

use shared::garden::{Command, Garden, Heading, Point, Refusal, Seed};

use crate::i18n::T;

/// The actions that pick each of [`Tool::CARDS`] up.
pub const ACTIONS: [&str; 6] = ["sunflower", "shooter", "nut", "tallNut", "double", "shovel"];
/// A plant that does not fit where it is aimed goes to free ground this near, in pixels of the field.
const NUDGES: [i32; 3] = [8, 16, 24];

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Seed(Seed),
    Shovel,
    /// During the setup.
    Brain,
}

/// A tool over a place.
#[derive(Clone, Copy)]
pub struct Ghost {
    pub tool: Tool,
    pub at: Point,
    /// Why it cannot be used there.
    pub refusal: Option<T>,
}

impl Tool {
    pub const CARDS: [Self; 6] = [
        Self::Seed(Seed::Sunflower),
        Self::Seed(Seed::Shooter),
        Self::Seed(Seed::Nut),
        Self::Seed(Seed::TallNut),
        Self::Seed(Seed::Double),
        Self::Shovel,
    ];

    pub fn over(self, game: &Garden, aim: Point) -> Ghost {
        let (at, refusal) = match self {
            Self::Brain => (aim, game.ground.check_brain(aim).err().map(explain)),
            Self::Shovel => game
                .plant_at(aim)
                .map_or((aim, Some(T::NothingToDig)), |it| (game.plants[it].at, None)),
            Self::Seed(seed) => {
                let is_free = |at: &Point| {
                    matches!(game.check_plant(seed, *at), Ok(()) | Err(Refusal::TooDear))
                };
                let ring = |pixels| {
                    (0..Heading::COUNT).map(move |it| aim + Heading(it).step().stretched(pixels))
                };
                let near = NUDGES.into_iter().flat_map(ring).map(|it| Point::from(it.spot()));
                let at = [aim].into_iter().chain(near).find(is_free).unwrap_or(aim);
                (at, game.check_plant(seed, at).err().map(explain))
            }
        };
        Ghost { tool: self, at, refusal }
    }
}

impl Ghost {
    pub fn command(self) -> Command {
        match self.tool {
            Tool::Seed(seed) => Command::Plant(seed, self.at.spot()),
            Tool::Shovel => Command::Dig(self.at.spot()),
            Tool::Brain => Command::Brain(self.at.spot()),
        }
    }
}

fn explain(refusal: Refusal) -> T {
    match refusal {
        Refusal::Edge => T::TooNearTheEdge,
        Refusal::Tombstone => T::TooNearATombstone,
        Refusal::Taken => T::GroundIsTaken,
        Refusal::TooDear => T::NotEnoughSun,
    }
}
