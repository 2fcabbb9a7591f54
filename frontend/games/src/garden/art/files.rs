//! The files that describe the puppets. A ground's parts are fetched when a game first needs them.

use std::cell::OnceCell;

use platform::{assets, json};
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::HtmlImageElement;

use super::rig::Rig;

/// Each has a sheet of parts and a bank of sounds. The first is for every game, and each of the
/// others has what is first met on one ground.
pub const FOLDERS: [&str; 5] =
    ["garden", "garden/lawn", "garden/pond", "garden/orchard", "garden/crags"];

pub struct Puppets {
    images: [OnceCell<HtmlImageElement>; FOLDERS.len()],
    pub(super) urls: [String; FOLDERS.len()],
    pub(super) rig: Rig,
}

impl Puppets {
    pub async fn load() -> Result<Self, JsValue> {
        let images: [OnceCell<_>; _] = Default::default();
        _ = images[0].set(assets::image("garden/parts.svg").await?);
        let rig = json::to_rust(assets::json("garden/puppets.json").await?);
        let urls = FOLDERS.map(|folder| assets::url(&format!("{folder}/parts.svg")));
        Ok(Self { images, urls, rig: rig.ok_or("the puppets are damaged")? })
    }

    /// A sheet, if it has arrived. Asking for it starts fetching it.
    pub(super) fn image(&self, sheet: usize) -> Option<&HtmlImageElement> {
        let image = self.images[sheet].get_or_init(|| {
            let image = HtmlImageElement::new().unwrap_throw();
            image.set_src(&self.urls[sheet]);
            image
        });
        (image.complete() && image.natural_width() > 0).then_some(image)
    }

    /// Whether the first `count` sheets have arrived. All of them are asked for.
    pub fn has_sheets(&self, count: usize) -> bool {
        (0..count).filter_map(|sheet| self.image(sheet)).count() == count
    }

    /// Asks again for each sheet that could not be fetched.
    pub fn retry(&self) {
        for (image, url) in self.images.iter().zip(&self.urls) {
            image
                .get()
                .filter(|it| it.complete() && it.natural_width() == 0)
                .inspect(|it| it.set_src(url));
        }
    }

    /// The address of one drawing in the first sheet.
    pub fn address(&self, part: &str) -> String {
        format!("{}#{part}", self.urls[0])
    }
}
