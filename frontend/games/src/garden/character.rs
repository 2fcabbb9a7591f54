//! The plants and the zombies, as players meet them.

use platform::i18n::{GardenStrings, T};
use shared::games::garden::{Breed, Garden, Level, PlantKind, Rulebook, Twist};
use strum::EnumCount;
use yew::Html;

use super::art::{Extra, Figure, Look, Puppets};

#[derive(Clone, Copy, PartialEq)]
pub enum Character {
    Plant(PlantKind),
    Zombie(Breed),
}

/// The name and the description of each [`PlantKind`].
const PLANTS: [(T, T); PlantKind::COUNT] = [
    (T::Sunflower, T::SunflowerBlurb),
    (T::PeaShooter, T::PeaShooterBlurb),
    (T::NutWall, T::NutWallBlurb),
    (T::TallNut, T::TallNutBlurb),
    (T::DoubleShooter, T::DoubleShooterBlurb),
    (T::Mint, T::MintBlurb),
    (T::Tomato, T::TomatoBlurb),
    (T::Popcorn, T::PopcornBlurb),
    (T::Lotus, T::LotusBlurb),
    (T::Turnip, T::TurnipBlurb),
    (T::Bamboo, T::BambooBlurb),
    (T::Glowcap, T::GlowcapBlurb),
    (T::Aloe, T::AloeBlurb),
    (T::Burr, T::BurrBlurb),
    (T::Leek, T::LeekBlurb),
    (T::Dandelion, T::DandelionBlurb),
    (T::Gourd, T::GourdBlurb),
];
/// Those of each [`Breed`].
const ZOMBIES: [(T, T); Breed::COUNT] = [
    (T::NormalZombie, T::NormalZombieBlurb),
    (T::ConeZombie, T::ConeZombieBlurb),
    (T::BucketZombie, T::BucketZombieBlurb),
    (T::EliteZombie, T::EliteZombieBlurb),
    (T::Thief, T::ThiefBlurb),
    (T::Skater, T::SkaterBlurb),
    (T::Sock, T::SockBlurb),
    (T::Tub, T::TubBlurb),
    (T::Pillow, T::PillowBlurb),
    (T::Hopper, T::HopperBlurb),
    (T::Bedsheet, T::BedsheetBlurb),
    (T::Singer, T::SingerBlurb),
    (T::Burrower, T::BurrowerBlurb),
    (T::Granny, T::GrannyBlurb),
    (T::Umbrella, T::UmbrellaBlurb),
    (T::Ringer, T::RingerBlurb),
    (T::Wardrobe, T::WardrobeBlurb),
    (T::King, T::KingBlurb),
    (T::Admiral, T::AdmiralBlurb),
    (T::Sandman, T::SandmanBlurb),
    (T::Washer, T::WasherBlurb),
];

impl Character {
    /// The whole roster.
    pub fn all() -> impl Iterator<Item = Self> {
        let Rulebook { plants, zombies, .. } = Rulebook::CAMPAIGN;
        plants
            .iter()
            .map(|it| Self::Plant(it.kind))
            .chain(zombies.iter().map(|it| Self::Zombie(it.breed)))
    }

    /// Those that a level has, the plants first.
    pub fn of(level: &Level) -> Vec<Self> {
        let breeds = level.breeds();
        let is_in_it = |it: &Self| match it {
            Self::Plant(kind) => level.plants.contains(kind),
            Self::Zombie(breed) => breeds.contains(breed),
        };
        Self::all().filter(is_in_it).collect()
    }

    /// Those that no earlier level of the campaign has.
    pub fn new_in(level: &Level, levels: &[Level]) -> Vec<Self> {
        let mut new = if level.number == 0 { Vec::new() } else { Self::of(level) };
        for earlier in levels.iter().take(level.number as usize).skip(1).map(Self::of) {
            new.retain(|it| !earlier.contains(it));
        }
        new
    }

    /// The level's new zombies that a game has yet to show. The first level introduces none, since
    /// it is to need no reading.
    pub fn strangers(game: &Garden, levels: &[Level]) -> Vec<Self> {
        let level = game.level.as_ref().filter(|it| it.twist != Twist::Lesson);
        let mut new = level.map(|it| Self::new_in(it, levels)).unwrap_or_default();
        Self::shown_in(game).for_each(|shown| new.retain(|&it| it != shown));
        new
    }

    /// The cards that a game has, and the zombies that it has had so far.
    pub fn shown_in(game: &Garden) -> impl Iterator<Item = Self> {
        let packs = (1..=game.waves_cleared()).flat_map(|wave| game.packs(wave));
        let beaten = packs.filter(|it| it.1 > 0).map(|it| it.0.breed);
        let zombies = beaten.chain(game.zombies.iter().map(|it| it.breed)).map(Self::Zombie);
        zombies.chain(game.hand.cards.iter().map(|&it| Self::Plant(it)))
    }

    /// Its name in the state, in the records and among the sounds.
    pub fn id(self) -> &'static str {
        match self {
            Self::Plant(kind) => kind.into(),
            Self::Zombie(breed) => breed.into(),
        }
    }

    pub fn name(self) -> T {
        self.texts().0
    }

    pub fn blurb(self) -> T {
        self.texts().1
    }

    fn texts(self) -> (T, T) {
        match self {
            Self::Plant(kind) => PLANTS[kind as usize],
            Self::Zombie(breed) => ZOMBIES[breed as usize],
        }
    }

    /// How it is pictured, and the part of the figure to show.
    pub fn portrait(self) -> (Look, [i32; 4]) {
        match self {
            Self::Plant(PlantKind::Leek) => {
                (Figure::Plant(PlantKind::Leek).still(), [-40, -84, 86, 91])
            }
            Self::Plant(kind) => (Figure::Plant(kind).still(), [-36, -74, 79, 83]),
            Self::Zombie(breed @ Breed::Hopper) => {
                (Figure::Trick(breed).still(), [-46, -95, 93, 103])
            }
            Self::Zombie(breed) => (
                Figure::Zombie(breed).still().with(Extra::armour(breed, false)),
                [-46, -95, 93, 103],
            ),
        }
    }

    pub fn picture(self, puppets: &Puppets) -> Html {
        let (look, window) = self.portrait();
        puppets.picture(look, window)
    }
}
