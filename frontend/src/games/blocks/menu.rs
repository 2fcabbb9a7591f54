//! The start screen's modes and records.

use shared::blocks::{Config, Mode};
use yew::prelude::*;

use super::TITLE;
use super::records::{self, HIGHEST_LEVEL, LINES};
use super::scene::BlocksScene;
use crate::engine::driver;
use crate::engine::records::{Records, TICKS};
use crate::format;
use crate::i18n::{T, t};
use crate::ui::{self, mode_card::ModeCard};

pub fn menu() -> Html {
    let records = Records::load(TITLE.name);
    let modes = [
        (Mode::Marathon, T::Marathon, T::MarathonBlurb),
        (Mode::Sprint, T::Sprint, T::SprintBlurb),
        (Mode::Ultra, T::Ultra, T::UltraBlurb),
    ];
    let cards = modes.map(|(mode, label, blurb)| {
        let start = ui::on(move || driver::with(|it| it.start::<BlocksScene>(Config { mode })));
        let (best, mode) = (records::shown(&records, mode), mode.name());
        let (label, blurb, is_main) = (t(label), t(blurb), mode == TITLE.modes[0]);
        ModeCard { title: &TITLE, mode, label, blurb, best, start, is_main }.html()
    });
    let totals = [
        (T::HighestLevel, format::count(records.total(HIGHEST_LEVEL))),
        (T::LinesCleared, format::count(records.total(LINES))),
        (T::PlayTime, format::clock(records.total(TICKS))),
    ];
    html! {
        <>
            <div class="modes">{ for cards }</div>
            if records.total(TICKS) > 0 { { ui::facts(&totals) } }
        </>
    }
}
