//! The controls of a replay, whether of one run or of a match.

use platform::format::clock;
use platform::i18n::{T, t};
use shared::run::TICKS_PER_SECOND;
use ui::search::on_value;
use ui::{Button, Click};
use yew::prelude::*;

pub struct Transport {
    pub is_playing: bool,
    /// Where it is, and its length.
    pub seconds: [u32; 2],
    pub speed_in_halves: u32,
    pub toggle: Click,
    /// It is given a second.
    pub seek: Callback<u32>,
    pub change_speed: Click,
}

impl Transport {
    /// `before` is the way back, and what is being watched.
    pub fn html(self, before: Vec<Html>) -> Html {
        let Self {
            is_playing,
            seconds: [second, last],
            speed_in_halves,
            toggle,
            seek,
            change_speed,
        } = self;
        let (icon, label) = if is_playing { ("pause", T::Pause) } else { ("play", T::Resume) };
        let oninput = on_value(move |value: String| seek.emit(value.parse().unwrap_or_default()));
        let speed = match speed_in_halves {
            1 => "½×".into(),
            halves => format!("{}×", halves / 2),
        };
        let [now, length] = [second, last].map(|it| clock(it * TICKS_PER_SECOND));
        html! {
            <div class="player" role="group" aria-label={t(T::Replay)}>
                { before }
                { Button::new("round toggle", icon, label).first().on(toggle) }
                <input type="range" max={last.to_string()} step="1" value={second.to_string()} style={format!("--filled:{}%", second * 100 / last.max(1))} aria-label={t(T::Position)} aria-valuetext={now.clone()} {oninput} />
                <p class="time">{ format!("{now} / {length}") }</p>
                <button class="button speed" title={t(T::Speed)} onclick={change_speed}>{ speed }</button>
            </div>
        }
    }
}
