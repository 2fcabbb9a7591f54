//! The link that carries some words to the static site.

use api::{ApiResult, use_api};
use shared::api::{Card, ListLink, NewListLink, NewWord};
use ui::qr::Qr;
use yew::prelude::*;

use crate::words::Words;

/// `None` until there is an answer, and for the words of an open test.
#[hook]
pub fn use_home_link(words: Option<&Words>) -> Option<ApiResult<ListLink>> {
    let (api, answer) = (use_api(), use_state(|| None));
    let (wanted, setter) = (words.filter(|it| !it.are_secret).map(request), answer.setter());
    use_effect_with((wanted.clone(), api.reloads()), move |(wanted, _)| {
        let Some(new) = wanted.clone() else { return };
        wasm_bindgen_futures::spawn_local(async move {
            let link = api.send("POST", "links", api::body(&new)).await;
            setter.set(Some((new, link.and_then(api::decode))));
        });
    });
    (*answer).clone().filter(|it| Some(&it.0) == wanted.as_ref()).map(|it| it.1)
}

pub fn code(link: &ListLink) -> Option<Qr> {
    Qr::of(link.for_qr.as_ref()?)
}

fn request(words: &Words) -> NewListLink {
    let word = |Card { word, phonetic, meaning_zh, meaning_en, example, example_zh, .. }| NewWord {
        word,
        phonetic,
        meaning_zh,
        meaning_en,
        example,
        example_zh,
    };
    NewListLink {
        name: words.title.clone(),
        words: words.cards.iter().cloned().map(word).collect(),
    }
}
