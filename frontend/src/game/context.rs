//! The context of a game's page.

use engine::driver::DriverHandle;
use web_sys::HtmlElement;
use yew::Html;

use super::ways::OtherWays;
use crate::context::Context;

/// The game's own types are hidden behind closures, so that the page is compiled once.
pub struct GameContext {
    pub app: &'static Context,
    pub driver: &'static DriverHandle,
    pub menu: Box<dyn Fn() -> Html>,
    pub screen: Box<dyn Fn() -> Html>,
    /// `None` for a game with words, whose wasm then holds none of that code.
    pub other_ways: Option<fn(&'static DriverHandle, bool) -> OtherWays>,
    /// Opens the game on its stage.
    pub open: Box<dyn Fn(HtmlElement)>,
}

platform::equal_only_to_itself!(GameContext);
