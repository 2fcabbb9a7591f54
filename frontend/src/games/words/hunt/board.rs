//! The chalkboard.

use shared::words::spelling::in_common;
use web_sys::HtmlElement;

use crate::engine::canvas::{Layer, pixel_ratio};
use crate::engine::options;
use crate::engine::particles::Particles;

const CHALK: &str = "#fffbee";
const FAINT: &str = "#8fb8ab";
const YELLOW: &str = "#ffd84d";
const GREEN: &str = "#9cf5b0";
const PINK: &str = "#ffa3a0";
const CONFETTI: [&str; 4] = [YELLOW, GREEN, PINK, "#8fd8ff"];
/// In CSS pixels.
const LARGEST_TEXT: f64 = 104.0;
const BAR: f64 = 10.0;
const PARTICLE_CELL: f64 = 22.0;
/// The time bar changes colour with this much left.
const HURRY: f64 = 0.3;

pub struct Board {
    slate: Layer,
    particles: Particles,
    width: f64,
    height: f64,
    /// How wide the last word was, which is where its dust comes from.
    word_width: f64,
}

impl Board {
    pub fn new(root: &HtmlElement) -> Self {
        let particles = Particles::new(Layer::find(root, ".dust"));
        Self {
            slate: Layer::find(root, ".chalk"),
            particles,
            width: 1.0,
            height: 1.0,
            word_width: 0.0,
        }
    }

    pub fn resize(&mut self) {
        let (width, height) = self.slate.resize_to_box();
        (self.width, self.height) = (width.into(), height.into());
        let cell = self.cell() as u32;
        self.particles.resize(width.div_ceil(cell), height.div_ceil(cell), cell);
    }

    pub fn wipe(&self) {
        self.slate.clear();
    }

    /// The word to remember.
    pub fn show(&mut self, word: &str, time_left: f64) {
        self.word_width = self.headline(word, CHALK);
        self.time_bar(time_left);
    }

    pub fn time_bar(&self, left: f64) {
        let (thickness, context) = (BAR * pixel_ratio(), &self.slate.context);
        let (y, length) = (self.height - thickness, (self.width * 0.7).min(self.height * 3.0));
        let start = (self.width - length) / 2.0;
        context.clear_rect(0.0, y - thickness, self.width, 2.0 * thickness);
        self.line(start, length, y, thickness, "#ffffff26");
        self.line(start, length * left, y, thickness, if left < HURRY { PINK } else { YELLOW });
    }

    /// What has been typed so far. Before that, a `hint` shows its first letter and its length.
    pub fn echo(&self, typed: &str, hint: Option<&String>) {
        let blank = |(place, it): (usize, char)| {
            [if place == 0 || "-' .".contains(it) { it } else { '_' }, '\u{2009}']
        };
        let blanks = hint.map(|word| word.chars().enumerate().flat_map(blank).collect::<String>());
        match typed {
            "" => self.headline(blanks.as_deref().unwrap_or("?"), FAINT),
            typed => self.headline(typed, CHALK),
        };
    }

    pub fn praise(&self, word: &str) {
        self.headline(word, GREEN);
    }

    /// The word with what was left out underlined, over the answer with what was wrong struck out.
    pub fn correct(&self, word: &str, typed: &str) {
        if typed.is_empty() {
            self.headline(word, YELLOW);
            return;
        }
        self.wipe();
        let size = self.fit(word, 0.44);
        self.marked(word, typed, self.height * 0.28, size, [CHALK, YELLOW], 0.5);
        let size = self.fit(typed, 0.33).min(size * 0.75);
        self.marked(typed, word, self.height * 0.8, size, [FAINT, PINK], 0.04);
    }

    pub fn raise_dust(&mut self) {
        const PUFFS: u32 = 12;
        for puff in 0..PUFFS {
            let along = (f64::from(puff) + 0.5) / f64::from(PUFFS) - 0.5;
            self.burst(0.5 + along * self.word_width / self.width, "#fffbeeb0", 3, 7.0);
        }
    }

    /// Throws confetti, more for more good news.
    pub fn cheer(&mut self, strength: u32) {
        for (place, color) in [0.3, 0.43, 0.57, 0.7].into_iter().zip(CONFETTI) {
            self.burst(place, color, 3 * strength * strength, 12.0 + 4.0 * f64::from(strength));
        }
    }

    /// Moves the dust and the confetti on. Returns whether there is still any.
    pub fn animate(&mut self, now: f64) -> bool {
        self.particles.draw(now);
        self.particles.are_flying()
    }

    fn cell(&self) -> f64 {
        (PARTICLE_CELL * pixel_ratio()).round()
    }

    fn burst(&mut self, across: f64, color: &'static str, count: u32, speed: f64) {
        if options::effects() {
            let place = (across * self.width / self.cell(), 0.5 * self.height / self.cell());
            self.particles.burst(place, color, count, speed);
        }
    }

    /// Wipes the board and writes across its middle. Returns the text's width.
    fn headline(&self, text: &str, color: &str) -> f64 {
        self.wipe();
        self.set_size(self.fit(text, 0.55));
        let width = self.measure(text);
        self.write(
            text,
            (self.width - width) / 2.0,
            (self.height - BAR * pixel_ratio()) / 2.0,
            color,
        );
        width
    }

    /// Writes `text`, ruling a line at `rule` of its size below the middle of each letter that
    /// `other` lacks.
    fn marked(
        &self,
        text: &str,
        other: &str,
        y: f64,
        size: f64,
        [usual, odd]: [&str; 2],
        rule: f64,
    ) {
        self.set_size(size);
        let left = (self.width - self.measure(text)) / 2.0;
        for ((start, letter), is_shared) in text.char_indices().zip(in_common(text, other)) {
            let end = start + letter.len_utf8();
            let width = self.measure(&text[start..end]);
            let x = left + self.measure(&text[..end]) - width;
            self.write(&text[start..end], x, y, if is_shared { usual } else { odd });
            if !is_shared {
                self.line(x, width, y + rule * size, size / 14.0, odd);
            }
        }
    }

    /// The largest size at which `text` fits across, and is within a share of the height.
    fn fit(&self, text: &str, share: f64) -> f64 {
        self.set_size(100.0);
        let across = 100.0 * 0.92 * self.width / self.measure(text).max(1.0);
        across.min(share * self.height).min(LARGEST_TEXT * pixel_ratio())
    }

    fn set_size(&self, size: f64) {
        self.slate
            .context
            .set_font(&format!("700 {}px ui-rounded, system-ui, sans-serif", size as u32));
        self.slate.context.set_text_baseline("middle");
    }

    fn measure(&self, text: &str) -> f64 {
        self.slate.context.measure_text(text).map_or(0.0, |it| it.width())
    }

    fn write(&self, text: &str, x: f64, y: f64, color: &str) {
        self.slate.context.set_fill_style_str(color);
        let _ = self.slate.context.fill_text(text, x, y);
    }

    fn line(&self, x: f64, length: f64, y: f64, thickness: f64, color: &str) {
        self.slate.context.set_line_cap("round");
        self.slate.stroke_path(
            &format!("M{} {}h{}", x as i32, y as i32, length as i32),
            color,
            thickness,
        );
    }
}
