//! Saying a word aloud: by its recording, or else in the browser's voice, or else word by word.

mod recordings;
mod voice;

use js_sys::{Array, Promise};
use platform::i18n::{T, fill};
use platform::settings;
use shared::api::Card;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlImageElement;
use yew::Html;

use crate::{Button, on};
use recordings::player;
pub use voice::{has_voice, watch_voices};

/// Something to say.
#[derive(Clone, Default)]
pub struct Speech {
    /// A question by ear does not tell a racing player its text.
    pub text: Option<String>,
    /// The URL of its recording, or one for each of its words.
    pub sounds: Vec<String>,
}

impl From<&Card> for Speech {
    fn from(card: &Card) -> Self {
        Self { text: Some(card.word.clone()), sounds: card.sounds().into() }
    }
}

impl Speech {
    pub fn can_be_said(&self) -> bool {
        !self.sounds.is_empty() || self.text_to_read().is_some()
    }

    fn text_to_read(&self) -> Option<&str> {
        self.text.as_deref().filter(|_| has_voice())
    }

    pub fn say(&self) {
        self.say_or(|| ());
    }

    /// Says it, unless the sound is off. `failed` is called if it turns out that nothing can say it.
    pub fn say_or(&self, failed: impl FnOnce() + 'static) {
        stop();
        let (speech, failed): (_, Box<dyn FnOnce()>) = (self.clone(), Box::new(failed));
        match self.text_to_read() {
            _ if !settings::SOUND.is_on() => {}
            Some(text) if self.sounds.len() != 1 => voice::say(text),
            _ => {
                player().wake();
                spawn_local(async move {
                    if speech.sounds.is_empty() || player().play(&speech.sounds).await.is_err() {
                        speech.text_to_read().map_or_else(failed, voice::say);
                    }
                });
            }
        }
    }

    /// A button that says it, if anything can. It turns the sound on, since that is what its user wants.
    pub fn button(self, button: Button) -> Html {
        let button = if settings::SOUND.is_on() {
            button
        } else {
            Button::new(button.class, "muted", T::Unmute)
        };
        let can_be_said = self.can_be_said();
        let say = on(move || {
            if !settings::SOUND.is_on() {
                settings::SOUND.set(true.into());
            }
            self.say();
        });
        if can_be_said { button.on(say) } else { Html::default() }
    }
}

/// The button that says a row's word.
pub fn row_button(card: &Card) -> Html {
    let label = fill(T::HearWord, &[&card.word]);
    Speech::from(card).button(Button {
        class: "round hear",
        icon: "sound",
        label,
        ..Button::default()
    })
}

/// Call it straight from a tap: a phone speaks later only if it has been asked to in answer to one.
pub fn wake() {
    if settings::SOUND.is_on() {
        player().wake();
        voice::say("");
    }
}

/// Cuts off whatever is being said.
pub fn stop() {
    player().stop();
    voice::stop();
}

/// Fetches recordings and pictures that will soon be needed. The promise is of the first recording.
pub fn fetch_ahead(urls: &[String]) -> Promise {
    let loads = Array::new();
    for url in urls {
        if url.ends_with(".svg") {
            let _ = HtmlImageElement::new().map(|image| image.set_src(api::media_url(url)));
        } else if settings::SOUND.is_on() {
            loads.push(&player().load(url));
        }
    }
    Promise::resolve(&loads.get(0))
}
