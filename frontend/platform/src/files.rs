//! Files that a player chooses, or is given.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileReader, Url};

use crate::dom;

/// Reads a file in the encoding of its byte order mark, or else as UTF-8. `File::text` would always
/// use UTF-8.
pub async fn text(file: &File) -> Option<String> {
    let reader = FileReader::new().ok()?;
    let ended = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(file).ok()?;
    JsFuture::from(ended).await.ok()?;
    reader.result().ok()?.as_string()
}

/// Has the browser download these bytes as a file. `kind` is its media type.
pub fn save(name: &str, kind: &str, content: &[u8]) -> Option<()> {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    let blob = Blob::new_with_u8_array_sequence_and_options(
        &Array::of1(&Uint8Array::from(content)),
        &options,
    )
    .ok()?;
    let link = dom::create("a");
    dom::set_attribute(&link, "href", &Url::create_object_url_with_blob(&blob).ok()?);
    dom::set_attribute(&link, "download", name);
    link.click();
    Some(())
}
