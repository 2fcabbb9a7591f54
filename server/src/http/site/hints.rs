//! Names a page's wasm in a header, so that it is on its way before the page has been read.

use std::collections::HashMap;

use axum::http::HeaderValue;

/// The entry point of any page that is in no other's section, as in `static/boot.js`.
const OTHERWISE: &str = "arcade";

/// The `Link` header of each entry point.
pub struct Hints(HashMap<String, HeaderValue>);

impl Hints {
    /// From the page's table of hashed names. `base` is the path that the site is served under.
    pub fn for_page(html: &str, base: &str) -> Self {
        let hint = |file: &str| {
            let (entry, _) = file.strip_suffix(".wasm")?.split_once("_bg-")?;
            let link = format!("<{base}{file}>; rel=preload; as=fetch; crossorigin");
            Some((entry.to_owned(), link.try_into().ok()?))
        };
        Self(html.split('"').filter_map(hint).collect())
    }

    pub fn header(&self, path: &str) -> Option<HeaderValue> {
        self.0.get(path.split('/').nth(1)?).or(self.0.get(OTHERWISE)).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_told_of_its_own_entry_point() {
        let table = r#"{"arcade_bg.wasm":"arcade_bg-01.wasm","words_bg.wasm":"words_bg-02.wasm"}"#;
        let hints = Hints::for_page(table, "/play/");
        for (path, file) in [
            ("/", "arcade_bg-01"),
            ("/wordsmith", "arcade_bg-01"),
            ("/words/room/1", "words_bg-02"),
        ] {
            assert!(
                hints
                    .header(path)
                    .unwrap()
                    .to_str()
                    .unwrap()
                    .starts_with(&format!("</play/{file}.wasm>"))
            );
        }
    }
}
