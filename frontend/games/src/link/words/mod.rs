//! Word Link in the browser. Its tiles are text, so they are buttons and not a canvas.

mod layout;
mod markup;
mod options;
mod scene;

use engine::canvas::Layer;
use engine::driver::DriverHandle;
use engine::game_info::GameInfo;
use engine::game_module::GameModule;
use engine::input::bindings::Action;
use engine::miniature::Miniature;
use engine::widgets::stage::ScreenParts;
use platform::i18n::{QuizStrings, T};
use quiz::menu;
use shared::api::WORDS;
use shared::games::link::words::{Face, WordLink};
use wasm_bindgen::JsValue;
use yew::Html;

use super::info::INFO;
use super::records::SCORING;
use markup::Table;
pub use scene::WordLinkScene;

static WORDS_INFO: GameInfo = GameInfo {
    label: T::WordLink,
    modes: &[WORDS],
    has_words: true,
    actions: &words_actions(),
    lessons: &[],
    guide: &[T::WordLinkGuide, T::WordLinkGuideMisses],
    settings: &[],
    scoring: SCORING,
    ..INFO
};

/// Link's actions, without those for shuffling, undoing, items and zooming.
const fn words_actions() -> [Action; 9] {
    let &[left, right, up, down, select, cancel, hint, .., pause, restart] = INFO.actions else {
        panic!()
    };
    [left, right, up, down, select, cancel, hint, pause, restart]
}

impl GameModule for WordLinkScene {
    const INFO: &GameInfo = &WORDS_INFO;
    const STRINGS: &[&str] = &["lang", "link/lang", "quiz/lang"];

    async fn load() -> Result<Table, JsValue> {
        Ok(Table::default())
    }

    fn menu(driver: &'static DriverHandle, _: &Table) -> Html {
        menu::menu(driver, options::offer)
    }

    fn describe_menu(state: &JsValue, _: &Table) {
        menu::describe(state);
    }

    fn screen(parts: &ScreenParts, table: &'static Table) -> Html {
        table.html(parts)
    }
}

/// A rival's board, with signs in place of its words, over a bar of how far they are.
impl Miniature for WordLinkScene {
    const ASPECT: f64 = 1.0;

    type Sprites = f64;

    fn sprites(_: &Table, width: u32) -> (f64, [u32; 2]) {
        (width.max(12).into(), [width.max(12); 2])
    }

    fn paint(Layer { context, .. }: &Layer, &side: &f64, game: &WordLink) {
        let (board, (done, total), gap) = (&game.sheet().board, game.progress(), side / 30.0);
        let (width, height) =
            (side / f64::from(board.size().1), side * 0.85 / f64::from(board.size().0));
        context.set_font(&format!("700 {}px sans-serif", (height.min(width) * 0.45) as u32));
        context.set_text_align("center");
        context.set_text_baseline("middle");
        for ((row, col), tile) in board.tiles() {
            let (color, sign) =
                if game.face(tile) == Face::Word { ("#fffaf0", "abc") } else { ("#ffe08a", "?") };
            context.set_fill_style_str(color);
            context.fill_rect(
                f64::from(col) * width + gap,
                f64::from(row) * height + gap,
                width - 2.0 * gap,
                height - 2.0 * gap,
            );
            context.set_fill_style_str("#35244b80");
            _ = context.fill_text(
                sign,
                (f64::from(col) + 0.5) * width,
                (f64::from(row) + 0.5) * height,
            );
        }
        context.set_fill_style_str("#ffffff30");
        context.fill_rect(0.0, side * 0.88, side, side * 0.12);
        context.set_fill_style_str("#7be0a3");
        context.fill_rect(0.0, side * 0.88, side * f64::from(done) / f64::from(total), side * 0.12);
    }

    fn badge(game: &WordLink) -> u32 {
        game.pairs_left()
    }
}
