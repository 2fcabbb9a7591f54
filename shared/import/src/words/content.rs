//! Tells what columns hold from their content alone.

use std::collections::HashSet;

use shared::message::{Code, Message};

use super::gloss::is_part_of_speech;
use super::grammar;
use super::header::ColumnRole;
use crate::table::{Row, SAMPLE_ROWS};

/// What a sample of one column's filled cells is like.
#[derive(Default)]
pub struct Content {
    filled: usize,
    distinct: usize,
    phonetic: usize,
    chinese: usize,
    part_of_speech: usize,
    /// Cells of Latin text that are no mere label or code.
    prose: usize,
    /// Distinct words, with a phrase counting for less the longer it is.
    words: f64,
}

impl Content {
    pub fn of(sample: &[Row], column: usize) -> Self {
        let (mut content, mut seen) = (Self::default(), HashSet::new());
        for cell in sample.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()) {
            let is_code = grammar::is_deck(cell)
                || (!cell.contains(' ')
                    && cell.contains(|it: char| it.is_ascii_digit() || it == '_'));
            content.filled += 1;
            content.phonetic += usize::from(grammar::is_phonetic(cell));
            content.chinese += usize::from(grammar::has_chinese(cell));
            content.part_of_speech += usize::from(is_part_of_speech(cell));
            content.prose += usize::from(cell.contains(char::is_alphabetic) && !is_code);
            if seen.insert(cell)
                && !grammar::is_deck(cell)
                && let Ok(parts) = grammar::split(cell)
            {
                let weight = if parts.is_bare() { 1.0 } else { 0.5 };
                content.words += weight / parts.word_count() as f64;
            }
        }
        content.distinct = seen.len();
        content
    }

    fn mostly(&self, count: usize) -> bool {
        count * 2 > self.filled
    }

    pub fn word_score(&self) -> f64 {
        if self.mostly(self.part_of_speech) || self.mostly(self.phonetic) {
            0.0
        } else {
            self.words
        }
    }

    /// Which meaning it holds, given that it holds one.
    pub fn language(&self) -> ColumnRole {
        if self.mostly(self.chinese) { ColumnRole::Chinese } else { ColumnRole::English }
    }

    /// What it holds, given that it is not the main column of words.
    fn role(&self) -> ColumnRole {
        // A few values over and over are labels, such as topics, unless they could be meanings.
        let is_label = self.filled >= 4
            && self.distinct * 3 <= self.filled
            && (self.distinct == 1 || !self.mostly(self.chinese));
        match () {
            _ if self.mostly(self.phonetic) => ColumnRole::Phonetic,
            _ if self.mostly(self.part_of_speech) || is_label => ColumnRole::Other,
            _ if self.mostly(self.chinese) => ColumnRole::Chinese,
            _ if self.mostly(self.prose) => ColumnRole::English,
            _ => ColumnRole::Other,
        }
    }
}

/// Whether the cells are words side by side, and not a word with its meaning or part of speech.
pub fn is_a_run_of_words(sample: &[Row]) -> bool {
    let wide: Vec<_> = sample.iter().filter(|row| row.filled().count() > 1).collect();
    let cells: Vec<_> = wide.iter().flat_map(|row| row.filled().take(SAMPLE_ROWS)).collect();
    let parts: Vec<_> = cells.iter().filter_map(|cell| grammar::split(cell).ok()).collect();
    let bare = parts.iter().filter(|parts| parts.is_bare()).count();
    let spaces: usize = parts.iter().map(|parts| parts.word_count() - 1).sum();
    let labels = cells.iter().filter(|cell| is_part_of_speech(cell)).count();

    let are_alike = bare == 0 || bare == parts.len();
    let are_words =
        parts.len() * 4 >= cells.len() * 3 && spaces * 2 <= parts.len() && labels * 5 < cells.len();
    let could_be_pairs =
        bare > 0 && wide.len() > 1 && wide.iter().all(|row| row.filled().count() == 2);
    // In a table of verbs, each row has a word's forms and then its meaning.
    let is_meaning = |cell| grammar::starts_with_chinese(cell) && grammar::split(cell).is_err();
    let has_meanings = wide.len() > 1 && wide.iter().all(|row| row.filled().any(is_meaning));
    are_alike && are_words && !could_be_pairs && !has_meanings
}

/// Fills in the roles that no heading or choice gave, where only one column can have them.
pub fn guess_the_rest(
    roles: &mut [Option<ColumnRole>],
    contents: &[Content],
    sample: &[Row],
    has_headings: bool,
    is_settled: &dyn Fn(ColumnRole) -> bool,
    warnings: &mut Vec<Message>,
) {
    let word = roles.iter().position(|&role| role == Some(ColumnRole::Word)).unwrap_or(0);
    let like = |roles: &[Option<ColumnRole>], role| -> Vec<usize> {
        (0..contents.len())
            .filter(|&it| roles[it].is_none() && contents[it].role() == role)
            .collect()
    };

    // Tables side by side: more words, between one column of Chinese and another.
    let chinese = like(roles, ColumnRole::Chinese);
    for pair in chinese.windows(2).filter(|_| !is_settled(ColumnRole::Word)) {
        let has_words = |&it: &usize| contents[it].word_score() > 0.4 * contents[it].filled as f64;
        if let Some(column) =
            (pair[0] + 1..pair[1]).filter(|&it| it > word && roles[it].is_none()).find(has_words)
        {
            roles[column] = Some(ColumnRole::Word);
        }
    }
    let tables = roles.iter().filter(|&&role| role == Some(ColumnRole::Word)).count();

    if tables == 1
        && !is_settled(ColumnRole::Example)
        && !roles.contains(&Some(ColumnRole::Example))
    {
        let is_example = |&column: &usize| has_sentences(sample, word, column);
        if let Some(column) = like(roles, ColumnRole::English).into_iter().find(is_example) {
            roles[column] = Some(ColumnRole::Example);
        }
    }
    // Chinese that follows a sentence translates it, if the word has its meaning already.
    if let Some(example) = roles.iter().position(|&role| role == Some(ColumnRole::Example)) {
        let has_meaning =
            contents.iter().take(example).any(|it| it.language() == ColumnRole::Chinese);
        let is_open = !is_settled(ColumnRole::ExampleChinese)
            && !roles.contains(&Some(ColumnRole::ExampleChinese));
        if is_open && has_meaning && like(roles, ColumnRole::Chinese).contains(&(example + 1)) {
            roles[example + 1] = Some(ColumnRole::ExampleChinese);
        }
    }

    for role in [ColumnRole::Phonetic, ColumnRole::Chinese, ColumnRole::English] {
        let covers = |it: ColumnRole| {
            it == role || (it == ColumnRole::Meaning && role != ColumnRole::Phonetic)
        };
        // Under a header, Latin text with an unknown heading is too often something else.
        if is_settled(role)
            || roles.iter().flatten().copied().any(covers)
            || (has_headings && role == ColumnRole::English)
        {
            continue;
        }
        let mut columns = like(roles, role);
        // Drop sparse columns, such as stray notes or unit labels, so that they do not compete with
        // the meanings.
        let fullest = columns.iter().map(|&it| contents[it].distinct).max().unwrap_or(0);
        columns.retain(|&it| {
            (tables > 1 || contents[it].distinct * 2 > fullest)
                && (role != ColumnRole::English || contents[it].filled * 4 > contents[word].filled)
        });
        let numbers = columns.iter().map(|it| (it + 1).to_string()).collect::<Vec<_>>().join(", ");
        match (role, &columns[..]) {
            (ColumnRole::English, &[only]) if quotes_the_word(sample, word, only) => {
                columns.clear()
            }
            (ColumnRole::English, &[only])
                if contents[only].word_score() > 0.9 * contents[only].filled as f64 =>
            {
                warnings.push(Code::EnglishOrWords.with(numbers));
            }
            (ColumnRole::English, [_]) if !chinese.is_empty() => {
                warnings.push(Code::GuessedEnglish.with(numbers));
            }
            (ColumnRole::English, [_, _, ..]) => {
                warnings.push(Code::AmbiguousEnglish.with(numbers));
                columns.clear();
            }
            (ColumnRole::Chinese, _) if columns.len() > tables => {
                warnings.push(Code::AmbiguousChinese.with(numbers));
            }
            _ => {}
        }
        columns.iter().take(tables).for_each(|&column| roles[column] = Some(role));
    }
    for column in like(roles, ColumnRole::Chinese) {
        if !has_headings && column > 0 && roles[column - 1] == Some(ColumnRole::Chinese) {
            roles[column] = Some(ColumnRole::ShiftedChinese);
        }
    }
}

/// Whether a column holds sentences that use the words.
fn has_sentences(sample: &[Row], word: usize, column: usize) -> bool {
    let is_sentence = |cell: &str| cell.split(' ').count() >= 3 && cell.contains(['.', '?', '!']);
    quotes_the_word(sample, word, column)
        && mostly(sample, column, |row| is_sentence(row.cell(column)))
}

/// Whether a column's cells mostly contain the word, as its other forms and its sentences do.
fn quotes_the_word(sample: &[Row], word: usize, column: usize) -> bool {
    mostly(sample, column, |row| {
        row.cell(column).to_lowercase().contains(&row.cell(word).to_lowercase())
    })
}

/// Rows that have nothing in the column, such as titles, do not count.
fn mostly(sample: &[Row], column: usize, holds: impl Fn(&Row) -> bool) -> bool {
    let filled = || sample.iter().filter(|row| !row.cell(column).is_empty());
    filled().filter(|row| holds(row)).count() * 2 > filled().count()
}
