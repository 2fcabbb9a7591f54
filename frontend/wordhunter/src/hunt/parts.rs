//! What the hunt's screen is made of, in solo play and in races.

use ui::rows::span;
use ui::{Click, on};
use yew::prelude::*;

use super::event::HuntEvent;
use super::state::Hunt;

/// The parts of the screen that change with the hunt.
#[derive(Default)]
pub(super) struct Parts {
    pub step: &'static str,
    pub title: AttrValue,
    pub pips: Vec<Html>,
    pub standing: Html,
    pub caption: Vec<Html>,
    /// What stands on the board in place of chalk.
    pub centre: Html,
    pub notes: Vec<Html>,
    /// The choices or the tiles.
    pub answers: Vec<Html>,
    /// A button beside the main one, in place of the answer box.
    pub aside: Html,
    pub action: AttrValue,
    /// What a screen reader is told of the canvas.
    pub announcement: AttrValue,
}

impl Hunt {
    /// A click handler that sends the event that `event` makes.
    pub(super) fn on_click(&self, event: fn() -> HuntEvent) -> Click {
        let events = self.events;
        on(move || events.send(event()))
    }
}

/// A dot for each word, which shows whether its answer was right.
pub(super) fn pips(size: u32, marks: &[bool]) -> Vec<Html> {
    let class =
        |index| marks.get(index).map_or("", |&is_right| if is_right { "done" } else { "wrong" });
    (0..size as usize).map(|index| span(class(index), "")).collect()
}
