//! The browser's own English voice, where it has one.

use gloo::events::EventListener;
use gloo::utils::window;
use platform::json;
use platform::refresh::refresh;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{EventTarget, SpeechSynthesis, SpeechSynthesisUtterance};

/// A little slower than talk, as a teacher dictates.
const RATE: f32 = 0.85;

fn synthesis() -> Option<SpeechSynthesis> {
    Some(json::get(&window(), "speechSynthesis"))
        .filter(JsValue::is_object)
        .map(JsCast::unchecked_into)
}

/// The best English voice. One on the device comes first, since the others need the internet.
/// Macs list joke voices too, so their two usual ones are preferred.
fn voice() -> Option<JsValue> {
    let is_english = |voice: &JsValue| {
        json::get(voice, "lang").as_string().is_some_and(|it| it.starts_with("en"))
    };
    let merit = |voice: &JsValue| {
        let is_usual = ["Samantha", "Daniel"].iter().any(|&name| json::get(voice, "name") == name);
        [
            json::get(voice, "localService").is_truthy(),
            is_usual,
            json::get(voice, "default").is_truthy(),
        ]
    };
    synthesis()?.get_voices().iter().rev().filter(is_english).max_by_key(merit)
}

pub fn has_voice() -> bool {
    voice().is_some()
}

/// Voices arrive some time after the page. Returns what stops the watching.
pub fn watch_voices() -> impl FnOnce() {
    // In Safari 15 it is no event target, and has its voices from the start.
    let target = synthesis().filter(|it| it.is_instance_of::<EventTarget>());
    let listener = target.map(|it| EventListener::new(&it, "voiceschanged", |_| refresh()));
    || drop(listener)
}

/// Cuts off whatever is being said.
pub fn stop() {
    synthesis().inspect(|it| it.cancel());
}

pub fn say(text: &str) {
    let (Some(synthesis), Some(voice)) = (synthesis(), voice()) else { return };
    let Ok(utterance) = SpeechSynthesisUtterance::new_with_text(text) else { return };
    json::set(&utterance, "lang", &json::get(&voice, "lang"));
    json::set(&utterance, "voice", &voice);
    utterance.set_rate(RATE);
    // An utterance that failed or was cut off can hold up the queue for good.
    synthesis.cancel();
    synthesis.resume();
    synthesis.speak(&utterance);
}
