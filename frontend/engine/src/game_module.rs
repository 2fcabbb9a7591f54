//! All that a game supplies to its own page.

use wasm_bindgen::JsValue;
use yew::Html;

use crate::driver::DriverHandle;
use crate::game_info::GameInfo;
use crate::scene::Scene;
use crate::widgets::stage::ScreenParts;

/// Implemented by a game's scene. Only the game's own entry point and that of rooms use it, so no other wasm file holds it.
pub trait GameModule: Scene {
    const INFO: &'static GameInfo;
    /// The folders of the language files that the game's own page loads.
    const STRINGS: &'static [&'static str] = &["lang"];

    /// Fetches what the game cannot start without.
    fn load() -> impl Future<Output = Result<Self::Assets, JsValue>>;
    /// The part of the start screen that offers modes and shows records.
    fn menu(driver: &'static DriverHandle, assets: &'static Self::Assets) -> Html;
    /// Adds to `state()` what the start screen offers.
    fn describe_menu(_state: &JsValue, _assets: &Self::Assets) {}
    /// The markup that the scene draws into.
    fn screen(parts: &ScreenParts, assets: &'static Self::Assets) -> Html;
}
