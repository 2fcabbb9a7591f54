use super::{LevelRules, Rulebook, campaign, classic};

impl Rulebook {
    /// Every version, from 1.
    pub const VERSIONS: &[&Self] = &[&Self::V1];
    /// The version that new runs use.
    pub const LATEST: &Self = Self::VERSIONS[Self::VERSIONS.len() - 1];
    /// Version 1.
    pub const V1: Self = Self { campaign: Some(&campaign::V1), ..classic::V1 };
    /// Each version as it is played with words. Answers are the economy, so the field gives little.
    pub const WITH_WORDS: &[&Self] = &[&Self {
        campaign: Some(&Self {
            sun_value: 5,
            level: LevelRules {
                belt_ticks: 6 * campaign::V1.level.belt_ticks,
                ..campaign::V1.level
            },
            ..campaign::V1
        }),
        sun_value: 5,
        ..classic::V1
    }];
    /// The rulebook that new runs of the campaign use.
    pub const CAMPAIGN: &Self = Self::LATEST.campaign.expect("the latest rules have a campaign");
}
