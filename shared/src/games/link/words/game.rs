//! The series of boards, and what trying a pair comes to.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::sheet::{Face, Sheet};
use crate::api::{DeckWord, Way};
use crate::games::link::{Link, Pair, Path, Place, Rulebook, Tile};
use crate::quiz::{Answers, Config, Tally, WordGame};
use crate::rng::Rng;
use crate::run::{self, Game, RunError, ticks};

/// How long the right partner shows after a miss. No pair can be tried meanwhile, so guessing is slow.
const MISS_TICKS: u32 = ticks(1800);
/// How long an empty board shows before the next is dealt.
const BOARD_TICKS: u32 = ticks(900);
/// A missed word comes back on the next board, up to this many times.
const MOST_RETURNS: u8 = 2;
/// A deck with fewer words than this is played twice.
const SHORT_DECK: usize = 8;

/// What the player chooses before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// Whether a pair is a sound and its spelling, for each word that can be heard.
    pub by_ear: bool,
    /// Whether a pair clears with no path.
    pub easy: bool,
}

/// Something worth a sound or an effect. A number is the place of a word in the deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A pair cleared.
    Linked {
        /// Its word.
        word: u8,
        /// The path between its tiles. In an easy game it may be a straight line over others.
        path: Path,
        /// What it scored.
        points: u32,
    },
    /// The pair is right, but has no path yet.
    Blocked(Pair),
    /// The first tile's word was missed.
    Missed(u8, Pair),
    /// The board is empty.
    Cleared,
    /// The next board has been dealt.
    Dealt,
}

/// A game of Word Link. It has no clock.
#[derive(Clone)]
pub struct WordLink {
    rules: &'static Rulebook,
    options: Options,
    answers: Answers,
    sheet: Sheet,
    /// Counted from 1.
    board_number: u32,
    /// The words of the boards to come, the soonest first.
    queue: Vec<u8>,
    /// How many pairs the game would have with no miss.
    total: u32,
    /// How often each word has come back.
    returns: Vec<u8>,
    /// The tick until which no pair can be tried.
    held_until: u32,
    elapsed: u32,
    score: u32,
    rng: Rng,
}

/// A game of Word Link as plain data.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    words: Tally,
    board_number: u32,
    /// The rows from the top, with `.` for an empty cell and a letter for each pair.
    board: Vec<String>,
    /// The same rows, with what each tile shows. A sound shows as `♪`.
    tiles: Vec<Vec<Option<String>>>,
    pairs_left: u32,
    easy: bool,
    held: bool,
}

impl WordLink {
    /// The board in play.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Its number, from 1.
    pub fn board_number(&self) -> u32 {
        self.board_number
    }

    /// What the player chose.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Ticks of play.
    pub fn elapsed(&self) -> u32 {
        self.elapsed
    }

    /// Whether a miss or an empty board is showing, so that no pair can be tried.
    pub fn is_held(&self) -> bool {
        self.elapsed < self.held_until
    }

    /// The pairs on this board and on those to come.
    pub fn pairs_left(&self) -> u32 {
        (self.sheet.board.tiles().count() / 2 + self.queue.len()) as u32
    }

    /// How near the end is, and how near it can be. A miss sets the first back.
    pub fn progress(&self) -> (u32, u32) {
        (self.total.saturating_sub(self.pairs_left()), self.total)
    }

    /// The pairs that can still be a right answer: those that are left, unless a miss has given them away.
    pub fn answers_left(&self) -> u32 {
        let given_away =
            self.sheet.board.tiles().filter(|it| self.sheet.is_missed[usize::from(it.1.kind)]);
        self.pairs_left() - given_away.count() as u32 / 2
    }

    /// A tile's word.
    pub fn word(&self, tile: Tile) -> &DeckWord {
        self.answers.deck.at(self.sheet.word_of(tile))
    }

    /// What a tile shows.
    pub fn face(&self, tile: Tile) -> Face {
        let word = self.word(tile);
        match tile.id % 2 {
            0 => Face::Word,
            _ if word.meaning.is_none() || (self.options.by_ear && !word.silent) => Face::Sound,
            _ => Face::Meaning,
        }
    }

    /// The text on a tile. A sound has none.
    pub fn text(&self, tile: Tile) -> Option<&String> {
        match self.face(tile) {
            Face::Word => Some(&self.word(tile).word),
            Face::Meaning => self.word(tile).meaning.as_ref(),
            Face::Sound => None,
        }
    }

    /// The pairs that can be cleared now.
    pub fn open_pairs(&self) -> impl Iterator<Item = Pair> {
        let pairs = (0..self.sheet.words.len() as u8).filter_map(|kind| self.sheet.pair(kind));
        pairs.filter(|&pair| self.path(pair).is_some())
    }

    fn path(&self, pair: Pair) -> Option<Path> {
        self.sheet.board.path(pair).or(self.options.easy.then(|| pair.into()))
    }

    /// A board's last pair leaves no choice, so it counts only on a board with no miss. Otherwise it only shows its word.
    fn answer(&mut self, [first, second]: [Tile; 2]) {
        let is_last = self.sheet.board.tiles().count() == 2;
        let way = match self.face(first) {
            _ if is_last && self.sheet.is_missed.contains(&true) => Way::Learn,
            Face::Word => Way::ChooseMeaning,
            _ => Way::ChooseWord,
        };
        let chosen = self.text(second).unwrap_or(&self.word(second).word).clone();
        self.answers.add(self.sheet.word_of(first), way, chosen, first.kind == second.kind);
    }

    fn miss(&mut self, tiles: [Tile; 2], pair: Pair, events: &mut Vec<Event>) {
        self.answer(tiles);
        let word = self.sheet.word_of(tiles[0]);
        let was_missed =
            core::mem::replace(&mut self.sheet.is_missed[usize::from(tiles[0].kind)], true);
        let returns = &mut self.returns[usize::from(word)];
        if !was_missed && *returns < MOST_RETURNS {
            *returns += 1;
            self.queue.insert(0, word);
        }
        self.held_until = self.elapsed + MISS_TICKS;
        events.push(Event::Missed(word, pair));
    }

    /// A pair whose answer has been given away is no answer and scores nothing. A word scores half as much for each time that it has come back.
    fn clear(&mut self, tiles: [Tile; 2], pair: Pair, path: Path, events: &mut Vec<Event>) {
        let mut points = 0;
        if !self.sheet.is_missed[usize::from(tiles[0].kind)] {
            let Rulebook { pair_points, combo_points, longest_combo, .. } = *self.rules;
            points = pair_points + combo_points * self.answers.streak.min(longest_combo);
            points >>= self.returns[usize::from(self.sheet.word_of(tiles[0]))];
            self.answer(tiles);
        }
        self.score += points;
        self.sheet.board.clear(pair, Default::default());
        events.push(Event::Linked { word: self.sheet.word_of(tiles[0]), path, points });
        if self.sheet.board.tiles().next().is_none() {
            self.held_until = self.elapsed + BOARD_TICKS;
            events.push(Event::Cleared);
        }
    }
}

impl WordGame for WordLink {
    fn answers(&self) -> &Answers {
        &self.answers
    }
}

impl Game for WordLink {
    const NAME: &'static str = Link::NAME;
    const RULES: u32 = Link::RULES;

    type Config = Config<Options>;
    /// Two tiles to try, a spelling and a meaning or a sound. The first is the one that the player is asking about.
    type Command = Pair;
    type Event = Event;
    type Snapshot = Snapshot;

    fn new(rules: u32, config: &Self::Config, seed: u32) -> Result<Self, RunError> {
        let (rules, answers) =
            (run::rulebook(Rulebook::VERSIONS, rules)?, Answers::new(&config.words)?);
        let (count, mut rng, mut queue) = (config.words.words.len(), Rng::new(seed), Vec::new());
        for _ in 0..if count < SHORT_DECK { 2 } else { 1 } {
            let mut words = Vec::from_iter(0..count as u8);
            rng.shuffle(&mut words);
            queue.extend(words);
        }
        Ok(Self {
            total: queue.len() as u32,
            sheet: Sheet::deal(rules, &config.words, &mut queue, 1, &mut rng),
            rules,
            options: config.game,
            answers,
            board_number: 1,
            queue,
            returns: alloc::vec![0; count],
            held_until: 0,
            elapsed: 0,
            score: 0,
            rng,
        })
    }

    fn apply(&mut self, pair: Pair, events: &mut Vec<Event>) -> bool {
        let [Some(first), Some(second)] = pair.map(|it| self.sheet.board.tile(it)) else {
            return false;
        };
        if self.is_held() || self.is_over() || first.id % 2 == second.id % 2 {
            return false;
        }
        match self.path(pair) {
            _ if first.kind != second.kind => self.miss([first, second], pair, events),
            Some(path) => self.clear([first, second], pair, path, events),
            None => events.push(Event::Blocked(pair)),
        }
        true
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.elapsed += 1;
        if self.elapsed == self.held_until && self.sheet.board.tiles().next().is_none() {
            self.board_number += 1;
            let (deck, number) = (&self.answers.deck, self.board_number);
            self.sheet = Sheet::deal(self.rules, deck, &mut self.queue, number, &mut self.rng);
            events.push(Event::Dealt);
        }
    }

    fn effort(&self, events: &[Event]) -> u32 {
        5 + events.iter().map(|it| if *it == Event::Dealt { 20_000 } else { 300 }).sum::<u32>()
    }

    fn is_over(&self) -> bool {
        self.pairs_left() == 0 || self.answers.count() >= Answers::MOST
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn snapshot(&self) -> Snapshot {
        let (board, (rows, cols)) = (&self.sheet.board, self.sheet.board.size());
        let text =
            |place: Place| Some(self.text(board.tile(place)?).map_or("♪".into(), Clone::clone));
        Snapshot {
            words: self.answers.tally(),
            board_number: self.board_number,
            board: board.to_rows(),
            tiles: (0..rows).map(|row| (0..cols).map(|col| text((row, col))).collect()).collect(),
            pairs_left: self.pairs_left(),
            easy: self.options.easy,
            held: self.is_held(),
        }
    }
}
