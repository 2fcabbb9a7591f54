//! A list as one picture. It shows as an image, since a chat app's browser saves by a long press and takes no download.

use platform::dom;
use platform::i18n::{SchoolStrings, T, t};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};
use yew::prelude::*;

use crate::widgets::meaning;
use crate::words::Words;

const WIDTH: f64 = 900.0;
const MARGIN: f64 = 44.0;
const TITLE_HEIGHT: f64 = 130.0;
/// Where the words and the meanings start.
const WORD_LEFT: f64 = 110.0;
const MEANING_LEFT: f64 = 470.0;
const LINE: f64 = 42.0;
const PADDING: f64 = 14.0;
/// A longer meaning is cut short, which keeps a hundred words inside a phone's largest canvas.
const MOST_LINES: usize = 3;
const WORD_FONT: &str = "700 36px system-ui, sans-serif";
const SMALL_FONT: &str = "30px system-ui, sans-serif";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Words,
}

#[component]
pub fn Picture(Props { words }: &Props) -> Html {
    let Some(address) = (*use_memo(words.clone(), draw)).clone() else { return Html::default() };
    html! {
        <>
            <a class="button primary" href={address.clone()} download={format!("{}.png", words.title)}>
                { ui::icon("picture") }<span>{ t(T::SavePicture) }</span>
            </a>
            <img class="list-picture" src={address} alt={words.title.clone()} />
        </>
    }
}

/// Breaks a text into lines of a width: after a space, or after any character that is not Latin.
fn wrap(context: &CanvasRenderingContext2d, font: &str, text: &str, width: f64) -> Vec<String> {
    context.set_font(font);
    let mut lines: Vec<String> = Vec::new();
    for piece in text.split_inclusive(|it: char| it == ' ' || !it.is_ascii()) {
        let fits = |line: &&mut String| {
            context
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

/// The picture, as a `data:` address.
fn draw(words: &Words) -> Option<String> {
    let canvas: HtmlCanvasElement = dom::create("canvas").unchecked_into();
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let widths = [MEANING_LEFT - WORD_LEFT - PADDING, WIDTH - MEANING_LEFT - MARGIN];
    let row = |card: &shared::api::Card| {
        let mut gloss = wrap(&context, SMALL_FONT, &meaning(card), widths[1]);
        if gloss.len() > MOST_LINES {
            gloss.truncate(MOST_LINES);
            gloss[MOST_LINES - 1].push('…');
        }
        (
            wrap(&context, WORD_FONT, &card.word, widths[0]),
            card.phonetic.as_ref().map(|it| format!("/{it}/")),
            gloss,
        )
    };
    let rows = Vec::from_iter(words.cards.iter().map(row));
    let heights = Vec::from_iter(rows.iter().map(|(word, phonetic, gloss)| {
        (word.len() + phonetic.iter().len()).max(gloss.len()) as f64 * LINE + 2.0 * PADDING
    }));
    canvas.set_width(WIDTH as u32);
    canvas.set_height((TITLE_HEIGHT + heights.iter().sum::<f64>()) as u32);

    let band = |colour, top, height| {
        context.set_fill_style_str(colour);
        context.fill_rect(0.0, top, WIDTH, height);
    };
    let write = |colour, font, text: &str, [left, middle, width]: [f64; 3]| {
        context.set_fill_style_str(colour);
        context.set_font(font);
        let _ = context.fill_text_with_max_width(text, left, middle, width);
    };
    context.set_text_baseline("middle");
    band("#ffbe2e", 0.0, TITLE_HEIGHT);
    write(
        "#35244b",
        "800 50px system-ui, sans-serif",
        &words.title,
        [MARGIN, TITLE_HEIGHT / 2.0, WIDTH - 2.0 * MARGIN],
    );
    let mut top = TITLE_HEIGHT;
    for (place, ((word, phonetic, gloss), height)) in rows.iter().zip(heights).enumerate() {
        let middle = |line: usize| top + PADDING + (line as f64 + 0.5) * LINE;
        band(if place % 2 == 0 { "#fff" } else { "#fff3df" }, top, height);
        write(
            "#69577b",
            SMALL_FONT,
            &(place + 1).to_string(),
            [MARGIN, middle(0), WORD_LEFT - MARGIN],
        );
        word.iter().enumerate().for_each(|(line, text)| {
            write("#35244b", WORD_FONT, text, [WORD_LEFT, middle(line), widths[0]])
        });
        phonetic.iter().for_each(|text| {
            write("#69577b", SMALL_FONT, text, [WORD_LEFT, middle(word.len()), widths[0]])
        });
        gloss.iter().enumerate().for_each(|(line, text)| {
            write("#35244b", SMALL_FONT, text, [MEANING_LEFT, middle(line), widths[1]])
        });
        top += height;
    }
    canvas.to_data_url().ok()
}
