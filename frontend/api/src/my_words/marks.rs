//! How each word of a list has fared, on a site with no server. It is what a teacher would otherwise get in a report.

use platform::storage::Slot;
use platform::{json, site};
use serde::{Deserialize, Serialize};
use shared::api::Way;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mark {
    pub word: String,
    pub misses: u32,
    /// Whether the last answer was right. `None` if the word has only been shown.
    pub was_right: Option<bool>,
    /// Whether it has been typed from memory since it was last missed.
    pub was_typed: bool,
}

fn slot(list: &str) -> Slot {
    Slot::new(&format!("marks.{list}"), 1)
}

/// The word that was answered last comes last.
pub fn of(list: &str) -> Vec<Mark> {
    slot(list).read().and_then(json::to_rust).unwrap_or_default()
}

pub fn note(list: &str, word: &str, way: Way, is_right: bool) {
    if site::has_server() {
        return;
    }
    let mut all = of(list);
    let earlier = all.iter().position(|it| it.word == word).map(|place| all.remove(place));
    let mut mark = earlier.unwrap_or(Mark { word: word.into(), ..Mark::default() });
    if way != Way::Learn {
        (mark.misses, mark.was_right) = (mark.misses + u32::from(!is_right), Some(is_right));
        mark.was_typed =
            is_right && (mark.was_typed || matches!(way, Way::Meaning | Way::Ear | Way::Gap));
    }
    all.push(mark);
    slot(list).write(&json::from_rust(&all));
}

pub fn forget(list: &str) {
    slot(list).remove();
}
