//! Answers each event with sound and motion. Nothing here changes or delays the game.

use shared::link::{Ending, Event, Link, Place};
use web_sys::HtmlElement;

use crate::engine::hud::Pops;
use crate::engine::{assets, audio, dom, options};
use crate::i18n::{T, fill, t};
use crate::ui::format::count;

/// The steps of a pentatonic scale, which a combo climbs.
const SCALE: [f32; 8] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0, 2.245, 2.52];
/// How far outside the board a path runs, in hundredths of a cell.
const RING: i32 = 17;

pub struct Effects {
    pops: Pops,
    banners: Pops,
    is_lively: bool,
}

/// Where an element goes, given its centre in hundredths of a cell.
fn at([x, y]: [i32; 2]) -> String {
    format!("--x:{x};--y:{y};")
}

impl Effects {
    pub fn new(stage: &HtmlElement) -> Self {
        let sheet = assets::url("link/faces.svg");
        let base = crate::nav::base();
        dom::set_style(stage, "--faces", &format!("url(\"{base}{sheet}\")"));
        Self {
            pops: Pops::find(stage, ".pops"),
            banners: Pops::find(stage, ".banners"),
            is_lively: false,
        }
    }

    pub fn configure(&mut self) {
        self.is_lively = options::effects();
    }

    pub fn announce(&self, text: T) {
        self.banners.replace("banner", "", &t(text));
    }

    pub fn react(&self, game: &Link, event: &Event) {
        let (rows, cols) = game.board().size();
        let middle = |index: i8, count: i8| {
            (i32::from(index) * 100 + 50).clamp(-RING, i32::from(count) * 100 + RING)
        };
        let centre = |(row, col): Place| [middle(col, cols), middle(row, rows)];
        let sound = match *event {
            Event::Linked { ref path, kind, points } => {
                self.trace(&Vec::from_iter(path.iter().copied().map(centre)), kind, points, game);
                return audio::play_at(
                    "link.pair",
                    SCALE[(game.combo() as usize).min(SCALE.len() - 1)],
                );
            }
            Event::Failed(pair) => {
                pair.into_iter().for_each(|place| self.pops.add("blink", &at(centre(place)), ""));
                "link.wrong"
            }
            Event::Hinted => "link.hint",
            Event::Shuffled { is_free } => {
                is_free.then(|| self.announce(T::NoMoveLeft));
                "link.shuffle"
            }
            Event::Undone => "link.undo",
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

    fn trace(&self, path: &[[i32; 2]], kind: u8, points: u32, game: &Link) {
        let (combo, (_, cols)) = (game.combo(), game.board().size());
        for leg in path.windows(2) {
            let [across, down] = [0, 1].map(|axis| leg[0][axis].abs_diff(leg[1][axis]));
            self.pops.add(
                "leg",
                &format!("{}--across:{across};--down:{down}", at(leg[0].min(leg[1]))),
                "",
            );
        }
        let ends = [path[0], path[path.len() - 1]];
        for end in ends.into_iter().filter(|_| self.is_lively) {
            self.pops.add("burst", &format!("{}--face:{}", at(end), u32::from(kind)), "");
        }
        let note = (combo > 0).then(|| format!("\n{}", fill(T::Combo, &[&count(combo + 1)])));
        // Clear of the edges, which would cut the text.
        let [x, y] = ends[1];
        self.pops.replace(
            "points",
            &at([x.min(i32::from(cols) * 100 - 100).max(100), y]),
            &format!("+{points}{}", note.unwrap_or_default()),
        );
    }
}
