//! The moments for which a game is held still: after a pause, and until its art has arrived.

use engine::audio;
use platform::dom;
use platform::format::count;
use platform::i18n::{GardenStrings, T, t};
use web_sys::HtmlElement;

use super::art::Puppets;

const BEAT_MS: f64 = 700.0;
const BEATS: u32 = 3;
const RETRY_MS: f64 = 3000.0;

/// Why the game is held.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    Art,
    /// With the number on show.
    Count(u32),
}

pub struct Countdown {
    sign: HtmlElement,
    puppets: &'static Puppets,
    /// How many sheets the game needs, until they have all arrived.
    missing: Option<usize>,
    asked_at: f64,
    began_at: Option<f64>,
    shown: Option<Wait>,
}

impl Countdown {
    pub fn new(stage: &HtmlElement, puppets: &'static Puppets, sheets: usize) -> Self {
        let sign = dom::find(stage, ".waiting-sign");
        sign.set_text_content(None);
        let missing = (!puppets.has_sheets(sheets)).then_some(sheets);
        Self { sign, puppets, missing, asked_at: dom::now(), began_at: None, shown: None }
    }

    pub fn begin(&mut self, now: f64) {
        self.began_at = Some(now);
    }

    /// The phase that `state()` reports while the game is held.
    pub fn phase(&self) -> Option<&'static str> {
        self.missing.map(|_| "loading").or(self.began_at.map(|_| "countdown"))
    }

    pub fn has_art(&self) -> bool {
        self.missing.is_none()
    }

    /// To be called in each frame.
    pub fn update(&mut self, now: f64) {
        self.missing.take_if(|sheets| self.puppets.has_sheets(*sheets));
        if self.missing.is_some() {
            self.began_at = self.began_at.map(|_| now);
            if now - self.asked_at >= RETRY_MS {
                self.asked_at = now;
                self.puppets.retry();
            }
        }
        let left =
            self.began_at.map_or(0, |it| BEATS.saturating_sub(((now - it) / BEAT_MS) as u32));
        self.began_at.take_if(|_| left == 0);
        let wait = self.missing.map(|_| Wait::Art).or((left > 0).then_some(Wait::Count(left)));
        if std::mem::replace(&mut self.shown, wait) != wait {
            let text = wait.map(|it| match it {
                Wait::Art => t(T::LoadingArt),
                Wait::Count(number) => {
                    audio::play("garden.count");
                    count(number).into()
                }
            });
            self.sign.set_text_content(text.as_deref());
        }
    }
}
