//! Frame rate, frame time and memory, for the overlay and `window.recess.stats()`.

use platform::json;

const WINDOW_MS: f64 = 500.0;

/// How the game is running. Rate and time are 0 while nothing is being played.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    /// Frames a second in which the game may draw.
    pub fps: f64,
    /// Script time for each of them.
    pub frame_ms: f64,
    /// All such frames since the game's page opened.
    pub frames: u32,
    pub wasm_bytes: f64,
    /// The JavaScript heap, or 0 in a browser that does not tell.
    pub heap_bytes: f64,
}

/// Averages over the last half second.
#[derive(Default)]
pub struct Meter {
    last: Stats,
    since: Option<f64>,
    frames: u32,
    busy_ms: f64,
}

impl Meter {
    /// Notes a frame that began at `now`, and whether it was one to draw in.
    pub fn record(&mut self, now: f64, busy_ms: f64, drawn: bool) {
        self.last.frames += u32::from(drawn);
        let Some(since) = self.since else { return self.since = Some(now) };
        self.frames += u32::from(drawn);
        self.busy_ms += busy_ms;
        if drawn && now - since >= WINDOW_MS {
            let frames = f64::from(self.frames);
            let (fps, frame_ms) = (frames * 1000.0 / (now - since), self.busy_ms / frames);
            *self = Self { last: Stats { fps, frame_ms, ..self.last }, ..Self::default() };
            self.since = Some(now);
        }
    }

    /// Notes that frames have stopped.
    pub fn rest(&mut self) {
        *self = Self {
            last: Stats { frames: self.last.frames, ..Stats::default() },
            ..Self::default()
        };
    }

    pub fn stats(&self) -> Stats {
        let at = |root, path: &[&str]| path.iter().fold(root, |value, key| json::get(&value, key));
        let wasm = at(wasm_bindgen::memory(), &["buffer", "byteLength"]);
        let heap = at(js_sys::global().into(), &["performance", "memory", "usedJSHeapSize"]);
        let [wasm_bytes, heap_bytes] = [wasm, heap].map(|bytes| bytes.as_f64().unwrap_or_default());
        Stats { wasm_bytes, heap_bytes, ..self.last }
    }
}
