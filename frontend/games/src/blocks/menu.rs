//! The start screen's modes and records.

use engine::driver::DriverHandle;
use engine::records::{Records, TICKS};
use engine::request::Request;
use engine::widgets::mode_card::ModeCard;
use platform::format;
use platform::i18n::{BlocksStrings, T, t};
use shared::games::blocks::{Config, Mode};
use yew::prelude::*;

use super::info::INFO;
use super::records::{self, HIGHEST_LEVEL, LINES};

pub fn menu(driver: &'static DriverHandle) -> Html {
    let records = Records::load(INFO.name);
    let modes = [
        (Mode::Marathon, T::Marathon, T::MarathonBlurb),
        (Mode::Sprint, T::Sprint, T::SprintBlurb),
        (Mode::Ultra, T::Ultra, T::UltraBlurb),
    ];
    let cards = modes.map(|(mode, label, blurb)| {
        let start = Request::start(mode.name(), &Config { mode });
        let (best, mode) = (records::shown(&records, mode), mode.name());
        let (label, blurb, is_main) = (t(label), t(blurb), mode == INFO.modes[0]);
        ModeCard { driver, mode, label, blurb, best, start, is_main }.html()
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
