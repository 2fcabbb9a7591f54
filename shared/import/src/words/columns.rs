//! Decides what each column holds: from the caller's options, from its heading, or else from its
//! content.

use shared::message::{Code, Message};

use super::content::{Content, guess_the_rest, is_a_run_of_words};
use super::header::{self, ColumnRole};
use crate::table::{Row, SAMPLE_ROWS, Table};

/// Columns past this many are looked at only if the caller names them.
const MAX_GUESSED: usize = 64;

/// The columns that the caller names. The others are worked out.
#[derive(Clone, Default)]
#[cfg_attr(feature = "server", derive(clap::Args))]
pub struct Choices {
    /// The column of words, as a number from 1 or a heading, or `all` if every cell is a word
    #[cfg_attr(feature = "server", arg(long, value_name = "COLUMN"))]
    pub word_column: Option<Column>,
    /// The column of phonetics, or `none`
    #[cfg_attr(feature = "server", arg(long, value_name = "COLUMN"))]
    pub phonetic_column: Option<Column>,
    /// The column of Chinese meanings, or `none`
    #[cfg_attr(feature = "server", arg(long, value_name = "COLUMN"))]
    pub meaning_zh_column: Option<Column>,
    /// The column of English meanings, or `none`
    #[cfg_attr(feature = "server", arg(long, value_name = "COLUMN"))]
    pub meaning_en_column: Option<Column>,
    /// The column of example sentences, or `none`
    #[cfg_attr(feature = "server", arg(long, value_name = "COLUMN"))]
    pub example_column: Option<Column>,
    /// The column of those sentences' translations, or `none`
    #[cfg_attr(feature = "server", arg(long, value_name = "COLUMN"))]
    pub example_zh_column: Option<Column>,
}

/// A caller's choice of column.
#[derive(Clone, PartialEq, Eq)]
pub enum Column {
    /// Counted from 1.
    Number(usize),
    Heading(String),
    All,
    None,
}

impl From<&str> for Column {
    fn from(text: &str) -> Self {
        match text.trim().to_lowercase().as_str() {
            "all" => Self::All,
            "none" => Self::None,
            other => other.parse().map_or_else(|_| Self::Heading(other.into()), Self::Number),
        }
    }
}

/// How to get entries out of rows.
pub enum Layout {
    /// Each cell is an entry, as in words pasted with commas.
    EveryCell,
    /// One entry for each block of columns. There are several where tables stand side by side.
    Blocks(Vec<Block>),
}

impl Layout {
    /// What a column is read as.
    pub fn role(&self, column: usize) -> ColumnRole {
        let Self::Blocks(blocks) = self else { return ColumnRole::Word };
        let mut roles = blocks
            .iter()
            .flat_map(|block| block.others.iter().copied().chain([(block.word, ColumnRole::Word)]));
        roles.find(|&(it, _)| it == column).map_or(ColumnRole::Other, |(_, role)| role)
    }
}

/// The columns of one entry.
#[derive(Default)]
pub struct Block {
    pub word: usize,
    pub others: Vec<(usize, ColumnRole)>,
}

/// The layout of `rows`, which stand under `headings` if there are any. Uncertain guesses are added
/// to `warnings`.
pub fn layout(
    table: &Table,
    rows: &[Row],
    headings: Option<&[Box<str>]>,
    chosen: &Choices,
    warnings: &mut Vec<Message>,
) -> Result<Layout, Message> {
    let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let choices = [
        (ColumnRole::Word, &chosen.word_column),
        (ColumnRole::Phonetic, &chosen.phonetic_column),
        (ColumnRole::Chinese, &chosen.meaning_zh_column),
        (ColumnRole::English, &chosen.meaning_en_column),
        (ColumnRole::Example, &chosen.example_column),
        (ColumnRole::ExampleChinese, &chosen.example_zh_column),
    ];
    let has_choices = choices.iter().any(|(_, choice)| choice.is_some());
    let may_be_a_run = !has_choices && headings.is_none() && !table.has_directives;
    if chosen.word_column == Some(Column::All) || (may_be_a_run && is_a_run_of_words(sample)) {
        return Ok(Layout::EveryCell);
    }

    let contents: Vec<_> = (0..width.min(MAX_GUESSED)).map(|it| Content::of(sample, it)).collect();
    let mut roles: Vec<Option<ColumnRole>> = vec![None; width.max(1)];
    for (column, role) in roles.iter_mut().enumerate() {
        let named = headings.and_then(|all| header::role(all.get(column)?));
        *role = if table.ignored.contains(&column) || column >= MAX_GUESSED {
            Some(ColumnRole::Other)
        } else {
            named
        };
    }
    let heading = |column: usize| headings.and_then(|all| all.get(column));
    if roles.iter().filter(|&&role| role == Some(ColumnRole::Word)).count() > 1 {
        let vague =
            (0..roles.len()).filter(|&it| heading(it).is_some_and(|it| header::is_vague(it)));
        vague.for_each(|column| roles[column] = Some(ColumnRole::Other));
    }
    // In `单词, 释义, 例句, 翻译`, the last column translates the sentence.
    for column in 1..roles.len() {
        let has_meaning = roles[..column].iter().flatten().any(|&it| is_meaning(it));
        let is_translation = heading(column).is_some_and(|it| header::is_translation(it));
        if roles[column - 1] == Some(ColumnRole::Example) && has_meaning && is_translation {
            roles[column] = Some(ColumnRole::ExampleChinese);
        }
    }
    for (role, choice) in choices {
        let Some(choice) = choice else { continue };
        for (held, content) in roles.iter_mut().zip(&contents) {
            if *held == Some(role)
                || (*held == Some(ColumnRole::Meaning) && content.language() == role)
            {
                *held = Some(ColumnRole::Other);
            }
        }
        if *choice != Column::None || role == ColumnRole::Word {
            roles[resolve(choice, headings, width)?] = Some(role);
        }
    }

    // A table of sentences and their meanings has no other column of words.
    let has_words = |(role, content): (&Option<_>, &Content)| {
        role.map_or(content.word_score() > 0.0, |it| it == ColumnRole::Word)
    };
    if !roles.iter().zip(&contents).any(has_words) && roles.contains(&Some(ColumnRole::Example)) {
        for role in roles.iter_mut().flatten() {
            *role = match *role {
                ColumnRole::Example => ColumnRole::Word,
                ColumnRole::ExampleChinese => ColumnRole::Chinese,
                other => other,
            };
        }
    }
    if !roles.contains(&Some(ColumnRole::Word)) {
        let score = |column: usize| {
            contents
                .get(column)
                .filter(|_| roles[column].is_none())
                .map_or(0.0, Content::word_score)
        };
        let best = (0..width).map(score).fold(0.0, f64::max);
        let column = (0..width).find(|&column| score(column) >= 0.7 * best).unwrap_or(0);
        roles[column] = Some(ColumnRole::Word);
    }
    let is_settled =
        |role| choices.iter().any(|&(chosen, choice)| chosen == role && choice.is_some());
    guess_the_rest(&mut roles, &contents, sample, headings.is_some(), &is_settled, warnings);
    Ok(Layout::Blocks(blocks(&roles, headings.unwrap_or_default())))
}

fn resolve(choice: &Column, headings: Option<&[Box<str>]>, width: usize) -> Result<usize, Message> {
    let (found, name) = match choice {
        Column::Number(number) => (number.checked_sub(1), number.to_string()),
        Column::Heading(name) => (
            headings.unwrap_or_default().iter().position(|it| it.to_lowercase() == *name),
            name.clone(),
        ),
        Column::All => (None, "all".into()),
        Column::None => (None, "none".into()),
    };
    found.filter(|&column| column < width).ok_or_else(|| Code::UnknownColumn.with(name).and(width))
}

fn is_meaning(role: ColumnRole) -> bool {
    matches!(role, ColumnRole::Chinese | ColumnRole::English | ColumnRole::Meaning)
}

fn blocks(roles: &[Option<ColumnRole>], headings: &[Box<str>]) -> Vec<Block> {
    let (mut blocks, mut block, mut has_word) = (Vec::new(), Block::default(), false);
    for (column, role) in roles.iter().enumerate() {
        let starts_another = || {
            let has_meaning = block.others.iter().any(|&(_, role)| is_meaning(role));
            headings.get(column).is_some_and(|it| headings.get(block.word) == Some(it))
                || (has_meaning && roles[column..].iter().flatten().copied().any(is_meaning))
        };
        match role {
            None | Some(ColumnRole::Other) => {}
            Some(ColumnRole::Word) if !has_word => (block.word, has_word) = (column, true),
            Some(ColumnRole::Word) if starts_another() => {
                blocks.push(std::mem::replace(
                    &mut block,
                    Block { word: column, others: Vec::new() },
                ));
            }
            // `Word, English, Chinese`: the second name for the word is its meaning.
            Some(ColumnRole::Word) => block.others.push((column, ColumnRole::Meaning)),
            Some(role) => block.others.push((column, *role)),
        }
    }
    // JSON's keys come in any order, which should not decide between two phonetics.
    block
        .others
        .sort_by_key(|&(column, _)| headings.get(column).is_some_and(|it| &**it == "ukphone"));
    blocks.push(block);
    blocks
}
