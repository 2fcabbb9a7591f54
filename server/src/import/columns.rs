//! Decides what each column holds: by the caller's word, by its heading, or else by its content.

use std::collections::HashSet;

use super::header::{self, Role};
use super::table::{Row, SAMPLE_ROWS, Table};
use super::{Column, ImportError, Options, line};

/// Columns past this many are looked at only if the caller names them.
const MAX_GUESSED: usize = 64;

/// How to get entries out of rows.
pub enum Layout {
    /// Each cell is an entry, as in words pasted with commas.
    EveryCell,
    /// One entry for each block of columns. There are several where tables stand side by side.
    Blocks(Vec<Block>),
}

/// The columns of one entry.
#[derive(Default)]
pub struct Block {
    pub word: usize,
    pub others: Vec<(usize, Role)>,
}

/// What a sample of one column's filled cells is like.
#[derive(Default)]
struct Content {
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
    fn of(sample: &[Row], column: usize) -> Self {
        let (mut content, mut seen) = (Self::default(), HashSet::new());
        for cell in sample.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()) {
            let is_code =
                !cell.contains(' ') && cell.contains(|it: char| it.is_ascii_digit() || it == '_');
            content.filled += 1;
            content.phonetic += usize::from(line::is_phonetic(cell));
            content.chinese += usize::from(line::has_chinese(cell));
            content.part_of_speech += usize::from(line::is_part_of_speech(cell));
            content.prose += usize::from(cell.contains(char::is_alphabetic) && !is_code);
            if let (true, Ok(parts)) = (seen.insert(cell), line::split(cell)) {
                let weight = if parts.is_bare() { 1.0 } else { 0.5 };
                content.words += weight / parts.word.as_str().split(' ').count() as f64;
            }
        }
        content.distinct = seen.len();
        content
    }

    fn mostly(&self, count: usize) -> bool {
        count * 2 > self.filled
    }

    fn word_score(&self) -> f64 {
        if self.mostly(self.part_of_speech) || self.mostly(self.phonetic) {
            0.0
        } else {
            self.words
        }
    }

    /// What it holds, given that it is not the main column of words.
    fn role(&self) -> Role {
        // A few values over and over are labels, such as units or topics.
        let is_label = self.filled >= 4 && self.distinct * 3 <= self.filled;
        match () {
            _ if self.mostly(self.phonetic) => Role::Phonetic,
            _ if self.mostly(self.part_of_speech) || is_label => Role::Other,
            _ if self.mostly(self.chinese) => Role::Chinese,
            _ if self.mostly(self.prose) => Role::English,
            _ => Role::Other,
        }
    }
}

/// The layout of `rows`, which stand under `headings` if there are any. Doubts go in `warnings`.
pub fn layout(
    table: &Table,
    rows: &[Row],
    headings: Option<&[Box<str>]>,
    options: &Options,
    warnings: &mut Vec<String>,
) -> Result<Layout, ImportError> {
    let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let choices = [
        (Role::Word, &options.word_column),
        (Role::Phonetic, &options.phonetic_column),
        (Role::Chinese, &options.meaning_zh_column),
        (Role::English, &options.meaning_en_column),
    ];
    let has_choices = choices.iter().any(|(_, choice)| choice.is_some());
    let may_be_a_run = !has_choices && headings.is_none() && table.directives.is_empty();
    if options.word_column == Some(Column::All) || (may_be_a_run && is_a_run_of_words(sample)) {
        return Ok(Layout::EveryCell);
    }

    let contents: Vec<_> = (0..width.min(MAX_GUESSED)).map(|it| Content::of(sample, it)).collect();
    let mut roles: Vec<Option<Role>> = vec![None; width.max(1)];
    for (column, role) in roles.iter_mut().enumerate() {
        let named = headings.and_then(|all| header::role(all.get(column)?));
        *role = if table.ignored.contains(&column) || column >= MAX_GUESSED {
            Some(Role::Other)
        } else {
            named
        };
    }
    for (role, choice) in choices {
        let Some(choice) = choice else { continue };
        let is_meaning = |it| matches!(it, Role::Chinese | Role::English);
        let is_replaced = |it: Role| it == role || (it == Role::Meaning && is_meaning(role));
        roles
            .iter_mut()
            .filter(|it| it.is_some_and(is_replaced))
            .for_each(|it| *it = Some(Role::Other));
        if *choice != Column::None || role == Role::Word {
            roles[resolve(choice, headings, width)?] = Some(role);
        }
    }

    if !roles.contains(&Some(Role::Word)) {
        let score = |column: usize| {
            contents
                .get(column)
                .filter(|_| roles[column].is_none())
                .map_or(0.0, Content::word_score)
        };
        let best = (0..width).map(score).fold(0.0, f64::max);
        let column = (0..width).find(|&column| score(column) >= 0.7 * best).unwrap_or(0);
        roles[column] = Some(Role::Word);
    }
    let is_settled =
        |role| choices.iter().any(|&(chosen, choice)| chosen == role && choice.is_some());
    guess_the_rest(&mut roles, &contents, sample, headings.is_some(), &is_settled, warnings);
    Ok(Layout::Blocks(blocks(&roles)))
}

fn resolve(
    choice: &Column,
    headings: Option<&[Box<str>]>,
    width: usize,
) -> Result<usize, ImportError> {
    let (found, name) = match choice {
        Column::Number(number) => (number.checked_sub(1), number.to_string()),
        Column::Heading(name) => (
            headings.unwrap_or_default().iter().position(|it| it.to_lowercase() == *name),
            name.clone(),
        ),
        Column::All => (None, "all".into()),
        Column::None => (None, "none".into()),
    };
    let message =
        || ImportError::BadOption(format!("there is no column {name}; the file has {width}"));
    found.filter(|&column| column < width).ok_or_else(message)
}

/// Whether the cells are words side by side, and not a word with its meaning or part of speech.
fn is_a_run_of_words(sample: &[Row]) -> bool {
    let wide: Vec<_> = sample.iter().filter(|row| row.filled().count() > 1).collect();
    let cells: Vec<_> = wide.iter().flat_map(|row| row.filled().take(SAMPLE_ROWS)).collect();
    let parts: Vec<_> = cells.iter().filter_map(|cell| line::split(cell).ok()).collect();
    let bare = parts.iter().filter(|parts| parts.is_bare()).count();
    let spaces: usize = parts.iter().map(|parts| parts.word.as_str().matches(' ').count()).sum();
    let labels = cells.iter().filter(|cell| line::is_part_of_speech(cell)).count();

    let are_alike = bare == 0 || bare == parts.len();
    let are_words =
        parts.len() * 4 >= cells.len() * 3 && spaces * 2 <= parts.len() && labels * 5 < cells.len();
    let could_be_pairs =
        bare > 0 && wide.len() > 1 && wide.iter().all(|row| row.filled().count() == 2);
    are_alike && are_words && !could_be_pairs
}

/// Fills in the roles that no heading or choice gave, where only one column can have them.
fn guess_the_rest(
    roles: &mut [Option<Role>],
    contents: &[Content],
    sample: &[Row],
    has_headings: bool,
    is_settled: &dyn Fn(Role) -> bool,
    warnings: &mut Vec<String>,
) {
    let word = roles.iter().position(|&role| role == Some(Role::Word)).unwrap_or(0);
    let like = |roles: &[Option<Role>], role| -> Vec<usize> {
        (0..contents.len())
            .filter(|&it| roles[it].is_none() && contents[it].role() == role)
            .collect()
    };

    // Tables side by side: more words, between one column of Chinese and another.
    let chinese = like(roles, Role::Chinese);
    for pair in chinese.windows(2).filter(|_| !is_settled(Role::Word)) {
        let has_words = |&it: &usize| contents[it].word_score() > 0.4 * contents[it].filled as f64;
        if let Some(column) =
            (pair[0] + 1..pair[1]).filter(|&it| it > word && roles[it].is_none()).find(has_words)
        {
            roles[column] = Some(Role::Word);
        }
    }
    let tables = roles.iter().filter(|&&role| role == Some(Role::Word)).count();

    for (role, what) in [
        (Role::Phonetic, "phonetic"),
        (Role::Chinese, "Chinese meaning"),
        (Role::English, "English meaning"),
    ] {
        let covers = |it: Role| it == role || (it == Role::Meaning && role != Role::Phonetic);
        // Under a header, Latin text with an unknown heading is too often something else.
        if is_settled(role)
            || roles.iter().flatten().copied().any(covers)
            || (has_headings && role == Role::English)
        {
            continue;
        }
        let mut columns = like(roles, role);
        // A stray note or two does not make a column a rival to a full one.
        let fullest = columns.iter().map(|&it| contents[it].filled).max().unwrap_or(0);
        columns.retain(|&it| {
            (tables > 1 || contents[it].filled * 2 > fullest)
                && (role != Role::English || contents[it].filled * 4 > contents[word].filled)
        });
        let numbers = columns.iter().map(|it| (it + 1).to_string()).collect::<Vec<_>>().join(", ");
        match (role, &columns[..]) {
            (Role::English, &[only]) if quotes_the_word(sample, word, only) => columns.clear(),
            (Role::English, &[only])
                if contents[only].word_score() > 0.9 * contents[only].filled as f64 =>
            {
                warnings.push(format!("Column {numbers} was taken as the {what}. If it is more words, set the word column to all."));
            }
            (Role::English, [_]) if !chinese.is_empty() => {
                warnings.push(format!("Column {numbers} was taken as the {what}."));
            }
            (Role::English, [_, _, ..]) => {
                warnings.push(format!("Any of columns {numbers} could be the {what}, so none was taken. Choose one to use it."));
                columns.clear();
            }
            (Role::Chinese, _) if columns.len() > tables => {
                warnings.push(format!(
                    "Any of columns {numbers} could be the {what}. The first was taken."
                ));
            }
            _ => {}
        }
        columns.iter().take(tables).for_each(|&column| roles[column] = Some(role));
    }
}

/// Whether a column holds example sentences.
fn quotes_the_word(sample: &[Row], word: usize, column: usize) -> bool {
    let quotes =
        |row: &&Row| row.cell(column).to_lowercase().contains(&row.cell(word).to_lowercase());
    sample.iter().filter(quotes).count() * 2 > sample.len()
}

fn blocks(roles: &[Option<Role>]) -> Vec<Block> {
    let is_meaning = |role| matches!(role, Role::Chinese | Role::English | Role::Meaning);
    let (mut blocks, mut block, mut has_word) = (Vec::new(), Block::default(), false);
    for (column, role) in roles.iter().enumerate() {
        let starts_another = || {
            block.others.iter().any(|&(_, role)| is_meaning(role))
                && roles[column..].iter().flatten().copied().any(is_meaning)
        };
        match role {
            None | Some(Role::Other) => {}
            Some(Role::Word) if !has_word => (block.word, has_word) = (column, true),
            Some(Role::Word) if starts_another() => {
                blocks.push(std::mem::replace(
                    &mut block,
                    Block { word: column, others: Vec::new() },
                ));
            }
            // `Word, English, Chinese`: the second name for the word is its meaning.
            Some(Role::Word) => block.others.push((column, Role::Meaning)),
            Some(role) => block.others.push((column, *role)),
        }
    }
    blocks.push(block);
    blocks
}
