//! What the player has in hand, and what using it at a place would come to.

use platform::i18n::T;
use shared::games::garden::{Command, Garden, Heading, PlantKind, Point, Refusal};

/// The actions that pick each of [`Tool::CARDS`] up.
pub const ACTIONS: [&str; 6] = ["sunflower", "shooter", "nut", "tallNut", "double", "shovel"];
/// A plant that does not fit where it is aimed goes to free ground this near, in pixels of the field.
const NUDGES: [i32; 3] = [8, 16, 24];

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Plant(PlantKind),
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
        Self::Plant(PlantKind::Sunflower),
        Self::Plant(PlantKind::Shooter),
        Self::Plant(PlantKind::Nut),
        Self::Plant(PlantKind::TallNut),
        Self::Plant(PlantKind::Double),
        Self::Shovel,
    ];

    pub fn over(self, game: &Garden, aim: Point) -> Ghost {
        let (at, refusal) = match self {
            Self::Brain => (aim, game.ground.check_brain(aim).err().map(explain)),
            Self::Shovel => game
                .plant_at(aim)
                .map_or((aim, Some(T::NothingToDig)), |it| (game.plants[it].at, None)),
            Self::Plant(kind) => {
                let is_free = |at: &Point| {
                    matches!(game.check_plant(kind, *at), Ok(()) | Err(Refusal::CannotAfford))
                };
                let ring = |pixels| {
                    (0..Heading::COUNT).map(move |it| aim + Heading(it).step().stretched(pixels))
                };
                let near = NUDGES.into_iter().flat_map(ring).map(|it| Point::from(it.spot()));
                let at = [aim].into_iter().chain(near).find(is_free).unwrap_or(aim);
                (at, game.check_plant(kind, at).err().map(explain))
            }
        };
        Ghost { tool: self, at, refusal }
    }
}

impl Ghost {
    pub fn command(self) -> Command {
        match self.tool {
            Tool::Plant(kind) => Command::Plant(kind, self.at.spot()),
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
        Refusal::CannotAfford => T::NotEnoughSun,
    }
}
