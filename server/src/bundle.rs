//! The browser app, as the build script packed it into this program. A debug build has none.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};

pub static FILES: Dir<'_> = include_dir!("$OUT_DIR/site");

/// The tag of the page that says where the site lives.
pub const BASE_TAG: &str = r#"<base href="/">"#;

/// A Content-Security-Policy but for scripts and sockets. Yew sets `style` attributes, and the icons are `data:`
/// images in the style sheet.
pub const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
    base-uri 'self'; form-action 'self'; object-src 'none'";

/// A file's content, if it is there and is text.
pub fn text(path: &str) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

/// The sources that allow exactly the inline scripts of a page, each after a space.
pub fn script_hashes(html: &str) -> String {
    html.split("<script")
        .skip(1)
        .filter_map(|rest| rest.split_once('>')?.1.split_once("</script>"))
        .map(|(script, _)| format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(script))))
        .collect()
}
