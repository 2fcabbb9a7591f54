//! Answering by pressing choices or tiles, or the keys that stand for them.

use engine::audio;
use js_sys::{JsString, RegExp};
use shared::api::{Input, Way};
use shared::words::spelling::letters;

use super::state::{Hunt, Step};

impl Hunt {
    /// The answer as it stands. Letter tiles fill an outline, and the blanks that are left stay in it.
    pub(super) fn answer_so_far(&self) -> String {
        match self.input() {
            Input::Type { .. } => self.answer_box.text(),
            Input::Choose { choices } => {
                self.picked.iter().map(|&index| choices[index].text.as_str()).collect()
            }
            Input::Arrange { .. } if self.picked.is_empty() => String::new(),
            input @ Input::Arrange { tiles, .. } => {
                input.spell_out(self.picked.iter().map(|&index| tiles[index].as_str()))
            }
        }
    }

    /// Whether there is an answer to send.
    pub(super) fn has_answer(&self) -> bool {
        match self.input() {
            Input::Arrange { tiles, .. } => self.picked.len() == tiles.len(),
            _ => !self.answer_so_far().trim().is_empty(),
        }
    }

    fn takes_picks(&self) -> bool {
        self.step == Step::Typing && !self.is_paused
    }

    pub(super) fn pick(&mut self, index: usize) {
        match self.input() {
            _ if !self.takes_picks() => {}
            Input::Choose { choices } if index < choices.len() && !self.has_just_changed() => {
                self.picked = vec![index];
                self.answer();
            }
            Input::Arrange { tiles, .. }
                if index < tiles.len() && !self.picked.contains(&index) =>
            {
                self.take_tile(index)
            }
            _ => {}
        }
    }

    fn take_tile(&mut self, index: usize) {
        self.picked.push(index);
        let is_copying = self.way() == Way::Learn;
        // A copy cannot go wrong: the wrong tile just stays where it is.
        if is_copying && !letters(self.word()).starts_with(&letters(&self.answer_so_far())) {
            self.picked.pop();
            return audio::play("words.vanish");
        }
        audio::play_at("words.show", 1.0 + 0.03 * self.picked.len() as f32);
        if is_copying && self.has_answer() { self.answer() } else { self.show_changes() }
    }

    pub(super) fn unpick(&mut self) {
        if self.takes_picks() && self.picked.pop().is_some() {
            self.show_changes();
        }
    }

    /// A digit picks the choice or the word with that number, and a letter takes a tile that has it.
    pub(super) fn key(&mut self, key: &str) {
        let number = key.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
        let index = match (key, self.input()) {
            ("Enter", _) => return self.advance(),
            ("Backspace", _) => return self.unpick(),
            (_, Input::Arrange { tiles, outline: Some(_) }) => (0..tiles.len()).find(|index| {
                !self.picked.contains(index) && unaccented(&tiles[*index]) == unaccented(key)
            }),
            _ => number,
        };
        index.into_iter().for_each(|index| self.pick(index));
    }
}

fn unaccented(text: &str) -> String {
    letters(&decompose(text))
}

/// A [`Decompose`](shared::words::spelling::Decompose) by the browser's tables.
pub(super) fn decompose(text: &str) -> String {
    let marks = RegExp::new(r"\p{M}", "gu");
    JsString::from(text).normalize("NFKD").replace_by_pattern(&marks, "").into()
}
