//! Names a page's wasm in a `Link` header, so that the browser fetches it before parsing the page.

use std::collections::HashMap;

use axum::http::{HeaderValue, Uri};

/// The entry point of every page that has none of its own, as in `static/boot.js`.
const DEFAULT_ENTRY: &str = "arcade";

/// The `Link` header of each entry point.
pub struct PreloadHints(HashMap<String, HeaderValue>);

impl PreloadHints {
    /// From the page's table of hashed names. `base` is the path that the site is served under.
    pub fn for_page(html: &str, base: &str) -> Self {
        let hint = |file: &str| {
            let (entry, _) = file.strip_suffix(".wasm")?.split_once("_bg-")?;
            let link = format!("<{base}{file}>; rel=preload; as=fetch; crossorigin");
            Some((entry.to_owned(), link.try_into().ok()?))
        };
        Self(html.split('"').filter_map(hint).collect())
    }

    pub fn header(&self, address: &Uri) -> Option<HeaderValue> {
        let (path, query) = (address.path(), address.query().unwrap_or_default());
        let is_room = ["/words/room", "/words/host"].iter().any(|it| path.starts_with(it));
        let section = match path.split('/').nth(1)? {
            _ if is_room => "room",
            "teach" | "class" | "card" | "present" | "print" | "send" => "school",
            "challenge" => "share",
            "list" => "words",
            section => section,
        };
        let has_words = query
            .split('&')
            .any(|it| matches!(it.split('=').next(), Some("list" | "words" | "homework")));
        let with_words = self.0.get(&format!("{section}-words")).filter(|_| has_words);
        with_words.or(self.0.get(section)).or(self.0.get(DEFAULT_ENTRY)).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_told_of_its_own_entry_point() {
        let table = r#"{"arcade_bg.wasm":"arcade_bg-01.wasm","words_bg.wasm":"words_bg-02.wasm","room_bg.wasm":"room_bg-03.wasm",
            "school_bg.wasm":"school_bg-06.wasm","link_bg.wasm":"link_bg-04.wasm","link-words_bg.wasm":"link-words_bg-05.wasm"}"#;
        let hints = PreloadHints::for_page(table, "/play/");
        for (path, file) in [
            ("/", "arcade_bg-01"),
            ("/wordsmith", "arcade_bg-01"),
            ("/words/battle", "words_bg-02"),
            ("/words/room/1", "room_bg-03"),
            ("/words/practice?list=Pets", "words_bg-02"),
            ("/link?seed=3&playlist=1", "link_bg-04"),
            ("/link?seed=3&list=Pets", "link-words_bg-05"),
            ("/class/work?id=1", "school_bg-06"),
            ("/link?words", "link-words_bg-05"),
        ] {
            assert!(
                hints
                    .header(&Uri::from_static(path))
                    .unwrap()
                    .to_str()
                    .unwrap()
                    .starts_with(&format!("</play/{file}.wasm>"))
            );
        }
    }
}
