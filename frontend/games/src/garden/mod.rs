//! Garden in the browser.

mod art;
mod camera;
mod cast;
mod effects;
mod fingers;
mod hud;
mod info;
mod lawn;
mod lesson;
mod menu;
mod miniature;
mod names;
mod records;
mod scene;
mod screen;
mod tool;
mod view;
mod walking;

use engine::driver::DriverHandle;
use engine::game_info::GameInfo;
use engine::game_module::GameModule;
use engine::widgets::stage::ScreenParts;
use wasm_bindgen::JsValue;
use yew::Html;

use art::Art;
pub use info::INFO;
pub use scene::GardenScene;

impl GameModule for GardenScene {
    const INFO: &GameInfo = &INFO;

    async fn load() -> Result<Art, JsValue> {
        Art::load().await
    }

    fn menu(driver: &'static DriverHandle, art: &'static Art) -> Html {
        menu::menu(driver, &art.puppets)
    }

    fn screen(parts: &ScreenParts, art: &Art) -> Html {
        screen::screen(parts, &art.puppets)
    }
}
