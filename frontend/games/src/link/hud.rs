//! The figures, the time bar, and what is left on each button.

use engine::hud::{Gauge, Readout};
use platform::dom;
use platform::format::{clock, count};
use platform::i18n::{LinkStrings, T, t};
use shared::games::link::{Gravity, Item, Link};
use shared::run::{Game, TICKS_PER_SECOND};
use web_sys::HtmlElement;

use super::{items, levels};

pub struct Hud {
    root: HtmlElement,
    readouts: [Readout; 4],
    fuse: Gauge,
    /// What the buttons and the warnings last showed.
    shown: Option<([u32; 4], [bool; 3], Option<Item>)>,
}

/// How a level's tiles fall, if they do.
pub fn gravity_note(gravity: Gravity) -> Option<T> {
    [None, Some(T::FallsDown), Some(T::FallsAndCloses), Some(T::FallsLeft), Some(T::FallsInwards)]
        [gravity as usize]
}

/// How many ticks will pass before the clock shows another second.
pub fn still_for(game: &Link) -> u32 {
    let counting_up = TICKS_PER_SECOND - game.elapsed() % TICKS_PER_SECOND;
    game.ticks_left().map_or(counting_up, |left| left.saturating_sub(1) % TICKS_PER_SECOND + 1)
}

impl Hud {
    pub fn new(stage: &HtmlElement) -> Self {
        let readouts = [
            Readout::find(stage, ".time dd", |seconds| clock(seconds * TICKS_PER_SECOND)),
            Readout::find(stage, ".moves dd", count),
            Readout::find(stage, ".pairs dd", count),
            Readout::find(stage, ".score dd", count),
        ];
        Self {
            root: dom::find(stage, ".link-game"),
            readouts,
            fuse: Gauge::find(stage, ".fuse"),
            shown: None,
        }
    }

    /// Has the words written again, in case the language has changed.
    pub fn configure(&mut self) {
        self.shown = None;
    }

    /// With no limit, time and moves count up.
    pub fn draw(&mut self, game: &Link) {
        let left = game.ticks_left().map(|ticks| ticks.div_ceil(TICKS_PER_SECOND));
        let seconds = left.unwrap_or(game.elapsed() / TICKS_PER_SECOND);
        let figures =
            [seconds, game.moves_left().unwrap_or(game.moves()), game.pairs_left(), game.score()];
        self.readouts.iter_mut().zip(figures).for_each(|(readout, figure)| readout.show(figure));
        self.fuse.show(left.map_or(0, |left| (left * 100 / game.level().time_limit).min(100)));

        let helps = [
            game.hints_left(),
            game.shuffles_left(),
            game.can_undo().into(),
            game.items().len() as u32,
        ];
        let item = game.items().first().copied();
        let is_tight = game.moves_left().is_some_and(|moves| moves <= game.pairs_left() + 2);
        let warnings =
            [left.is_some_and(|it| it <= game.rules().hurry_seconds), is_tight, game.is_frozen()]
                .map(|it| it && game.pairs_left() > 0);
        match self.shown.replace((helps, warnings, item)) {
            Some(shown) if shown == (helps, warnings, item) => return,
            Some(_) => {}
            None => self.introduce(game),
        }
        for (action, left) in ["hint", "shuffle", "undo", "item"].into_iter().zip(helps) {
            dom::set_attribute(
                &dom::find(&self.root, &format!("[data-action={action}]")),
                "data-left",
                &count(left),
            );
        }
        for (class, is_on) in ["hurry", "tight", "frozen"].into_iter().zip(warnings) {
            dom::set_class(&self.root, class, is_on);
        }
        let (icon, name, _) = item.map_or(("item", T::NoItem, T::NoItem), items::look);
        dom::set_attribute(
            &dom::find(&self.root, "[data-action=item] use"),
            "href",
            &format!("#i-{icon}"),
        );
        dom::find(&self.root, "[data-action=item] span").set_text_content(Some(&t(name)));
    }

    fn introduce(&self, game: &Link) {
        let note = gravity_note(game.level().gravity)
            .map(|it| format!("\u{2002}\n{}", t(it)))
            .unwrap_or_default();
        let about = format!("{}{note}", levels::name(game.mode(), game.level()));
        dom::find(&self.root, ".about").set_text_content(Some(&about));
        let moves = t(if game.moves_left().is_some() { T::MovesLeft } else { T::Moves });
        dom::find(&self.root, ".moves dt").set_text_content(Some(&moves));
        dom::set_class(&self.root, "unhurried", game.ticks_left().is_none());
    }
}
