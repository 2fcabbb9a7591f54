use alloc::string::String;
use alloc::vec::Vec;

use super::{Card, Question, RoomGame};

/// The most words in one assignment.
pub const MAX_ASSIGNED: u32 = 100;

super::bodies! {
    /// How an assignment is done.
    #[derive(Copy, Debug, Default, strum::EnumString, strum::IntoStaticStr)]
    #[serde(rename_all = "snake_case")]
    #[strum(serialize_all = "snake_case")]
    pub enum AssignmentKind {
        /// By playing until its goal is met.
        #[default]
        Homework,
        /// In one attempt, whose marks show once it has closed.
        Test,
        /// On paper, which the teacher marks.
        Paper,
    }

    /// Work to set. Its words are copied, so changing the list does not change it.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct NewAssignment {
        /// The list that has its words.
        pub list: Option<String>,
        /// The first unit to take. By default it takes the whole list, or the first unit of one that has over 100 words.
        pub unit: Option<u32>,
        /// How many units to take from there. By default one.
        pub units: Option<u32>,
        /// In place of a list: the assignment whose missed words it is to have.
        pub missed_in: Option<u32>,
        /// By default the list's name.
        pub title: Option<String>,
        /// The last day on which it is not late, as in 2027-01-31. By default a week from today, or today for paper.
        pub due: Option<String>,
        /// By default `homework`.
        pub kind: AssignmentKind,
        /// The only game whose answers count. By default any does.
        pub game: Option<RoomGame>,
        /// In how many different rounds each word must be right, from 1 to 5. By default 2.
        pub rounds: Option<u32>,
        /// Whether each must be typed from memory once. By default it must, unless the game has no typing.
        pub typed: Option<bool>,
    }

    /// Work that has been set.
    pub struct Assignment {
        /// It never changes.
        pub id: u32,
        /// Its class's id.
        pub class: u32,
        /// What it is called.
        pub title: String,
        /// How it is done.
        pub kind: AssignmentKind,
        /// The only game whose answers count, if the teacher chose one.
        pub game: Option<RoomGame>,
        /// In how many different rounds each word must be right.
        pub rounds: u32,
        /// Whether each must be typed from memory once.
        pub typed: bool,
        /// As in 2027-01-31, in the server's time zone.
        pub due: String,
        /// 0 on that day, and negative after it.
        pub days_left: i32,
        /// Whether it takes no more answers. A test closes after its day, and homework 30 days later.
        pub closed: bool,
        /// How many words it has.
        pub size: u32,
    }

    /// An assignment, with how far its class is.
    pub struct AssignmentSummary {
        /// The assignment itself.
        pub assignment: Assignment,
        /// How many pupils have finished it.
        pub finished: u32,
        /// How many others have started it.
        pub started: u32,
    }

    /// What to change about an assignment.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct AssignmentChange {
        /// A test that has closed cannot be given a new day.
        pub due: Option<String>,
        /// True closes it for good.
        pub closed: bool,
    }

    /// How far one pupil is with an assignment.
    #[derive(Default)]
    pub struct Attainment {
        /// Whether they have answered anything.
        pub started: bool,
        /// Whether they have met its goal, handed it in, or been marked.
        pub done: bool,
        /// Whether that was after its day, or that day has passed without it.
        pub late: bool,
        /// How many words have met the goal, or were right. A pupil gets null until their test has closed.
        pub right: Option<u32>,
        /// In homework, how much of the goal has been reached, counting each round of each word.
        pub percent: u32,
        /// In homework, whether every word has had its rounds, and some have yet to be typed.
        pub only_typing_left: bool,
        /// The nickname of the teacher who marked it on paper.
        pub marked_by: Option<String>,
    }

    /// One pupil's assignment.
    pub struct Work {
        /// What was set.
        pub assignment: Assignment,
        /// How far they are.
        pub outcome: Attainment,
    }

    /// How far one pupil is with one word.
    #[derive(Default)]
    pub struct Mark {
        /// Whether it has met the goal, or was right.
        pub met: bool,
        /// In how many rounds it has been right.
        pub rounds: u32,
        /// How often it has been missed.
        pub misses: u32,
        /// The last three wrong answers.
        pub typed: Vec<String>,
    }

    /// An assignment's words, for its teachers or for one of its pupils.
    pub struct WorkDetail {
        /// A teacher's outcome is empty.
        pub work: Work,
        /// A pupil gets none until their test has closed.
        pub words: Vec<Card>,
        /// A pupil's, one for each word.
        pub marks: Vec<Mark>,
    }

    /// One pupil in a report.
    pub struct ReportRow {
        /// Their account's.
        pub username: String,
        /// What the class calls them.
        pub name: String,
        /// Their number, or blank.
        pub number: String,
        /// How far they are.
        #[serde(flatten)]
        pub outcome: Attainment,
        /// One for each word.
        pub marks: Vec<Mark>,
    }

    /// How a class has done.
    pub struct Report {
        /// What was set.
        pub assignment: Assignment,
        /// Its words, in order.
        pub words: Vec<Card>,
        /// Every pupil, in the order of their numbers.
        pub items: Vec<ReportRow>,
        /// How many there are.
        pub total: u32,
    }

    /// A teacher's marks from paper. They replace her earlier ones for these pupils.
    #[serde(deny_unknown_fields)]
    pub struct PaperMarks {
        /// One for each pupil to change.
        pub items: Vec<PaperMark>,
    }

    /// One pupil's paper.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct PaperMark {
        /// Whose it is.
        pub username: String,
        /// The places of the words that were wrong, from 0. The others were right.
        pub missed: Vec<u32>,
        /// In place of `missed`, how many were right.
        pub score: Option<u32>,
        /// True takes their mark away.
        pub absent: bool,
    }

    /// A test, for the pupil who is taking it.
    pub struct TestPaper {
        /// One for each word.
        pub questions: Vec<Question>,
        /// What they have written so far.
        pub answers: Vec<String>,
    }

    /// A pupil's answers to a test. What has been sent counts when the test closes, even if it was not handed in.
    #[serde(deny_unknown_fields)]
    pub struct TestAnswers {
        /// One for each question.
        pub answers: Vec<String>,
        /// True ends the attempt.
        #[serde(default)]
        pub hand_in: bool,
    }
}

impl Work {
    /// Whether the pupil has something to do for it on a device.
    pub fn is_to_do(&self) -> bool {
        !self.outcome.done
            && !self.assignment.closed
            && self.assignment.kind != AssignmentKind::Paper
    }
}

impl Report {
    /// The commonest wrong answers to the word at a place, each with how many pupils gave it: `hores ×3`.
    pub fn wrong_answers(&self, place: usize) -> Vec<String> {
        const SHOWN: usize = 6;
        let mut counts: Vec<(&String, u32)> = Vec::new();
        for typed in self.items.iter().flat_map(|it| &it.marks[place].typed) {
            match counts.iter_mut().find(|it| it.0 == typed) {
                Some((_, count)) => *count += 1,
                None => counts.push((typed, 1)),
            }
        }
        counts.sort_by_key(|it| core::cmp::Reverse(it.1));
        let text = |(typed, count): (&String, u32)| {
            if count > 1 { alloc::format!("{typed} ×{count}") } else { typed.clone() }
        };
        counts.into_iter().take(SHOWN).map(text).collect()
    }

    /// The place of each word that anyone missed, with how many did. The most missed is first.
    pub fn most_missed(&self) -> Vec<(usize, u32)> {
        let pupils =
            |place: usize| self.items.iter().filter(|it| it.marks[place].misses > 0).count() as u32;
        let mut all =
            Vec::from_iter((0..self.words.len()).map(|it| (it, pupils(it))).filter(|it| it.1 > 0));
        all.sort_by_key(|it| core::cmp::Reverse(it.1));
        all
    }
}

impl Assignment {
    /// Whether its words must not go home yet, since it is a test that is still open.
    pub fn is_secret(&self) -> bool {
        self.kind == AssignmentKind::Test && !self.closed
    }
}

impl Assignment {
    /// The most rounds that a goal can ask of each word.
    pub const MOST_ROUNDS: u32 = 5;
}
