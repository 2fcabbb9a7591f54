//! One pupil's work on one assignment, and what each answer does to it. It is stored as JSON.

use serde::{Deserialize, Serialize};
use shared::api::{Assignment, AssignmentKind, Attainment, Mark};

const WRONG_ANSWERS_KEPT: usize = 3;
const LONGEST_KEPT: usize = 80;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Sheet {
    /// By position. It is empty until the first answer.
    pub words: Vec<Tries>,
    /// The day on which its goal was met, or it was handed in.
    pub done_on: Option<u32>,
    /// What has been written in a test.
    pub answers: Vec<String>,
    /// The teacher's marks, which stand in front of all the rest.
    pub paper: Option<Paper>,
    /// The misses of a test or of paper, as they last went into the review list.
    pub noted: Option<Vec<u32>>,
}

/// All the answers to one word.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tries {
    /// In how many rounds it has been right.
    pub rounds: u32,
    /// Checksums of the last few of those, which are far shorter than their ids. A saved game may go on after another.
    last_rounds: Vec<u32>,
    was_typed: bool,
    pub misses: u32,
    wrong: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Paper {
    /// The teacher's nickname.
    pub by: String,
    pub right: u32,
    /// `None` if she gave only a score.
    pub missed: Option<Vec<u32>>,
}

impl Tries {
    pub fn add_right(&mut self, round: &str, is_typed: bool) {
        let mut checksum = flate2::Crc::new();
        checksum.update(round.as_bytes());
        if !self.last_rounds.contains(&checksum.sum()) {
            self.rounds += 1;
            self.last_rounds.insert(0, checksum.sum());
            self.last_rounds.truncate(Assignment::MOST_ROUNDS as usize);
        }
        self.was_typed |= is_typed;
    }

    pub fn add_miss(&mut self, typed: &str) {
        let typed = String::from_iter(typed.trim().chars().take(LONGEST_KEPT));
        self.misses += 1;
        self.wrong.retain(|it| *it != typed);
        self.wrong.extend((!typed.is_empty()).then_some(typed));
        self.wrong.drain(..self.wrong.len().saturating_sub(WRONG_ANSWERS_KEPT));
    }

    pub fn meets(&self, goal: &Assignment) -> bool {
        self.rounds >= goal.rounds && (self.was_typed || !goal.typed)
    }
}

impl Sheet {
    pub fn is_started(&self) -> bool {
        !self.words.is_empty() || self.paper.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.done_on.is_some() || self.paper.is_some()
    }

    /// `due` and `today` are in days since 1970.
    pub fn outcome(&self, assignment: &Assignment, due: u32, today: u32) -> Attainment {
        let met = self.words.iter().filter(|it| it.meets(assignment)).count() as u32;
        let (rounds, typed) = (assignment.rounds, u32::from(assignment.typed));
        let steps =
            self.words.iter().map(|it| it.rounds.min(rounds) + typed * u32::from(it.was_typed));
        let steps = if assignment.kind == AssignmentKind::Homework { steps.sum() } else { 0 };
        let has_rounds = assignment.kind == AssignmentKind::Homework
            && self.words.iter().all(|it| it.rounds >= rounds);
        let can_be_late = self.paper.is_none() && assignment.kind != AssignmentKind::Paper;
        Attainment {
            started: self.is_started(),
            done: self.is_done(),
            late: can_be_late && self.done_on.unwrap_or(today) > due,
            right: Some(self.paper.as_ref().map_or(met, |it| it.right)),
            percent: 100 * steps / ((rounds + typed) * assignment.size),
            only_typing_left: has_rounds && self.is_started() && !self.is_done(),
            marked_by: self.paper.as_ref().map(|it| it.by.clone()),
        }
    }

    pub fn marks(&self, assignment: &Assignment) -> Vec<Mark> {
        let mark = |position: u32| match (&self.paper, self.words.get(position as usize)) {
            (Some(Paper { missed: Some(missed), .. }), _) => {
                let met = !missed.contains(&position);
                Mark { met, rounds: met.into(), misses: (!met).into(), typed: Vec::new() }
            }
            (None, Some(tries)) => Mark {
                met: tries.meets(assignment),
                rounds: tries.rounds,
                misses: tries.misses,
                typed: tries.wrong.clone(),
            },
            _ => Mark::default(),
        };
        (0..assignment.size).map(mark).collect()
    }
}
