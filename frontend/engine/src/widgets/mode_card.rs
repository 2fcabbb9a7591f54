//! One way to play a game, on its start screen.

use platform::format;
use platform::i18n::{T, fill, t};
use platform::storage::Found;
use ui::{Button, group, icon, text};
use yew::prelude::*;

use crate::driver::DriverHandle;
use crate::request::Request;
use crate::saves;

/// A mode with its best, a way to start it, and a way to continue it if it has a save.
pub struct ModeCard {
    pub driver: &'static DriverHandle,
    /// One of the game's `modes`, and the name of its icon.
    pub mode: &'static str,
    pub label: AttrValue,
    pub blurb: AttrValue,
    pub best: Option<String>,
    pub start: Request,
    /// Whether its button is the one that the screen offers first.
    pub is_main: bool,
}

impl ModeCard {
    pub fn html(self) -> Html {
        let Self { driver, mode, label, blurb, best, start, is_main } = self;
        let (info, start) = (driver.info, driver.on_click(start));
        let is_default = mode == info.modes[0];
        let test_id = |action: &'static str| {
            Some(if is_default { action.into() } else { format!("{action}-{mode}").into() })
        };
        let (class, is_first) = (if is_main { "primary" } else { "" }, is_main);
        let main = Button { class, is_first, icon: "play", ..Button::default() };
        let saved_ticks = saves::saved_ticks(info, mode);
        let buttons = match saved_ticks {
            None => vec![Button { label: t(T::Play), test_id: test_id("start"), ..main }.on(start)],
            Some(_) => vec![
                Button { label: t(T::Continue), test_id: test_id("continue"), ..main }
                    .on(driver.on_click(Request::Continue(mode))),
                Button { test_id: test_id("start"), ..Button::new("", "", T::NewGame) }.on(start),
            ],
        };
        let saved = saved_ticks.map(|ticks| fill(T::SavedAfter, &[&format::clock(ticks)]));
        let notice = match saves::slot(info, mode).find() {
            Found::Unknown => text("notice", t(T::SaveFromNewerRelease)),
            Found::Nothing => Html::default(),
            Found::Data(_) if saved_ticks.is_some() => Html::default(),
            Found::Data(_) | Found::Damaged => text("notice", t(T::SaveDamaged)),
        };
        html! {
            <section class={format!("card mode {mode}")}>
                { group("badge", [icon(mode)]) }
                <h2>{ label }</h2>
                { best.map(|best| text("best", fill(T::BestIs, &[&best]))) }
                { text("blurb", saved.unwrap_or(blurb)) }
                { notice }
                { group("actions", buttons) }
            </section>
        }
    }
}
