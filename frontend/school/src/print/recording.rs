//! A list's dictation as one MP3, made of the built-in recordings.

use api::Failure;
use platform::i18n::{SchoolStrings, T, fill};
use platform::{assets, files};
use shared::api::Card;
use shared::words::dictation;
use shared::words::media::is_own_recording;
use ui::form::Form;
use ui::{Button, group, text};
use yew::prelude::*;

use crate::words::Words;

/// A teacher's own recording has another format, and so cannot be joined to the rest.
fn is_built_in(card: &Card) -> bool {
    !card.sounds().is_empty() && !card.sounds().iter().any(|it| is_own_recording(it))
}

pub fn download(words: &Words) -> Html {
    let (said, left_out): (Vec<_>, Vec<_>) = words.cards.iter().cloned().partition(is_built_in);
    let left_out = Vec::from_iter(left_out.into_iter().map(|it| it.word)).join(", ");
    let left_out =
        (!left_out.is_empty()).then(|| text("notice", fill(T::NotInRecording, &[&left_out])));
    let (name, has_any) = (format!("{}.mp3", words.title), !said.is_empty());
    let save = async move |_, _| {
        let mut entries = Vec::new();
        for card in &said {
            let mut parts = Vec::new();
            for url in card.sounds() {
                parts.extend(
                    assets::bytes(api::media_url(url))
                        .await
                        .map_err(|_| Failure::Local(T::Unreachable))?,
                );
            }
            entries.push(parts);
        }
        files::save(&name, "audio/mpeg", &dictation::mp3(&entries));
        Ok(())
    };
    let button = has_any
        .then(|| Form::new(Button::new("", "download", T::SaveRecording), Vec::new(), save).html());
    group("stacked", button.into_iter().chain(left_out))
}
