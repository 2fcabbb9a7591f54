//! Garden in the browser.

mod almanac;
mod art;
mod assets;
mod briefing;
mod camera;
mod cards;
mod cast;
mod character;
mod controls;
mod countdown;
mod effects;
mod fingers;
mod hud;
mod info;
mod lawn;
mod lesson;
mod map;
mod marks;
mod menu;
mod miniature;
mod names;
mod progress;
mod records;
mod rehearsal;
mod scene;
mod screen;
mod sounds;
mod tool;
mod upgrades;
mod view;
mod walking;
mod words;

use engine::driver::DriverHandle;
use engine::game_info::GameInfo;
use engine::game_module::GameModule;
use engine::widgets::stage::ScreenParts;
use platform::json;
use wasm_bindgen::JsValue;
use yew::Html;

use assets::Assets;
pub use info::INFO;
pub use scene::GardenScene;

impl GameModule for GardenScene {
    const INFO: &GameInfo = &INFO;
    const STRINGS: &[&str] = &["lang", "garden/lang"];

    async fn load() -> Result<Assets, JsValue> {
        Assets::load().await
    }

    fn menu(driver: &'static DriverHandle, assets: &'static Assets) -> Html {
        menu::menu(driver, assets)
    }

    fn describe_menu(state: &JsValue, assets: &Assets) {
        json::set(state, "level", &menu::offered_level(assets).number.into());
        json::set(state, "levels", &progress::LEVEL_COUNT.into());
    }

    fn screen(parts: &ScreenParts, assets: &'static Assets) -> Html {
        screen::screen(parts, assets)
    }
}
