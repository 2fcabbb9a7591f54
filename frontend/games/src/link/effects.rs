//! Answers each event with sound and banners. Nothing here changes or delays the game.

use engine::audio;
use engine::hud::Pops;
use platform::i18n::{LinkStrings, T, t};
use shared::games::link::{Ending, Event, Link};
use web_sys::HtmlElement;

use super::items;

/// The steps of a pentatonic scale, which a combo climbs.
const SCALE: [f32; 8] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0, 2.245, 2.52];

pub struct Effects {
    banners: Pops,
}

impl Effects {
    pub fn new(stage: &HtmlElement) -> Self {
        Self { banners: Pops::find(stage, ".banners") }
    }

    pub fn announce(&self, text: T) {
        self.banners.replace("banner", "", &t(text));
    }

    pub fn react(&self, game: &Link, event: &Event) {
        let sound = match *event {
            Event::Linked { .. } => {
                return audio::play_at(
                    "link.pair",
                    SCALE[(game.combo() as usize).min(SCALE.len() - 1)],
                );
            }
            Event::Failed(_) => "link.wrong",
            Event::Hinted => "link.hint",
            Event::Shuffled { is_free } => {
                is_free.then(|| self.announce(T::NoMoveLeft));
                "link.shuffle"
            }
            Event::Undone => "link.undo",
            Event::Earned(_) => "room.item",
            Event::Used(item) if item.is_attack() => "room.attack",
            Event::Used(_) => return,
            Event::Hit(item) => {
                self.announce(items::look(item).2);
                "room.hit"
            }
            Event::Hurry(seconds) => {
                return audio::play_at("link.tick", if seconds <= 3 { 1.335 } else { 1.0 });
            }
            Event::Ended(Ending::Won) => {
                self.announce(T::BoardCleared);
                "link.won"
            }
            Event::Ended(ending) => {
                self.announce(if ending == Ending::OutOfTime { T::TimeUp } else { T::OutOfMoves });
                "link.lost"
            }
        };
        audio::play(sound);
    }
}
