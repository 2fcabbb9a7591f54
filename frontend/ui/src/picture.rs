//! A picture to send in a chat: a title over rows, figures and a QR code. `assets/shell/picture.css` styles it.

use platform::dom;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};
use yew::prelude::*;

use crate::qr::Qr;

const WIDTH: f64 = 900.0;
const MARGIN: f64 = 44.0;
const TITLE_HEIGHT: f64 = 130.0;
/// Where a row's word and its meaning start.
const WORD_LEFT: f64 = 110.0;
const MEANING_LEFT: f64 = 470.0;
const LINE: f64 = 42.0;
const PADDING: f64 = 14.0;
/// A longer meaning is cut short, which keeps a hundred words inside a phone's largest canvas.
const MOST_LINES: usize = 3;
/// A code is about this wide, unless its modules would then be too small to outlast a chat app's compression.
const QR_WIDTH: usize = 400;
const SMALLEST_MODULE: usize = 6;

const TITLE_FONT: &str = "800 50px system-ui, sans-serif";
const FIGURE_FONT: &str = "800 110px system-ui, sans-serif";
const WORD_FONT: &str = "700 36px system-ui, sans-serif";
const SMALL_FONT: &str = "30px system-ui, sans-serif";
const INK: &str = "#35244b";
const SOFT: &str = "#69577b";
const WHITE: &str = "#fff";
const CREAM: &str = "#fff3df";
const YELLOW: &str = "#ffbe2e";

/// A word in a list.
pub struct Row {
    /// Its number, or a tick.
    pub sign: String,
    pub sign_colour: Option<&'static str>,
    pub word: String,
    pub below: Option<String>,
    pub meaning: String,
}

type Stroke = Box<dyn Fn(&CanvasRenderingContext2d)>;

/// Each part goes under the one before. Nothing is drawn until the height is known.
pub struct Picture {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    strokes: Vec<Stroke>,
    bottom: f64,
}

impl Picture {
    pub fn titled(title: &str) -> Option<Self> {
        let canvas: HtmlCanvasElement = dom::create("canvas").unchecked_into();
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        let mut picture = Self { canvas, context, strokes: Vec::new(), bottom: 0.0 };
        picture.centred(YELLOW, TITLE_HEIGHT, TITLE_FONT, title);
        Some(picture)
    }

    /// A large number.
    pub fn figure(&mut self, figure: &str) {
        self.centred(WHITE, 170.0, FIGURE_FONT, figure);
    }

    pub fn caption(&mut self, text: &str) {
        self.centred(WHITE, 64.0, WORD_FONT, text);
    }

    pub fn art(&mut self, image: HtmlImageElement) {
        const HEIGHT: f64 = WIDTH * 300.0 / 480.0;
        let top = self.band(WHITE, HEIGHT);
        self.strokes.push(Box::new(move |it| {
            _ = it.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, top, WIDTH, HEIGHT)
        }));
    }

    pub fn rows(&mut self, rows: impl Iterator<Item = Row>) {
        let widths = [MEANING_LEFT - WORD_LEFT - PADDING, WIDTH - MEANING_LEFT - MARGIN];
        for (row, colour) in rows.zip([CREAM, WHITE].into_iter().cycle()) {
            let word = self
                .wrap(WORD_FONT, &row.word, widths[0])
                .into_iter()
                .map(|it| (INK, WORD_FONT, it));
            let left = Vec::from_iter(word.chain(row.below.map(|it| (SOFT, SMALL_FONT, it))));
            let mut meaning = self.wrap(SMALL_FONT, &row.meaning, widths[1]);
            if meaning.len() > MOST_LINES {
                meaning.truncate(MOST_LINES);
                meaning[MOST_LINES - 1].push('…');
            }
            let top =
                self.band(colour, left.len().max(meaning.len()) as f64 * LINE + 2.0 * PADDING);
            let middle = |line: usize| top + PADDING + (line as f64 + 0.5) * LINE;
            let (sign_colour, sign_font) =
                row.sign_colour.map_or((SOFT, SMALL_FONT), |it| (it, WORD_FONT));
            self.write(
                sign_colour,
                sign_font,
                "left",
                row.sign,
                [MARGIN, middle(0), WORD_LEFT - MARGIN],
            );
            for (line, (colour, font, text)) in left.into_iter().enumerate() {
                self.write(colour, font, "left", text, [WORD_LEFT, middle(line), widths[0]]);
            }
            for (line, text) in meaning.into_iter().enumerate() {
                self.write(INK, SMALL_FONT, "left", text, [MEANING_LEFT, middle(line), widths[1]]);
            }
        }
    }

    pub fn qr(&mut self, code: Qr, caption: &str) {
        let module = (QR_WIDTH / code.side()).max(SMALLEST_MODULE) as f64;
        let side = module * code.side() as f64;
        let (left, top) = (((WIDTH - side) / 2.0).floor(), self.band(WHITE, side));
        self.strokes.push(Box::new(move |context| {
            context.set_fill_style_str("#000");
            code.dark_modules().for_each(|[x, y]| {
                context.fill_rect(left + x as f64 * module, top + y as f64 * module, module, module)
            });
        }));
        self.centred(CREAM, 84.0, WORD_FONT, caption);
    }

    /// The picture, as a `data:` address.
    pub fn finish(self) -> Option<AttrValue> {
        self.canvas.set_width(WIDTH as u32);
        self.canvas.set_height(self.bottom as u32);
        self.context.set_text_baseline("middle");
        self.strokes.iter().for_each(|stroke| stroke(&self.context));
        self.canvas.to_data_url().ok().map(Into::into)
    }

    /// Adds a strip at the bottom, and returns its top.
    fn band(&mut self, colour: &'static str, height: f64) -> f64 {
        let top = self.bottom;
        self.bottom += height.ceil();
        self.strokes.push(Box::new(move |context| {
            context.set_fill_style_str(colour);
            context.fill_rect(0.0, top, WIDTH, height.ceil());
        }));
        top
    }

    fn centred(&mut self, colour: &'static str, height: f64, font: &'static str, text: &str) {
        let middle = self.band(colour, height) + height / 2.0;
        self.write(INK, font, "center", text.into(), [WIDTH / 2.0, middle, WIDTH - 2.0 * MARGIN]);
    }

    fn write(
        &mut self,
        colour: &'static str,
        font: &'static str,
        align: &'static str,
        text: String,
        [x, middle, width]: [f64; 3],
    ) {
        self.strokes.push(Box::new(move |context| {
            context.set_fill_style_str(colour);
            context.set_font(font);
            context.set_text_align(align);
            let _ = context.fill_text_with_max_width(&text, x, middle, width);
        }));
    }

    /// Breaks a text into lines of a width: after a space, or after any character that is not Latin.
    fn wrap(&self, font: &str, text: &str, width: f64) -> Vec<String> {
        self.context.set_font(font);
        let mut lines: Vec<String> = Vec::new();
        for piece in text.split_inclusive(|it: char| it == ' ' || !it.is_ascii()) {
            let fits = |line: &&mut String| {
                self.context
                    .measure_text(format!("{line}{piece}").trim_end())
                    .is_ok_and(|it| it.width() <= width)
            };
            match lines.last_mut().filter(fits) {
                Some(line) => line.push_str(piece),
                None => lines.push(piece.into()),
            }
        }
        lines
    }
}

/// The button that saves a picture, and the picture itself, since a chat app's browser saves only by a long press.
pub fn show(address: &Option<AttrValue>, name: &str, label: AttrValue) -> Html {
    html! {
        if let Some(address) = address {
            <a class="button primary" href={address} download={format!("{name}.png")}>{ crate::icon("picture") }<span>{ label }</span></a>
            <img class="chat-picture" src={address} alt={name.to_owned()} />
        }
    }
}
