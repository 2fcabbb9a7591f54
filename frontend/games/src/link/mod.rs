//! Link in the browser.

mod assets;
mod camera;
mod cursor;
mod effects;
mod file;
mod hud;
mod info;
mod items;
mod levels;
mod menu;
mod miniature;
mod options;
mod painter;
mod records;
mod scene;
mod screen;
mod sprite;
mod tiles;
mod touch;
mod trail;
mod view;
mod words;

use engine::driver::DriverHandle;
use engine::game_info::GameInfo;
use engine::game_module::GameModule;
use engine::widgets::stage::ScreenParts;
use wasm_bindgen::JsValue;
use yew::Html;

use assets::Assets;
pub use info::INFO;
pub use scene::LinkScene;
pub use words::WordLinkScene;

impl GameModule for LinkScene {
    const INFO: &GameInfo = &INFO;
    const STRINGS: &[&str] = &["lang", "link/lang"];

    async fn load() -> Result<Assets, JsValue> {
        Assets::load().await
    }

    fn menu(driver: &'static DriverHandle, assets: &'static Assets) -> Html {
        menu::menu(driver, assets)
    }

    fn screen(parts: &ScreenParts, _: &Assets) -> Html {
        screen::screen(parts)
    }
}
