//! What the upgrades are called.

use platform::i18n::{T, fill, t};
use shared::games::garden::Upgrade;
use yew::AttrValue;

/// Each upgrade's picture, name and description.
pub const UPGRADES: [(&str, T, T); 10] = [
    ("attack", T::UpgradeAttack, T::UpgradeAttackBlurb),
    ("walls", T::UpgradeWalls, T::UpgradeWallsBlurb),
    ("mind", T::UpgradeBrain, T::UpgradeBrainBlurb),
    ("range", T::UpgradeRange, T::UpgradeRangeBlurb),
    ("rapid", T::UpgradeRapid, T::UpgradeRapidBlurb),
    ("sunshine", T::UpgradeSunshine, T::UpgradeSunshineBlurb),
    ("boots", T::UpgradeBoots, T::UpgradeBootsBlurb),
    ("frost", T::UpgradeFrost, T::UpgradeFrostBlurb),
    ("prickles", T::UpgradeThorns, T::UpgradeThornsBlurb),
    ("burst", T::UpgradeBurst, T::UpgradeBurstBlurb),
];

/// The upgrades so far in one line, if there are any.
pub fn taken(taken: &[Upgrade]) -> Option<AttrValue> {
    let times = |kind| taken.iter().filter(|&&it| it as usize == kind).count();
    let names = UPGRADES.iter().enumerate().filter_map(|(kind, it)| match times(kind) {
        0 => None,
        1 => Some(t(it.1).to_string()),
        times => Some(format!("{} ×{times}", t(it.1))),
    });
    (!taken.is_empty()).then(|| fill(T::UpgradesTaken, &[&Vec::from_iter(names).join(" · ")]))
}
