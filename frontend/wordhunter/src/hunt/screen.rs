//! A hunt on screen: the board, with its bar above and the answer box below.

use platform::i18n::{T, WordStrings, t};
use shared::words::spelling::MAX_ANSWER_CHARS;
use ui::{Button, group, on};
use yew::prelude::*;

use super::event::{EventSink, HuntEvent};
use super::handle::HuntHandle;
use super::parts::Parts;
use super::state::Hunt;

/// It is hidden while no hunt is open.
pub fn screen(handle: &'static HuntHandle) -> Html {
    let parts = handle.read(|hunt| match &hunt.race {
        Some(race) => hunt.race_parts(race.kind),
        None => hunt.solo_parts(),
    });
    let (sends_itself, input) = handle.read(Hunt::input_style).unwrap_or_default();
    let is_off = parts.is_none();
    let Parts {
        step,
        title,
        pips,
        standing,
        caption,
        centre,
        notes,
        answers,
        aside,
        action,
        announcement,
    } = parts.unwrap_or_default();
    let tap = on(|| handle.send(HuntEvent::BoardTapped));
    html! {
        <main class="hunt" hidden={is_off} data-step={step} data-sends-itself={sends_itself.then_some("")} data-input={input}>
            <header>
                { Button::new("round", "close", T::Stop).on(on(|| handle.send(HuntEvent::Stop))) }
                <div class="whereabouts"><h1>{ title }</h1>{ group("pips", pips) }</div>
                { standing }
            </header>
            <div class="board">
                { group("caption", caption) }
                <div class="slate" onclick={tap}>
                    <canvas class="chalk" role="img" aria-label={t(T::Board)} />
                    <canvas class="dust" aria-hidden="true" />
                    { centre }
                </div>
                { group("notes", notes) }
            </div>
            { group("answers", answers) }
            <form novalidate=true>
                { aside }
                <input type="text" lang="en" aria-label={t(T::YourAnswer)} maxlength={MAX_ANSWER_CHARS.to_string()} enterkeyhint="go"
                    autocomplete="off" autocorrect="off" autocapitalize="none" spellcheck="false" writingsuggestions="false" />
                <button type="submit" class="button primary">{ action }</button>
            </form>
            <p class="unseen" role="status">{ announcement }</p>
        </main>
    }
}
