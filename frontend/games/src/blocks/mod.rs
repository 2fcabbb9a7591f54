//! Blocks in the browser.

mod effects;
mod gestures;
mod info;
mod keys;
mod menu;
mod miniature;
mod options;
mod records;
mod scene;
mod screen;
mod sprite;
mod tiles;
mod view;
mod words;

use engine::driver::DriverHandle;
use engine::game_info::GameInfo;
use engine::game_module::GameModule;
use engine::widgets::stage::ScreenParts;
use wasm_bindgen::JsValue;
use yew::Html;

pub use info::INFO;
pub use scene::BlocksScene;

impl GameModule for BlocksScene {
    const INFO: &GameInfo = &INFO;
    const STRINGS: &[&str] = &["lang", "blocks/lang"];

    async fn load() -> Result<(), JsValue> {
        Ok(())
    }

    fn menu(driver: &'static DriverHandle, _: &'static ()) -> Html {
        menu::menu(driver)
    }

    fn screen(parts: &ScreenParts, _: &()) -> Html {
        screen::screen(parts)
    }
}
