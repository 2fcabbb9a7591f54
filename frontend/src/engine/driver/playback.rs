//! Watching a replay: playing, pausing, seeking and speed.

use shared::run::TICKS_PER_SECOND;
use wasm_bindgen::JsValue;

use super::{Driver, Phase};
use crate::engine::refresh::refresh;
use crate::engine::{audio, dom};

/// In halves.
const SPEEDS: [u32; 5] = [2, 4, 8, 16, 1];
/// Frames go on for this long after a pause, so that whatever is moving can settle.
const SETTLING_MS: f64 = 1200.0;

/// The state of a replay's controls.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Playback {
    pub is_playing: bool,
    /// Where it is, and its length. Yew hears of each second, and never of a tick.
    pub seconds: [u32; 2],
    speed: usize,
    /// Half ticks that are left over from the last frame.
    owed: u32,
    target: Option<u32>,
}

impl Playback {
    pub fn speed_in_halves(&self) -> u32 {
        SPEEDS[self.speed]
    }
}

impl Driver {
    /// Returns whether this release can play the run.
    pub fn watch(&mut self, run: JsValue) -> bool {
        self.watching = (self.program.watch)(&self.stage, run);
        if self.watching.is_some() {
            self.enter(Phase::Replay);
            self.configure();
            self.set_playing(true);
        }
        self.watching.is_some()
    }

    /// From the end, playing starts again.
    pub fn set_playing(&mut self, is_playing: bool) {
        let Some((tick, length)) = self.watching.as_ref().map(|it| it.position()) else { return };
        if is_playing && tick == length {
            self.seek(0);
        }
        self.view.playback.is_playing = is_playing;
        audio::set_music(is_playing.then_some(self.title.name));
        self.wake();
    }

    pub fn seek(&mut self, second: u32) {
        (self.view.playback.target, self.view.playback.seconds[0]) =
            (Some(second * TICKS_PER_SECOND), second);
        self.wake();
    }

    pub fn change_speed(&mut self) {
        self.view.playback.speed = (self.view.playback.speed + 1) % SPEEDS.len();
        refresh();
    }

    fn wake(&mut self) {
        self.entered_at = dom::now();
        self.clock.start(self.entered_at);
        self.frames.request();
        refresh();
    }

    pub(super) fn play_back(&mut self, now: f64) {
        let (Some(watching), playback) = (&mut self.watching, &mut self.view.playback) else {
            return;
        };
        let due = self.clock.ticks_due(now);
        if let Some(tick) = playback.target {
            playback.target.take_if(|_| watching.seek(&self.stage, tick));
            self.entered_at = dom::now();
        } else if playback.is_playing {
            let halves = playback.owed + due * playback.speed_in_halves();
            playback.owed = halves % 2;
            watching.play_to(watching.position().0 + halves / 2, now);
        }
        if playback.is_playing || dom::now() - self.entered_at < SETTLING_MS {
            self.frames.request();
        }
        if playback.target.is_some() {
            return;
        }
        watching.draw(now);
        let (tick, length) = watching.position();
        let last = length.div_ceil(TICKS_PER_SECOND);
        let seconds = [if tick == length { last } else { tick / TICKS_PER_SECOND }, last];
        if std::mem::replace(&mut playback.seconds, seconds) != seconds {
            refresh();
        }
        if playback.is_playing && tick == length {
            self.set_playing(false);
        }
    }
}
