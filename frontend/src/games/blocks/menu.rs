//! The start screen's modes and records.

use shared::blocks::{Config, Mode};
use yew::prelude::*;

use super::TITLE;
use super::records::Records;
use super::scene::BlocksScene;
use crate::engine::driver;
use crate::i18n::{T, t};
use crate::ui::{self, format, mode_card::ModeCard};

pub fn menu() -> Html {
    let mut records = Records::load();
    let modes = [
        (Mode::Marathon, T::Marathon, T::MarathonBlurb),
        (Mode::Sprint, T::Sprint, T::SprintBlurb),
        (Mode::Ultra, T::Ultra, T::UltraBlurb),
    ];
    let cards = modes.map(|(mode, label, blurb)| {
        let start = ui::on(move || driver::with(|it| it.start::<BlocksScene>(Config { mode })));
        let (best, mode) = (records.best(mode), TITLE.modes[mode as usize]);
        let (label, blurb, is_main) = (t(label), t(blurb), mode == TITLE.modes[0]);
        ModeCard { title: &TITLE, mode, label, blurb, best, start, is_main }.html()
    });
    let totals = [
        (T::HighestLevel, format::count(records.highest_level)),
        (T::LinesCleared, format::count(records.lines)),
        (T::PlayTime, format::clock(records.ticks)),
    ];
    html! {
        <>
            <div class="modes">{ for cards }</div>
            if records.ticks > 0 { { ui::facts(&totals) } }
        </>
    }
}
