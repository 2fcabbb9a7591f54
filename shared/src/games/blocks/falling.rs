use super::{Field, Kind, Piece, Rulebook, Spin, Turned};

/// The piece that the player controls, with the timers that drop and lock it.
#[derive(Clone)]
pub(super) struct Falling {
    pub piece: Piece,
    /// Ticks in the air since it last went down a row.
    airborne: u32,
    /// Ticks at rest since the lock delay last restarted.
    rested: u32,
    /// Shifts and turns since it touched down. Moves in the air before that are free.
    resets: u32,
    lowest_row: i8,
    /// The last movement, if that was a turn.
    last_turn: Option<Turned>,
}

impl Falling {
    /// A new piece, one row down if there is room. `None` if the stack is in its way.
    pub fn spawn(field: &Field, kind: Kind) -> Option<Self> {
        let above = Piece::spawn(kind);
        let piece = if field.fits(above.moved(1, 0)) { above.moved(1, 0) } else { above };
        let lowest_row = piece.bottom();
        let falling =
            Self { piece, airborne: 0, rested: 0, resets: 0, lowest_row, last_turn: None };
        field.fits(above).then_some(falling)
    }

    /// Goes straight down to `piece`.
    pub fn fall_to(&mut self, piece: Piece) {
        if piece != self.piece {
            self.airborne = 0;
            self.last_turn = None;
            self.go_to(piece);
        }
    }

    /// Shifts or turns to `piece`, which restarts the lock delay and uses up a reset.
    pub fn steer_to(&mut self, field: &Field, piece: Piece, turn: Option<Turned>) {
        if self.resets > 0 || self.rested > 0 || self.is_resting(field) {
            self.resets += 1;
        }
        self.rested = 0;
        self.last_turn = turn;
        self.go_to(piece);
    }

    /// Only a new lowest row gives the resets back, so upward kicks cannot stall a game.
    fn go_to(&mut self, piece: Piece) {
        self.piece = piece;
        if piece.bottom() > self.lowest_row {
            self.lowest_row = piece.bottom();
            self.resets = 0;
            self.rested = 0;
        }
    }

    /// Lets a tick of gravity or of lock delay pass.
    pub fn tick(&mut self, field: &Field, ticks_per_row: u32) {
        if self.is_resting(field) {
            self.rested += 1;
            return;
        }
        self.airborne += 1;
        if self.airborne >= ticks_per_row {
            self.fall_to(self.piece.moved(1, 0));
        }
    }

    /// How many ticks from now it goes down a row or locks, if it is left alone.
    pub fn ticks_to_step(&self, rules: &Rulebook, field: &Field, ticks_per_row: u32) -> u32 {
        match self.is_resting(field) {
            true => rules.lock_ticks.saturating_sub(self.rested),
            false => ticks_per_row.saturating_sub(self.airborne),
        }
    }

    pub fn is_resting(&self, field: &Field) -> bool {
        !field.fits(self.piece.moved(1, 0))
    }

    pub fn must_lock(&self, rules: &Rulebook, field: &Field) -> bool {
        (self.rested >= rules.lock_ticks || self.resets >= rules.lock_resets)
            && self.is_resting(field)
    }

    /// The three-corner rule: a T that has just turned, with three of its diagonals blocked.
    pub fn spin(&self, field: &Field) -> Option<Spin> {
        let turn = self.last_turn.filter(|_| self.piece.kind == Kind::T)?;
        let Piece { row, col, facing, .. } = self.piece;
        // Clockwise from the top left, so the two beside the stem start at the facing's index.
        let corners = [(0, 0), (0, 2), (2, 2), (2, 0)];
        let blocked = corners.map(|(down, right)| !field.is_free((row + down, col + right)));
        let front = [facing, facing.turned(1)].map(|side| blocked[side as usize]);
        if blocked.iter().filter(|&&corner| corner).count() < 3 {
            None
        } else if front == [true, true] || turn.last_kick {
            Some(Spin::Full)
        } else {
            Some(Spin::Mini)
        }
    }
}
