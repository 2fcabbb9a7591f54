//! Sends the scene to `static/assets/link/painter.js`, which paints the board away from the page's own thread.

use std::cell::RefCell;

use engine::canvas::Atlas;
use js_sys::Array;
use platform::{assets, json};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;

#[wasm_bindgen]
extern "C" {
    /// A worker, or the same script in the page.
    type Script;
    #[wasm_bindgen(method, js_name = postMessage)]
    fn post(this: &Script, message: &JsValue, transferred: &Array);

    type Canvas;
    #[wasm_bindgen(method, js_name = transferControlToOffscreen)]
    fn hand_over(this: &Canvas) -> JsValue;
}

pub struct Painter {
    script: Script,
    /// A canvas can be handed to a worker only once.
    canvas: RefCell<Option<HtmlElement>>,
    /// The parts of the scene that have changed since the last frame.
    changes: RefCell<Option<JsValue>>,
}

impl Painter {
    pub async fn load() -> Result<Self, JsValue> {
        let script = assets::worker("link/painter.js").await?.unchecked_into();
        Ok(Self { script, canvas: RefCell::default(), changes: RefCell::default() })
    }

    /// Wipes the last game's picture, and paints on this canvas from now on.
    pub fn begin(&self, canvas: HtmlElement) {
        for part in ["tiles", "link", "miss"] {
            self.set_object(part, &JsValue::NULL);
        }
        self.flush();
        if self.canvas.replace(Some(canvas.clone())).as_ref() == Some(&canvas) {
            return;
        }
        let is_in_page = self.script.is_instance_of::<HtmlElement>();
        let canvas =
            if is_in_page { canvas.into() } else { canvas.unchecked_ref::<Canvas>().hand_over() };
        self.script.post(&json::object(&[("canvas", canvas.clone())]), &Array::of1(&canvas));
    }

    /// The painter stretches the sprites that it has until these arrive.
    pub fn use_atlas(&'static self, atlas: Atlas) {
        let width = atlas.side();
        spawn_local(async move {
            let image = atlas.into_bitmap().await.expect("the sprites can be copied");
            let atlas = json::object(&[("image", image.clone()), ("width", width.into())]);
            self.script.post(&json::object(&[("atlas", atlas)]), &Array::of1(&image));
        });
    }

    /// Changes a part of the scene, from the next [`Self::flush`].
    pub fn set(&self, part: &str, value: &impl Serialize) {
        self.set_object(part, &json::from_rust(value));
    }

    pub fn set_object(&self, part: &str, value: &JsValue) {
        json::set(self.changes.borrow_mut().get_or_insert_with(|| json::object(&[])), part, value);
    }

    pub fn flush(&self) {
        self.changes.take().inspect(|changes| self.script.post(changes, &Array::new()));
    }
}
