//! Files that a player chooses.

use js_sys::Promise;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileReader};

/// Reads a file in the encoding of its byte order mark, or else as UTF-8. `File::text` would always
/// use UTF-8.
pub async fn text(file: &File) -> Option<String> {
    let reader = FileReader::new().ok()?;
    let ended = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(file).ok()?;
    JsFuture::from(ended).await.ok()?;
    reader.result().ok()?.as_string()
}
