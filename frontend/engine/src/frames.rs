//! The browser's two prompts to draw: a new frame, and a new size or pixel ratio.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use platform::dom;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver, Window};

use crate::canvas;

/// The call that is awaited, with the browser's number for it.
enum Pending {
    Frame(i32),
    Nap(i32),
}

/// Requests animation frames one at a time, reusing one closure.
pub struct Frames {
    window: Window,
    callback: Closure<dyn Fn(Option<f64>)>,
    pending: Option<Pending>,
}

impl Frames {
    /// `on_frame` must call [`Self::arrived`].
    pub fn new(on_frame: impl Fn(f64) + 'static) -> Self {
        let callback = Closure::new(move |now: Option<f64>| on_frame(now.unwrap_or_else(dom::now)));
        Self { window: window(), callback, pending: None }
    }

    /// Cuts any nap short.
    pub fn request(&mut self) {
        if !matches!(self.pending, Some(Pending::Frame(_))) {
            self.cancel();
            let callback = self.callback.as_ref().unchecked_ref();
            self.pending = self.window.request_animation_frame(callback).ok().map(Pending::Frame);
        }
    }

    /// Has the next call come from a timer, so that the browser can rest until then.
    pub fn nap(&mut self, ms: f64) {
        self.cancel();
        let callback = self.callback.as_ref().unchecked_ref();
        let timer =
            self.window.set_timeout_with_callback_and_timeout_and_arguments_0(callback, ms as i32);
        self.pending = timer.ok().map(Pending::Nap);
    }

    pub fn is_napping(&self) -> bool {
        matches!(self.pending, Some(Pending::Nap(_)))
    }

    pub fn arrived(&mut self) {
        self.pending = None;
    }

    pub fn cancel(&mut self) {
        match self.pending.take() {
            Some(Pending::Frame(id)) => self.window.cancel_animation_frame(id).unwrap_throw(),
            Some(Pending::Nap(id)) => self.window.clear_timeout_with_handle(id),
            None => {}
        }
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Watches an element's size and the screen's pixel ratio.
pub struct Resizes {
    observer: ResizeObserver,
    on_resize: Rc<dyn Fn()>,
    _callback: Closure<dyn Fn()>,
    ratio: Option<EventListener>,
}

impl Resizes {
    /// `on_resize` runs once at the start too, and must call [`Self::arrived`].
    pub fn new(element: &Element, on_resize: impl Fn() + Clone + 'static) -> Self {
        let callback = Closure::<dyn Fn()>::new(on_resize.clone());
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(element);
        Self { observer, on_resize: Rc::new(on_resize), _callback: callback, ratio: None }
    }

    /// A media query can only watch for leaving one ratio, so each change needs a new one.
    pub fn arrived(&mut self) {
        // Every browser knows this name, while Safari 15 lacks the standard `resolution`.
        let ratio = canvas::decimal(window().device_pixel_ratio());
        let query = format!("(-webkit-device-pixel-ratio: {ratio})");
        let on_resize = self.on_resize.clone();
        self.ratio = dom::watch_media(&query, move || on_resize());
    }
}

impl Drop for Resizes {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
