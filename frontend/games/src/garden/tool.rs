//! What the player has in hand, and what using it at a place would come to.

use platform::i18n::{GardenStrings, T};
use shared::games::garden::{Command, Garden, Heading, PlantKind, Point, Refusal};

/// The action that picks up each place of the row of cards. Players' key maps are stored under
/// these names, which are those of the classic game's cards.
pub const ACTIONS: [&str; 8] =
    ["sunflower", "shooter", "nut", "tallNut", "double", "sixthCard", "shovel", "rareCard"];
/// The shovel's place.
pub const SHOVEL: usize = 6;
/// That of a card which words have earned.
pub const GIFT: usize = 7;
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
    /// What is at a place of the row of cards.
    pub fn at(game: &Garden, place: usize) -> Option<Self> {
        if place == SHOVEL { Some(Self::Shovel) } else { plant_at(game, place).map(Self::Plant) }
    }

    /// The place that an action picks up, when the card at `present` is in hand.
    pub fn place(game: &Garden, action: &str, present: Option<usize>) -> Option<usize> {
        let mut places = (0..ACTIONS.len()).filter(|&it| Self::at(game, it).is_some());
        match action {
            "nextCard" => places.clone().find(|&it| Some(it) > present).or(places.next()),
            "previousCard" => places.clone().rfind(|&it| Some(it) < present).or(places.next_back()),
            // The classic game has five plants, so its sixth card is the shovel.
            "sixthCard" if game.level.is_none() => Some(SHOVEL),
            _ => places.find(|&it| ACTIONS[it] == action),
        }
    }

    pub fn over(self, game: &Garden, aim: Point) -> Ghost {
        let (at, refusal) = match self {
            Self::Brain => (aim, game.ground.check_brain(aim).err().map(explain)),
            Self::Shovel => game
                .plant_at(aim)
                .map_or((aim, Some(T::NothingToDig)), |it| (game.plants[it].at, None)),
            Self::Plant(kind) => {
                let is_free = |at: &Point| {
                    matches!(
                        game.check_plant(kind, *at),
                        Ok(()) | Err(Refusal::CannotAfford | Refusal::NotReady)
                    )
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
    /// Whether it is refused only for its place, so that it is worth trying another.
    pub fn is_misplaced(self) -> bool {
        self.refusal.is_some_and(|it| ![T::NotEnoughSun, T::CardNotReady].contains(&it))
    }

    pub fn command(self) -> Command {
        match self.tool {
            Tool::Plant(kind) => Command::Plant(kind, self.at.spot()),
            Tool::Shovel => Command::Dig(self.at.spot()),
            Tool::Brain => Command::Brain(self.at.spot()),
        }
    }
}

/// The plant at a place of the row of cards.
pub fn plant_at(game: &Garden, place: usize) -> Option<PlantKind> {
    if place == GIFT { game.hand.gifts.first() } else { game.hand.cards.get(place) }.copied()
}

fn explain(refusal: Refusal) -> T {
    match refusal {
        Refusal::Edge => T::TooNearTheEdge,
        Refusal::Tombstone => T::TooNearATombstone,
        Refusal::Taken => T::GroundIsTaken,
        Refusal::CannotAfford => T::NotEnoughSun,
        Refusal::NotReady => T::CardNotReady,
        Refusal::Water => T::NotOnWater,
        Refusal::Dry => T::OnlyOnWater,
        Refusal::Rock => T::NotOnRock,
    }
}
