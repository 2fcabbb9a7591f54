//! Turns taps and keys into pairs, and the game into a view.

use engine::audio;
use engine::canvas::Layer;
use engine::input::Input;
use engine::records::{Records, TICKS, Totals};
use engine::scene::{CommandSink, ConfigOf, ResultCard, Scene, SceneContext};
use platform::dom;
use platform::i18n::T;
use platform::refresh::refresh;
use quiz::{Learner, results, speech};
use shared::api::WORDS;
use shared::games::link::words::{Event, Face, WordLink};
use shared::games::link::{Pair, Path, Place, Tile};
use shared::quiz::WordGame;
use shared::run::Session;
use web_sys::HtmlElement;

use super::layout::Layout;
use super::markup::{News, Table, TileView, View};
use crate::link::cursor::Cursor;

/// The tiles' font, as the style sheet has it, at the size at which it is measured.
const FONT: &str = "700 100px ui-rounded, system-ui, sans-serif";

pub struct WordLinkScene {
    stage: HtmlElement,
    table: &'static Table,
    learner: Learner,
    /// For measuring text.
    ruler: Layer,
    layout: Layout,
    /// The board's tiles as it was dealt, so that one which is cleared can be seen to go.
    dealt: Vec<(Place, Tile)>,
    board_number: u32,
    cursor: Cursor,
    picked: Option<Place>,
    /// The tiles that the last try or hint has marked, each with its class.
    marks: Vec<(Place, &'static str)>,
    /// Whether those are a miss's, which go when play goes on.
    shows_miss: bool,
    path: Option<(u32, Path, u32)>,
    news: News,
    /// How many sounds had failed when the view was made.
    silent: usize,
    is_stale: bool,
}

impl WordLinkScene {
    /// The first tile of a pair is picked up, and the second tries it. Another of the same side takes the first's place.
    fn tap(&mut self, sink: &mut impl CommandSink<WordLink>, place: Place) {
        let (game, board) = (sink.game(), &sink.game().sheet().board);
        let Some(tile) = board.tile(place).filter(|_| !game.is_held()) else { return };
        self.marks.clear();
        self.is_stale = true;
        let is_word = |tile| game.face(tile) == Face::Word;
        let first = self.picked.replace(place).and_then(|it| Some((it, board.tile(it)?)));
        let is_written = self.table.silent.borrow().contains(&tile.id);
        match first {
            // A sound cannot be known before it is heard, so pressing one never tries a pair.
            _ if game.face(tile) == Face::Sound && !is_written => self.listen(game, tile),
            Some((first, _)) if first == place => {
                self.picked = None;
                audio::play("link.drop");
            }
            Some((first, other)) if is_word(other) != is_word(tile) => {
                self.picked = None;
                sink.command([first, place]);
            }
            _ => audio::play("link.pick"),
        }
    }

    fn listen(&self, game: &WordLink, tile: Tile) {
        let (table, id) = (self.table, tile.id);
        speech(game.word(tile)).say_or(move || table.silent.borrow_mut().push(id));
    }

    /// It marks a tile that has a path, and leaves its partner to be found.
    fn hint(&mut self, game: &WordLink) {
        let is_word = |&place: &Place| {
            game.sheet().board.tile(place).is_some_and(|it| game.face(it) == Face::Word)
        };
        if let Some(place) = game.open_pairs().flatten().find(is_word).filter(|_| !game.is_held()) {
            (self.marks, self.news, self.picked) = (vec![(place, "hinted")], News::Hint, None);
            audio::play("link.hint");
        }
    }

    fn press(&mut self, sink: &mut impl CommandSink<WordLink>, action: &'static str, now: f64) {
        self.is_stale = true;
        match action {
            "hint" => self.hint(sink.game()),
            "select" if self.cursor.is_shown => self.tap(sink, self.cursor.place),
            "select" => self.cursor.is_shown = true,
            _ => self.cursor.press(self.on_board(action), sink.game().sheet().board.size(), now),
        }
    }

    /// A direction on screen, as the board has it.
    fn on_board(&self, action: &'static str) -> &'static str {
        let turns = [("left", "up"), ("right", "down"), ("up", "left"), ("down", "right")];
        turns
            .into_iter()
            .find(|it| self.layout.is_turned && it.0 == action)
            .map_or(action, |it| it.1)
    }

    fn mark(&mut self, pair: Pair, class: &'static str) {
        self.marks.extend(pair.map(|place| (place, class)));
    }

    fn take_up_board(&mut self, game: &WordLink) {
        (self.dealt, self.board_number) =
            (game.sheet().board.tiles().collect(), game.board_number());
        (self.picked, self.path, self.cursor.place) = (None, None, (0, 0));
        self.marks.clear();
        self.table.silent.take();
        Learner::fetch_ahead(&game.answers().deck, &game.sheet().words);
    }

    fn view(&mut self, game: &WordLink) -> View {
        let room = dom::find(&self.stage, ".fit");
        self.layout = Layout::new(
            game.sheet().board.size(),
            [room.offset_width(), room.offset_height()].map(f64::from),
        );
        let ems =
            |text: &str| self.ruler.context.measure_text(text).map_or(0.0, |it| it.width() / 98.0);
        let (mut sounds, silent) = (0, self.table.silent.borrow());
        let mut tile = |&(place, tile): &(Place, Tile)| {
            sounds += u32::from(game.face(tile) == Face::Sound);
            let word = game.word(tile);
            let in_writing =
                silent.contains(&tile.id).then(|| word.meaning.as_ref().unwrap_or(&word.word));
            let text =
                game.text(tile).or(in_writing).cloned().unwrap_or_else(|| sounds.to_string());
            let state = match self.marks.iter().rfind(|it| it.0 == place) {
                _ if game.sheet().board.tile(place).is_none() => "gone",
                _ if self.picked == Some(place) => "picked",
                mark => mark.map_or("", |it| it.1),
            };
            let face = if in_writing.is_some() { Face::Meaning } else { game.face(tile) };
            TileView { place, face, font_size: self.layout.font_size(&text, ems), text, state }
        };
        View {
            layout: self.layout,
            board_number: self.board_number,
            tiles: self.dealt.iter().map(&mut tile).collect(),
            cursor: self.cursor.is_shown.then_some(self.cursor.place),
            path: self.path.clone(),
            news: self.news.clone(),
            score: shared::run::Game::score(game),
            streak: game.answers().streak,
            progress: (game.answers().right, game.answers().right + game.answers_left()),
            is_by_ear: self.dealt.iter().all(|it| game.face(it.1) != Face::Meaning),
            is_easy: game.options().easy,
        }
    }
}

impl Scene for WordLinkScene {
    type Game = WordLink;
    type Assets = Table;

    fn new(
        &SceneContext { ref stage, assets: table, .. }: &SceneContext<Table>,
        game: &WordLink,
    ) -> Self {
        let ruler = Layer::offscreen(1, 1);
        ruler.context.set_font(FONT);
        table.taps.take();
        Self {
            stage: stage.clone(),
            table,
            learner: Learner::new(game.answers()),
            ruler,
            layout: Layout::default(),
            dealt: Vec::new(),
            board_number: 0,
            cursor: Cursor::default(),
            picked: None,
            marks: Vec::new(),
            shows_miss: false,
            path: None,
            news: News::Start,
            silent: 0,
            is_stale: true,
        }
    }

    fn mode(_: &ConfigOf<Self>) -> &'static str {
        WORDS
    }

    fn configure(&mut self) {
        self.is_stale = true;
    }

    fn input(&mut self, sink: &mut impl CommandSink<WordLink>, input: Input, now: f64) {
        match input {
            Input::Press(action) => self.press(sink, action, now),
            Input::Release(action) => self.cursor.release(self.on_board(action), now),
            Input::Repeat => {
                self.is_stale |= self.cursor.repeat(sink.game().sheet().board.size(), now);
                for place in self.table.taps.take() {
                    (self.cursor.place, self.cursor.is_shown) = (place, false);
                    self.tap(sink, place);
                }
            }
            Input::Reset => self.cursor.release_all(),
            Input::Pointer(_) | Input::Wheel { .. } | Input::Stick(_) => {}
        }
        self.learner.note(sink.game().answers());
    }

    fn cancel(&mut self) -> bool {
        self.is_stale = true;
        self.picked.take().is_some()
    }

    fn react(&mut self, game: &WordLink, event: Event, _: f64) {
        let (deck, streak) = (&game.answers().deck, game.answers().streak);
        self.is_stale = true;
        match event {
            Event::Linked { word, path, points } => {
                let number = self.path.as_ref().map_or(0, |it| it.0 + 1);
                (self.path, self.news) =
                    (Some((number, path, points)), News::Linked(deck.at(word).clone()));
                audio::play_at("link.pair", 1.0 + 0.04 * streak.min(10) as f32);
                speech(deck.at(word)).say();
            }
            Event::Blocked(pair) => {
                self.mark(pair, "blocked");
                self.news = News::Blocked;
                audio::play("link.drop");
            }
            Event::Missed(word, pair) => {
                let right =
                    game.sheet().board.tile(pair[0]).and_then(|it| game.sheet().pair(it.kind));
                self.mark(pair, "wrong");
                right.inspect(|&it| self.mark(it, "shown"));
                (self.news, self.shows_miss) = (News::Missed(deck.at(word).clone()), true);
                audio::play("link.wrong");
                speech(deck.at(word)).say();
            }
            Event::Cleared => audio::play("link.won"),
            Event::Dealt => audio::play("link.shuffle"),
        }
    }

    fn jump(&mut self, _: &WordLink, _: f64) {
        (self.board_number, self.is_stale) = (0, true);
    }

    fn draw(&mut self, game: &WordLink, _: f64) {
        if self.board_number != game.board_number() {
            self.take_up_board(game);
        }
        if self.shows_miss && !game.is_held() {
            self.marks.clear();
            (self.shows_miss, self.is_stale) = (false, true);
        }
        let silent = self.table.silent.borrow().len();
        if std::mem::take(&mut self.is_stale)
            | (std::mem::replace(&mut self.silent, silent) != silent)
        {
            self.table.view.replace(self.view(game));
            refresh();
        }
    }

    fn totals(game: &WordLink) -> Totals {
        Totals(vec![(TICKS, game.elapsed())])
    }

    fn record(records: &Records, session: &Session<WordLink>) {
        results::record(records, session);
    }

    fn result_card(&self, session: &Session<WordLink>) -> ResultCard {
        let is_cleared = session.game().pairs_left() == 0;
        results::card(session, if is_cleared { T::BoardCleared } else { T::TimeUp }, is_cleared)
    }

    fn is_worth_keeping(game: &WordLink) -> bool {
        game.answers().count() > 0
    }
}
