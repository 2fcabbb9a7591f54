//! What the start screen and the pause screen both show.

use engine::driver::DriverHandle;
use engine::request::{Request, Sheet};
use platform::i18n::{T, t};
use platform::storage;
use ui::Button;
use yew::prelude::*;

pub fn unsaved_notice() -> Option<AttrValue> {
    storage::has_unsaved().then(|| t(T::CannotSave))
}

pub fn tools(driver: &'static DriverHandle) -> Html {
    let open = |sheet| driver.on_click(Request::Show(Some(sheet)));
    ui::group(
        "tools",
        [
            ui::mute_button(),
            Button::new("round", "help", T::Help).on(open(Sheet::Help)),
            Button::new("round", "settings", T::Settings).on(open(Sheet::Settings)),
        ],
    )
}
