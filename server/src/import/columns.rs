//! Decides what each column holds: by the caller's word, by its heading, or else by its content.

use shared::message::{Code, Message};

use super::guess::{Content, guess_the_rest, is_a_run_of_words};
use super::header::{self, Role};
use super::table::{Row, SAMPLE_ROWS, Table};
use super::{Column, Options};

/// Columns past this many are looked at only if the caller names them.
const MAX_GUESSED: usize = 64;

/// How to get entries out of rows.
pub enum Layout {
    /// Each cell is an entry, as in words pasted with commas.
    EveryCell,
    /// One entry for each block of columns. There are several where tables stand side by side.
    Blocks(Vec<Block>),
}

impl Layout {
    /// What a column is read as.
    pub fn role(&self, column: usize) -> Role {
        let Self::Blocks(blocks) = self else { return Role::Word };
        let mut roles = blocks
            .iter()
            .flat_map(|block| block.others.iter().copied().chain([(block.word, Role::Word)]));
        roles.find(|&(it, _)| it == column).map_or(Role::Other, |(_, role)| role)
    }
}

/// The columns of one entry.
#[derive(Default)]
pub struct Block {
    pub word: usize,
    pub others: Vec<(usize, Role)>,
}

/// The layout of `rows`, which stand under `headings` if there are any. Doubts go in `warnings`.
pub fn layout(
    table: &Table,
    rows: &[Row],
    headings: Option<&[Box<str>]>,
    options: &Options,
    warnings: &mut Vec<Message>,
) -> Result<Layout, Message> {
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
    let heading = |column: usize| headings.and_then(|all| all.get(column));
    if roles.iter().filter(|&&role| role == Some(Role::Word)).count() > 1 {
        let vague =
            (0..roles.len()).filter(|&it| heading(it).is_some_and(|it| header::is_vague(it)));
        vague.for_each(|column| roles[column] = Some(Role::Other));
    }
    for (role, choice) in choices {
        let Some(choice) = choice else { continue };
        for (held, content) in roles.iter_mut().zip(&contents) {
            if *held == Some(role) || (*held == Some(Role::Meaning) && content.language() == role) {
                *held = Some(Role::Other);
            }
        }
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

fn blocks(roles: &[Option<Role>], headings: &[Box<str>]) -> Vec<Block> {
    let is_meaning = |role| matches!(role, Role::Chinese | Role::English | Role::Meaning);
    let (mut blocks, mut block, mut has_word) = (Vec::new(), Block::default(), false);
    for (column, role) in roles.iter().enumerate() {
        let starts_another = || {
            let has_meaning = block.others.iter().any(|&(_, role)| is_meaning(role));
            headings.get(column).is_some_and(|it| headings.get(block.word) == Some(it))
                || (has_meaning && roles[column..].iter().flatten().copied().any(is_meaning))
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
