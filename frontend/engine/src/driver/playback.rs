//! Watching a replay: playing, pausing, seeking and speed.

use platform::dom;
use platform::refresh::refresh;
use shared::run::TICKS_PER_SECOND;

use super::ReplayView;
use crate::audio;
use crate::replay_player::ReplayPlayer;

/// In halves of the normal speed, in the order in which the button offers them.
const SPEEDS: [u32; 5] = [2, 4, 8, 16, 1];
/// Frames go on for this long after a pause, so that whatever is moving can settle.
const SETTLING_MS: f64 = 1200.0;

pub struct Playback {
    pub player: Box<dyn ReplayPlayer>,
    is_playing: bool,
    /// Where it is, and its length. Yew hears of each second, and never of a tick.
    seconds: [u32; 2],
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Half ticks that are left over from the last frame.
    spare_halves: u32,
    /// The tick that a seek is on its way to.
    seeking: Option<u32>,
    /// When it was last paused, or finished a seek.
    stopped_at: f64,
}

impl Playback {
    pub fn new(player: Box<dyn ReplayPlayer>) -> Self {
        Self {
            player,
            is_playing: false,
            seconds: [0; 2],
            speed: 0,
            spare_halves: 0,
            seeking: None,
            stopped_at: 0.0,
        }
    }

    pub fn view(&self) -> ReplayView {
        let Self { is_playing, seconds, speed, .. } = *self;
        ReplayView { is_playing, seconds, speed_in_halves: SPEEDS[speed] }
    }

    /// From the end, playing starts again.
    pub fn set_playing(&mut self, is_playing: bool) {
        let (tick, length) = self.player.position();
        if is_playing && tick == length {
            self.seek(0);
        }
        (self.is_playing, self.stopped_at) = (is_playing, dom::now());
        audio::set_music(is_playing.then(|| self.player.music()));
    }

    pub fn seek(&mut self, second: u32) {
        (self.seeking, self.seconds[0]) = (Some(second * TICKS_PER_SECOND), second);
    }

    pub fn change_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }

    /// Plays and draws one frame. Returns whether another is needed.
    pub fn frame(&mut self, ticks_due: u32, now: f64) -> bool {
        if let Some(tick) = self.seeking {
            self.stopped_at = dom::now();
            if !self.player.seek(tick) {
                return true;
            }
            self.seeking = None;
        } else if self.is_playing {
            let halves = self.spare_halves + ticks_due * SPEEDS[self.speed];
            self.spare_halves = halves % 2;
            self.player.play_to(self.player.position().0 + halves / 2, now);
        }
        self.player.draw(now);
        let (tick, length) = self.player.position();
        let last = length.div_ceil(TICKS_PER_SECOND);
        let seconds = [if tick == length { last } else { tick / TICKS_PER_SECOND }, last];
        let has_ended = self.is_playing && tick == length;
        if has_ended {
            self.set_playing(false);
        }
        if std::mem::replace(&mut self.seconds, seconds) != seconds || has_ended {
            refresh();
        }
        self.is_playing || dom::now() - self.stopped_at < SETTLING_MS
    }
}
