//! What the things in the garden are called.

use platform::i18n::T;

/// The name and the description of each plant, and of each zombie.
pub const PLANTS: [(T, T); 5] = [
    (T::Sunflower, T::SunflowerBlurb),
    (T::PeaShooter, T::PeaShooterBlurb),
    (T::NutWall, T::NutWallBlurb),
    (T::TallNut, T::TallNutBlurb),
    (T::DoubleShooter, T::DoubleShooterBlurb),
];
pub const ZOMBIES: [(T, T); 4] = [
    (T::NormalZombie, T::NormalZombieBlurb),
    (T::ConeZombie, T::ConeZombieBlurb),
    (T::BucketZombie, T::BucketZombieBlurb),
    (T::EliteZombie, T::EliteZombieBlurb),
];
/// What each number of tombstones is called.
pub const TOMBSTONES: [T; 3] = [T::OneTombstone, T::TwoTombstones, T::ThreeTombstones];
