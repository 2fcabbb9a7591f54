//! Short forms of DOM calls that can fail only through a bug in this program.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event, EventTarget, HtmlElement};

use crate::json;

pub const DARK_SYSTEM: &str = "(prefers-color-scheme: dark)";
pub const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the page opened.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

/// The first match within `parent`, if there is one.
pub fn try_find(parent: &Element, selector: &str) -> Option<HtmlElement> {
    parent.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

/// An element that the markup is known to have.
pub fn find(parent: &Element, selector: &str) -> HtmlElement {
    try_find(parent, selector).expect(selector)
}

/// The nearest match at or above an event's target.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// Waits until the page has nothing else to do, or for `most_ms`. Safari cannot tell, and does not wait.
pub async fn idle(most_ms: u32) {
    let Ok(request) = json::get(&window(), "requestIdleCallback").dyn_into::<Function>() else {
        return;
    };
    let options = json::object(&[("timeout", most_ms.into())]);
    let idle = Promise::new(&mut |resolve, _| _ = request.call2(&window(), &resolve, &options));
    let _ = JsFuture::from(idle).await;
}

/// A new element, not yet in the page.
pub fn create(tag: &str) -> HtmlElement {
    gloo::utils::document().create_element(tag).unwrap_throw().unchecked_into()
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    element.set_attribute(name, value).unwrap_throw();
}

pub fn set_class(element: &Element, class: &str, on: bool) {
    element.class_list().toggle_with_force(class, on).unwrap_throw();
}

pub fn set_style(element: &HtmlElement, property: &str, value: &str) {
    element.style().set_property(property, value).unwrap_throw();
}

/// Whether a media query holds.
pub fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// Calls `changed` whenever a media query starts or stops holding.
pub fn watch_media(query: &str, changed: impl Fn() + 'static) -> Option<EventListener> {
    let list = window().match_media(query).ok()??;
    Some(on(&list, "change", move |_| changed()))
}

/// Listens with a handler that may prevent the browser's default action.
pub fn on(
    target: &EventTarget,
    name: &'static str,
    handler: impl Fn(&Event) + 'static,
) -> EventListener {
    // Boxed, so that gloo's listener is compiled once and not for every closure.
    let handler: Box<dyn Fn(&Event)> = Box::new(handler);
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, handler)
}

/// Scrolls an element to the middle of the screen, clear of any keyboard or bar.
pub fn bring_into_view(element: &Element) {
    let options = json::object(&[("block", "center".into())]);
    element.scroll_into_view_with_scroll_into_view_options(options.unchecked_ref());
}

/// Calls `restored` when Back brings this page out of the browser's cache, exactly as it was left.
pub fn on_page_restored(restored: impl Fn() + 'static) {
    let shown = move |event: &Event| _ = json::get(event, "persisted").is_truthy().then(&restored);
    on(&window(), "pageshow", shown).forget();
}
