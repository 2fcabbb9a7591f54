//! Rotation against the reference answers in `cases/srs.json`.
//!
//! A case has a 20×10 `board` without the moving piece, the `piece`'s letter, the state that it
//! turns `from` (0–3), its `cells`, the `turn` (`cw` or `ccw`), and its cells `after`, or null if
//! the turn is refused. Cells are `[row, column]` from the top left.

use std::{fs, path::Path};

use serde::Deserialize;
use shared::games::blocks::{Facing, Field, Kind, Piece, Place, Turn, turn};

use crate::support;

#[derive(Deserialize)]
struct Case {
    board: Vec<String>,
    piece: char,
    from: u8,
    cells: [Place; 4],
    turn: String,
    after: Option<[Place; 4]>,
}

fn sorted(mut cells: [Place; 4]) -> [Place; 4] {
    cells.sort();
    cells
}

impl Case {
    fn piece(&self) -> Piece {
        let kind = Kind::ALL.into_iter().find(|kind| kind.letter() == self.piece).unwrap();
        let facing = Facing::Up.turned(self.from);
        let (placed, boxed) = (sorted(self.cells)[0], sorted(kind.cells(facing))[0]);
        Piece { kind, facing, row: placed.0 - boxed.0, col: placed.1 - boxed.1 }
    }
}

#[test]
fn every_reference_case_turns_as_recorded() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/srs.json");
    let cases: Vec<Case> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for (index, case) in cases.iter().enumerate() {
        assert_eq!(sorted(case.piece().cells()), sorted(case.cells), "shape of case {index}");
        let way = match case.turn.as_str() {
            "cw" => Turn::Clockwise,
            "ccw" => Turn::Anticlockwise,
            other => panic!("case {index} has the unknown turn {other}"),
        };
        let turned = turn(&support::field(&case.board), case.piece(), way);
        let after = turned.map(|turned| sorted(turned.piece.cells()));
        assert_eq!(after, case.after.map(sorted), "case {index}");
    }
    println!("{} cases", cases.len());
}

#[test]
fn a_half_turn_works_against_every_wall_and_corner() {
    let field = Field::default();
    for (kind, quarters) in Kind::ALL.into_iter().flat_map(|kind| (0..4).map(move |n| (kind, n))) {
        let free = Piece { kind, facing: Facing::Up.turned(quarters), row: 8, col: 3 };
        let floor = field.slide(free, 1, 0);
        for piece in [floor, field.slide(floor, 0, -1), field.slide(floor, 0, 1)] {
            let turned = turn(&field, piece, Turn::Half).unwrap_or_else(|| panic!("{piece:?}"));
            assert_eq!(turned.piece.facing, piece.facing.turned(2));
        }
    }
}

#[test]
fn turning_o_changes_no_cell() {
    let piece = Piece::spawn(Kind::O);
    for way in [Turn::Clockwise, Turn::Half, Turn::Anticlockwise] {
        let turned = turn(&Field::default(), piece, way).unwrap();
        assert_eq!(sorted(turned.piece.cells()), sorted(piece.cells()));
    }
}
