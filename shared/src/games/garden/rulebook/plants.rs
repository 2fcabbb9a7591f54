//! What a plant can be.

use super::Cover;
use crate::games::garden::PlantKind;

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
    /// How far it fires, shines or heals.
    pub range: u32,
    /// How long its card takes to come back.
    pub recharge_ticks: u32,
    /// Whether it grows on water, and nowhere else.
    pub floats: bool,
    /// What it does.
    pub work: Work,
}

/// What a plant does.
#[derive(Clone, Copy)]
pub enum Work {
    /// Drops suns.
    Sun,
    /// Stands in the way.
    Wall,
    /// Hurts zombies.
    Attack(Weapon),
    /// Lights the ground in its range.
    Light,
    /// Wakes the plants in its range and gives each this much health, once in this many ticks.
    Heal(u32, u32),
}

/// How a plant hurts zombies.
#[derive(Clone, Copy)]
pub struct Weapon {
    /// The damage of one hit.
    pub damage: u32,
    /// The time between two attacks.
    pub reload_ticks: u32,
    /// How many shots an attack has.
    pub shots: u32,
    /// How it reaches a zombie.
    pub delivery: Delivery,
    /// What else a hit does.
    pub effect: Effect,
    /// The kinds of cover that do not keep a zombie from it.
    pub finds: &'static [Cover],
}

/// How an attack reaches a zombie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    /// A shot that hits the first zombie in its way. It is not aimed past a rock, and a shield dulls it.
    Straight,
    /// A shot over everything, which hits all within this many pixels of where it lands.
    Lob(i32),
    /// A thrust through every zombie on a line. Rocks stop it.
    Pierce,
    /// A blow on the nearest zombie.
    Blow,
    /// A hit from afar on a zombie that has moves, or else on the strongest.
    Snipe,
    /// A hit on every zombie in range.
    Pulse,
    /// A pulse from the ground, which wears the plant by one each time. Zombies walk over the plant.
    Trap,
    /// One pulse as soon as it is ready, which is the end of the plant. Zombies leave the plant alone.
    Blast,
}

/// What a hit does besides damage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Nothing.
    None,
    /// The zombie takes this many per cent longer to walk and to bite.
    Chill(u32),
    /// The zombie is pushed this many pixels away from the brain.
    Push(i32),
    /// A zombie in the air takes this many times the damage.
    Snag(u32),
}

impl PlantStats {
    pub(super) const fn new(kind: PlantKind, [cost, health, range]: [u32; 3], work: Work) -> Self {
        Self { kind, cost, health, armour: 0, range, recharge_ticks: 0, floats: false, work }
    }

    /// Its weapon, if it attacks.
    #[inline(always)]
    pub const fn weapon(&self) -> Option<&Weapon> {
        if let Work::Attack(weapon) = &self.work { Some(weapon) } else { None }
    }

    /// Whether zombies bite it.
    #[inline(always)]
    pub const fn is_edible(&self) -> bool {
        !matches!(
            self.work,
            Work::Attack(Weapon { delivery: Delivery::Trap | Delivery::Blast, .. })
        )
    }
}

impl Weapon {
    pub(super) const fn new(delivery: Delivery, damage: u32, reload_ticks: u32) -> Self {
        Self { damage, reload_ticks, shots: 1, delivery, effect: Effect::None, finds: &[] }
    }

    /// Whether it can hit a zombie that has this cover.
    #[inline(always)]
    pub fn reaches(&self, cover: Option<Cover>) -> bool {
        cover.is_none_or(|it| self.finds.contains(&it))
    }
}
