//! The markup of a game. `static/assets/link/words.css` styles it.

use std::cell::RefCell;

use engine::widgets::stage::ScreenParts;
use platform::format::count;
use platform::i18n::{LinkStrings, QuizStrings, T, fill, t};
use shared::api::DeckWord;
use shared::games::link::words::Face;
use shared::games::link::{Path, Place};
use ui::rows::{picture, span};
use ui::{icon, on, speech};
use yew::prelude::*;

use super::layout::Layout;

pub struct TileView {
    pub place: Place,
    pub face: Face,
    /// A sound has its number, to tell it from the others.
    pub text: String,
    pub font_size: u32,
    /// Its class: `picked`, `wrong`, `shown`, `blocked`, `hinted`, `gone` or nothing.
    pub state: &'static str,
}

/// What the line below the board says.
#[derive(Clone, Default)]
pub enum News {
    #[default]
    Start,
    Linked(DeckWord),
    Missed(DeckWord),
    Blocked,
    Hint,
}

#[derive(Default)]
pub struct View {
    pub layout: Layout,
    pub board_number: u32,
    pub tiles: Vec<TileView>,
    pub cursor: Option<Place>,
    /// The last pair's path and points, with a number that tells it from the one before.
    pub path: Option<(u32, Path, u32)>,
    pub news: News,
    pub score: u32,
    pub streak: u32,
    /// The right answers, and how many the game takes.
    pub progress: (u32, u32),
    pub is_easy: bool,
    pub is_by_ear: bool,
}

/// Where the scene and its markup meet.
#[derive(Default)]
pub struct Table {
    pub view: RefCell<View>,
    /// The tiles that have been pressed, which the scene has yet to take.
    pub taps: RefCell<Vec<Place>>,
    /// The ids of the sound tiles that could not be played. They show in writing instead.
    pub silent: RefCell<Vec<u16>>,
}

impl Table {
    pub fn html(&'static self, parts: &ScreenParts) -> Html {
        let view = self.view.borrow();
        let ([width, height], [tile_width, tile_height]) =
            (view.layout.size(), view.layout.tile_size());
        let [width, height, tile_width, tile_height] =
            [width, height, tile_width, tile_height].map(|it| it as i32);
        let style = format!(
            "width:{width}px;height:{height}px;--width:{tile_width}px;--height:{tile_height}px"
        );
        let (done, total) = view.progress;
        let filled = format!("--filled:{}%", done * 100 / total.max(1));
        html! {
            <div class="word-link">
                <header>
                    <dl>
                        <div><dt>{ t(T::Score) }</dt><dd>{ count(view.score) }</dd></div>
                        <div class="pairs-done" style={filled}><dt>{ t(T::PairsCleared) }</dt><dd>{ format!("{done}/{total}") }</dd></div>
                        <div><dt>{ t(T::InARow) }</dt><dd>{ count(view.streak) }</dd></div>
                    </dl>
                    { parts.pause.clone() }
                </header>
                <div class="word-mat">
                    <div class="fit" />
                    <div class="word-board" {style} role="group" aria-label={t(T::LinkBoard)}>
                        <div>{ for view.tiles.iter().map(|it| self.tile(&view, it)) }</div>
                        <div>{ for view.path.iter().map(|it| path(&view.layout, it)) }</div>
                    </div>
                </div>
                <footer>
                    { news(&view) }
                    <button class="button round" data-action="hint" tabindex="-1" hidden={view.is_easy}>{ icon("hint") }{ span("", t(T::Hint)) }</button>
                </footer>
            </div>
        }
    }

    fn tile(
        &'static self,
        view: &View,
        &TileView { place, face, ref text, font_size, state }: &TileView,
    ) -> Html {
        let [x, y] = view.layout.centre(place).map(|it| it as i32);
        let side = match face {
            Face::Word => "spelling",
            Face::Meaning => "gloss",
            Face::Sound => "heard",
        };
        let tap = on(move || {
            speech::wake();
            self.taps.borrow_mut().push(place);
        });
        let label = (face == Face::Sound).then(|| fill(T::SoundNumber, &[text]));
        html! {
            <button key={format!("{} {} {}", view.board_number, i32::from(place.0), i32::from(place.1))} type="button" tabindex="-1"
                class={classes!("word-tile", side, state, (view.cursor == Some(place)).then_some("marked"))}
                style={format!("left:{x}px;top:{y}px;font-size:{font_size}px")} lang={(face == Face::Word).then_some("en")}
                aria-label={label} aria-pressed={(state == "picked").to_string()} disabled={state == "gone"} onclick={tap}>
                if face == Face::Sound { { icon("sound") } }
                <span>{ text }</span>
                if state == "wrong" { <i>{ icon("close") }</i> } else if state == "shown" { <i>{ icon("check") }</i> }
            </button>
        }
    }
}

fn path(layout: &Layout, (number, path, points): &(u32, Path, u32)) -> Html {
    let corners = Vec::from_iter(path.iter().map(|&it| layout.centre(it).map(|it| it as i32)));
    let line = String::from_iter(corners.iter().map(|[x, y]| format!("{x},{y} ")));
    let [x, y] = corners.last().copied().unwrap_or_default();
    html! {
        <div key={*number} aria-hidden="true">
            <svg class="pop word-path"><polyline points={line} /></svg>
            if *points > 0 { <b class="pop word-points" style={format!("left:{x}px;top:{y}px")}>{ format!("+{points}") }</b> }
        </div>
    }
}

fn news(view: &View) -> Html {
    let pair = |word: &DeckWord, mark| {
        html! { <>{ icon(mark) }{ picture(&word.picture) }<span><b lang="en">{ &word.word }</b>{ " " }{ word.meaning.clone() }</span></> }
    };
    let (class, content) = match &view.news {
        News::Start => {
            let how = t(if view.is_by_ear { T::HearThenPick } else { T::PickAWordAndItsMeaning });
            let rule = if view.is_easy { AttrValue::default() } else { t(T::PairsNeedAPath) };
            ("", span("", format!("{how} {rule}")))
        }
        News::Linked(word) => ("is-right", pair(word, "check")),
        News::Missed(word) => ("is-miss", pair(word, "hint")),
        News::Blocked => ("", html! { <>{ icon("path") }{ span("", t(T::NoPathYet)) }</> }),
        News::Hint => ("", span("", t(T::ThisOneHasAPath))),
    };
    html! { <p class={classes!("word-news", class)} role="status">{ content }</p> }
}
