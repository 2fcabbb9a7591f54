//! The chalkboard.

use engine::canvas::{Layer, pixel_ratio};
use engine::particles::Particles;
use platform::settings;
use shared::words::spelling::in_place;
use web_sys::HtmlElement;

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

/// From one line to the next, in sizes of the text.
const LEADING: f64 = 1.2;
/// Enough for the longest sentence to be read on the narrowest phone.
const MOST_LINES: usize = 8;
/// Text longer than this may fill more of the board's height.
const PHRASE_BYTES: usize = 40;

/// Text that has been fitted to the board.
struct Block<'a> {
    lines: Vec<&'a str>,
    size: f64,
}

/// Up to `count` lines of about one length, each with the space that ends it.
fn wrap(text: &str, count: usize) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    for left in (2..=count).rev() {
        let breaks = rest.match_indices(' ').map(|(at, _)| at + 1);
        if let Some(at) = breaks.min_by_key(|at| at.abs_diff(rest.len() / left)) {
            lines.push(&rest[..at]);
            rest = &rest[at..];
        }
    }
    lines.push(rest);
    lines
}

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
        self.stroke(start, length, y, thickness, "#ffffff26");
        self.stroke(start, length * left, y, thickness, if left < HURRY { PINK } else { YELLOW });
    }

    /// The word that a question is about, with its first `copied` letters marked off.
    pub fn show_copied(&self, word: &str, copied: usize) {
        self.wipe();
        let mut letters = 0;
        let is_to_do = word.chars().map(|it| {
            letters += usize::from(it.is_alphabetic());
            letters > copied || !it.is_alphabetic()
        });
        let block = self.arrange(word, 0.62, LARGEST_TEXT * pixel_ratio());
        self.write(&block, self.height * 0.46, &Vec::from_iter(is_to_do), [CHALK, GREEN], 0.55);
    }

    /// The answer so far. Before there is any, an `outline` shows how long it is.
    pub fn show_typed(&self, typed: &str, outline: Option<&str>) {
        let spaced =
            |outline: &str| outline.chars().flat_map(|it| [it, '\u{2009}']).collect::<String>();
        match (typed, outline) {
            ("", None) => self.headline("?", FAINT),
            ("", Some(outline)) => self.headline(&spaced(outline), FAINT),
            (typed, _) if typed.contains('_') => self.headline(&spaced(typed), CHALK),
            (typed, _) => self.headline(typed, CHALK),
        };
    }

    /// A word that was spelled right, or the countdown to a race.
    pub fn show_in_green(&self, word: &str) {
        self.headline(word, GREEN);
    }

    /// The word with what was left out underlined, over the answer with what was wrong struck out.
    pub fn show_correction(&self, word: &str, typed: &str) {
        if typed.is_empty() {
            self.headline(word, YELLOW);
            return;
        }
        self.wipe();
        let right = self.arrange(word, 0.46, LARGEST_TEXT * pixel_ratio());
        self.write(&right, self.height * 0.28, &in_place(word, typed), [CHALK, YELLOW], 0.5);
        let wrong = self.arrange(typed, 0.36, right.size * 0.75);
        self.write(&wrong, self.height * 0.79, &in_place(typed, word), [FAINT, PINK], 0.04);
    }

    pub fn raise_dust(&mut self) {
        const PUFFS: u32 = 12;
        for puff in 0..PUFFS {
            let along = (f64::from(puff) + 0.5) / f64::from(PUFFS) - 0.5;
            self.burst(0.5 + along * self.word_width / self.width, "#fffbeeb0", 3, 7.0);
        }
    }

    /// A greater `strength` throws more of it, and faster.
    pub fn throw_confetti(&mut self, strength: u32) {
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
        if settings::effects() {
            let place = (across * self.width / self.cell(), 0.5 * self.height / self.cell());
            self.particles.burst(place, color, count, speed);
        }
    }

    /// Wipes the board and writes across its middle. Returns the text's width.
    fn headline(&self, text: &str, color: &str) -> f64 {
        self.wipe();
        let share = if text.len() > PHRASE_BYTES { 0.8 } else { 0.62 };
        let block = self.arrange(text, share, LARGEST_TEXT * pixel_ratio());
        self.write(&block, (self.height - BAR * pixel_ratio()) / 2.0, &[], [color; 2], 0.0)
    }

    /// Breaks `text` into however many lines let it be largest, within a share of the height.
    fn arrange<'a>(&self, text: &'a str, share: f64, largest: f64) -> Block<'a> {
        self.set_size(100.0);
        let in_lines = |count: usize| {
            let lines = wrap(text, count);
            let widest = lines.iter().map(|line| self.measure(line.trim_end())).fold(1.0, f64::max);
            let tallest = share * self.height / (1.0 + LEADING * (lines.len() - 1) as f64);
            Block { size: (92.0 * self.width / widest).min(tallest).min(largest), lines }
        };
        (2..=MOST_LINES.min(text.split(' ').count()))
            .map(in_lines)
            .fold(in_lines(1), |best, it| if it.size > best.size * 1.15 { it } else { best })
    }

    /// Writes a block around `y`. A letter that is `false` in `matching` gets the `odd` colour, and
    /// a line `rule` times its size below its middle. Returns the block's width.
    fn write(
        &self,
        Block { lines, size }: &Block,
        y: f64,
        matching: &[bool],
        [usual, odd]: [&str; 2],
        rule: f64,
    ) -> f64 {
        self.set_size(*size);
        let (mut y, mut matching) =
            (y - LEADING * size * (lines.len() - 1) as f64 / 2.0, matching.iter());
        let mut widest = 0.0;
        for line in lines {
            let line_width = self.measure(line.trim_end());
            for (start, letter) in line.char_indices() {
                let (end, is_odd) = (start + letter.len_utf8(), matching.next() == Some(&false));
                let width = self.measure(&line[start..end]);
                let x = (self.width - line_width) / 2.0 + self.measure(&line[..end]) - width;
                self.slate.context.set_fill_style_str(if is_odd { odd } else { usual });
                let _ = self.slate.context.fill_text(&line[start..end], x, y);
                if is_odd {
                    self.stroke(x, width, y + rule * size, size / 14.0, odd);
                }
            }
            (y, widest) = (y + LEADING * size, line_width.max(widest));
        }
        widest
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

    fn stroke(&self, x: f64, length: f64, y: f64, thickness: f64, color: &str) {
        self.slate.context.set_line_cap("round");
        self.slate.stroke_path(
            &format!("M{} {}h{}", x as i32, y as i32, length as i32),
            color,
            thickness,
        );
    }
}
