//! What Garden's page loads, and keeps from one game to the next.

use std::cell::{Cell, RefCell};

use platform::{assets, json};
use shared::games::garden::{GroundKind, Level, PlantKind, Twist};
use wasm_bindgen::JsValue;

use super::art::{FOLDERS, Puppets, Sprites};
use super::briefing::Briefing;
use super::character::Character;

pub struct Assets {
    pub puppets: Puppets,
    /// The endless game and then the campaign, so that a level's number is its index.
    pub levels: Vec<Level>,
    /// The frames rendered so far, which the next game need not render again.
    pub sprites: Cell<Option<Sprites>>,
    /// What a scene wants the page to show before its level, and who has been tapped there since.
    pub briefing: RefCell<Option<Briefing>>,
    pub picks: RefCell<Vec<Character>>,
    /// The level that was begun last and its cards, which another try starts with.
    pub last_hand: RefCell<Option<(u32, Vec<PlantKind>)>>,
}

impl Assets {
    pub async fn load() -> Result<Self, JsValue> {
        let puppets = Puppets::load().await?;
        let levels = json::to_rust(assets::json("garden/campaign.json").await?);
        let (sprites, briefing, picks, last_hand) = Default::default();
        Ok(Self {
            puppets,
            levels: levels.ok_or("the levels are damaged")?,
            sprites,
            briefing,
            picks,
            last_hand,
        })
    }
}

/// Which of [`FOLDERS`] is a ground's.
pub fn folder_of(ground: GroundKind) -> usize {
    ground as usize + 1
}

/// How many of [`FOLDERS`] a game needs.
pub fn folder_count(level: Option<&Level>) -> usize {
    match level.map(|it| (it.twist, it.ground)) {
        None | Some((Twist::Lesson, _)) => 1,
        Some((Twist::Endless, _)) => FOLDERS.len(),
        Some((_, ground)) => folder_of(ground) + 1,
    }
}

platform::equal_only_to_itself!(Assets);
