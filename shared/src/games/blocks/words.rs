//! Blocks with words. A right answer mends the stack, and a wrong one changes nothing.

use alloc::vec::Vec;

use super::{Blocks, Command, Ending, Event, HEIGHT, Mode, Row};
use crate::quiz::{self, Answers, WordRules};
use crate::run::{Game, ticks};

/// A question follows a piece once there has been this much play since the last, or this many pieces.
const PLAY_TICKS: u32 = ticks(8000);
const MOST_PIECES: u32 = 7;
/// However slowly they fall, there are this many pieces between questions.
const FEWEST_PIECES: u32 = 2;
/// A bomb goes off by itself when the stack is this high, and takes this many rows.
const BOMB_HEIGHT: i8 = 13;
const BOMB_ROWS: u32 = 2;
/// With this many bombs in hand, an answer takes a row even from a tidy stack.
const MOST_BOMBS: u32 = 2;
/// A right answer scores this, and a tenth more for each right one before it in its streak, up to double.
const ANSWER_POINTS: u32 = 200;

type Events = Vec<quiz::Event<BlocksWords>>;

/// When Blocks asks, and what it pays.
#[derive(Clone, Default)]
pub struct BlocksWords {
    /// The bombs that have been charged and have not gone off.
    pub bombs: u32,
    /// The pieces and the ticks of play at the last question.
    asked_at: (u32, u32),
    /// The pieces at the last step, once there has been one.
    pieces: Option<u32>,
}

/// What answers earn in Blocks.
#[derive(Debug)]
pub enum BlocksPrize {
    /// A right answer has taken this row away, and scored these points.
    Row(i8, Row, u32),
    /// There was nothing to mend, so it has charged a bomb, and scored these points.
    Bomb(u32),
    /// A bomb has taken these rows away, one after the other.
    Blast(Vec<(i8, Row)>),
}

impl BlocksWords {
    /// A game on one's own is finished after this many questions, however they were answered.
    pub const QUESTIONS: u32 = 25;
    /// A round of versus starts with this many, and has no others.
    pub const VERSUS_QUESTIONS: u32 = 3;

    /// What a right answer scores, if it makes a streak this long.
    pub fn points(streak: u32) -> u32 {
        ANSWER_POINTS * (9 + streak.min(11)) / 10
    }

    fn set_off_bomb(&mut self, game: &mut Blocks, events: &mut Events) {
        if self.bombs > 0 && game.field.stack_height() >= BOMB_HEIGHT {
            let blast = |_| {
                let row = game.field.messiest_row().unwrap_or(HEIGHT - 1);
                Some((row, take_row(game, row)?))
            };
            let rows = Vec::from_iter((0..BOMB_ROWS).filter_map(blast));
            if !rows.is_empty() {
                self.bombs -= 1;
                events.push(quiz::Event::Earned(BlocksPrize::Blast(rows)));
            }
        }
    }
}

impl WordRules for BlocksWords {
    type Game = Blocks;
    type Prize = BlocksPrize;

    fn follow(&mut self, game: &mut Blocks, answers: &Answers, events: &mut Events) -> u32 {
        let before = self.pieces.replace(game.pieces);
        let has_placed = before.is_some_and(|it| it < game.pieces) && !game.is_over();
        if has_placed {
            self.set_off_bomb(game, events);
        }
        if game.mode == Mode::Versus {
            return if before.is_none() { Self::VERSUS_QUESTIONS } else { 0 };
        } else if answers.count() >= Self::QUESTIONS && !game.is_over() {
            (game.falling, game.ending) = (None, Some(Ending::Finished));
            events.push(quiz::Event::Game(Event::Ended(Ending::Finished)));
        }
        let (pieces, ticks) = (game.pieces - self.asked_at.0, game.elapsed - self.asked_at.1);
        let is_due = has_placed
            && (pieces >= MOST_PIECES || (pieces >= FEWEST_PIECES && ticks >= PLAY_TICKS));
        if is_due {
            self.asked_at = (game.pieces, game.elapsed);
        }
        is_due.into()
    }

    /// A row that an answer takes is no line, so knowing the words never makes the pieces fall faster.
    fn reward(&mut self, game: &mut Blocks, answers: &Answers, events: &mut Events) {
        let points = if game.mode == Mode::Versus { 0 } else { Self::points(answers.streak) };
        let has_enough = self.bombs >= MOST_BOMBS && game.field.stack_height() > 0;
        let row = game.field.messiest_row().or(has_enough.then_some(HEIGHT - 1));
        game.score += points;
        let mended = row.and_then(|row| Some((row, take_row(game, row)?)));
        self.bombs += u32::from(mended.is_none());
        let prize = mended.map(|(row, blocks)| BlocksPrize::Row(row, blocks, points));
        events.push(quiz::Event::Earned(prize.unwrap_or(BlocksPrize::Bomb(points))));
    }

    fn is_from_match(command: &Command) -> bool {
        matches!(command, Command::Garbage(_) | Command::Parry(_) | Command::Handicap(_))
    }

    fn waits_for_start(game: &Blocks) -> bool {
        game.mode == Mode::Versus
    }
}

/// Takes a row away, unless the blocks above it would fall onto the piece in play.
fn take_row(game: &mut Blocks, row: i8) -> Option<Row> {
    let mut field = game.field.clone();
    let blocks = field.take_row(row);
    field.fits(game.piece()?).then(|| {
        game.field = field;
        blocks
    })
}
