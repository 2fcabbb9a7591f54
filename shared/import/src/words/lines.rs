//! Turns text into a table, by finding what separates a word from its meaning.

use shared::message::{Code, Message};

use super::gloss::is_part_of_speech;
use super::{brackets, grammar, pieces};
use crate::pattern;
use crate::table::{Row, SAMPLE_ROWS, Table, Text};

/// Enough of a line to tell what separates its parts.
const SAMPLE_BYTES: usize = 4000;
/// In order of preference, should two fit equally well.
const SEPARATORS: [&str; 7] = ["\t", ";", ",", "|", "，", "、", "；"];
/// Commas past this many in a row are not those of its word.
const MAX_OWN_COMMAS: usize = 4;

pattern! {
    /// A separator of the writer's own making, which Quizlet allows.
    OWN_SEPARATOR = r"[/\\|#@*~^+_;<>$%&]{2,}"
}

/// What stands between the cells of a line.
#[derive(Clone, PartialEq, Eq)]
pub enum Separator {
    Text(String),
    /// Nothing: each line is read whole.
    None,
    /// There are no columns or titles, only entries as someone types them.
    Any,
}

impl From<&str> for Separator {
    fn from(name: &str) -> Self {
        let text = match name.trim().to_lowercase().as_str() {
            _ if name.is_empty() => return Self::None,
            "none" => return Self::None,
            "any" => return Self::Any,
            "tab" | "\\t" => "\t",
            "comma" => ",",
            "semicolon" => ";",
            "space" => " ",
            "pipe" => "|",
            "colon" => ":",
            _ => name,
        };
        Self::Text(text.into())
    }
}

pub fn table(
    mut text: Text,
    chosen: Option<&Separator>,
    warnings: &mut Vec<Message>,
) -> Result<Table, Message> {
    let stated = chosen.cloned().or(text.stated_separator.as_deref().map(Separator::from));
    let between_sides = match &stated {
        Some(Separator::Text(separator)) => vec![separator.as_str()],
        Some(_) => Vec::new(),
        None => vec!["\t", ","],
    };
    if let Some(cards) = between_sides.into_iter().find_map(|it| one_card_a_line(&text.body, it)) {
        text.body = cards;
    }
    match stated.unwrap_or_else(|| likeliest_separator(&text.body)) {
        Separator::Any => text.cut(pieces::typed),
        Separator::None => text.cut(pieces::side_by_side),
        // A misspelt name, such as `tabs`, must not pass for a separator.
        Separator::Text(separator)
            if separator.chars().count() > 1 && !text.body.contains(&separator) =>
        {
            Err(Code::UnknownSeparator.with(separator))
        }
        Separator::Text(separator) => {
            let mut table = text.split(&separator, warnings)?;
            if separator == "," {
                let width = table.usual_width();
                table.rows.iter_mut().for_each(|row| rejoin_word(row, width));
            }
            Ok(table)
        }
    }
}

/// Quizlet can end each card with a semicolon, which puts a whole set on one line.
fn one_card_a_line(text: &str, between_sides: &str) -> Option<String> {
    let text = text.trim();
    if text.contains('\n') || (between_sides == "," && text.contains(", ")) {
        return None;
    }
    let (first, rest) = text.split_once(between_sides)?;
    let (middle, last) = rest.rsplit_once(between_sides)?;
    let mut cards = format!("{first}{between_sides}");
    for piece in middle.split(between_sides) {
        let (meaning, word) =
            piece.rsplit_once(';').filter(|(_, word)| grammar::is_bare_word(word))?;
        cards.extend([meaning, "\n", word, between_sides]);
    }
    Some(cards + last.trim_end_matches(';'))
}

/// The separator that best sets words apart, unless the lines read better whole: the commas in
/// `leave v. 离开,留下` separate nothing.
fn likeliest_separator(text: &str) -> Separator {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS);
    let sample: Vec<_> =
        lines.map(|line| &line[..line.floor_char_boundary(SAMPLE_BYTES)]).collect();
    let own = sample.iter().find_map(|line| OWN_SEPARATOR.find(line)).map(|it| it.as_str());

    let mut best = (sample.iter().map(|line| fit_whole(line)).sum(), Separator::None);
    for separator in SEPARATORS.into_iter().chain(own) {
        let fit: usize = sample.iter().map(|line| fit_split(line, separator)).sum();
        if fit > best.0 {
            best = (fit, Separator::Text(separator.into()));
        }
    }
    best.1
}

fn fit_whole(line: &str) -> usize {
    let is_entry = grammar::split(line.trim()).is_ok_and(|parts| !parts.is_bare());
    2 * usize::from(is_entry || grammar::has_own_comma(line))
}

fn fit_split(line: &str, separator: &str) -> usize {
    let Some((first, _)) = line.split_once(separator) else { return 0 };
    if brackets::are_open(first)
        || (matches!(separator, "," | "，") && grammar::has_own_comma(line))
    {
        return 0;
    }
    let cells = line.split(separator).take(20).map(|cell| cell.trim().trim_matches('"'));
    let cells = cells.filter(|cell| cell.contains(char::is_alphabetic) && !grammar::is_deck(cell));
    let is_bare = |parts: grammar::Parts| parts.is_bare() || is_part_of_speech(&parts.meaning);
    let bare: Vec<_> = cells.map(|cell| grammar::split(cell).ok().map(is_bare)).collect();
    match bare[..] {
        [Some(true), ..] => 3,
        [_, _, ..] if bare.iter().all(|&it| it == Some(false)) => 3,
        [None, ..] if bare.contains(&Some(true)) => 2 + usize::from(grammar::has_chinese(line)),
        _ => 0,
    }
}

/// Mends a row that is too wide because nobody quoted `Yes, I do.` or `sit (sat, sat)`.
fn rejoin_word(row: &mut Row, width: usize) {
    let extra = row.cells.len().saturating_sub(width);
    if !(1..=MAX_OWN_COMMAS).contains(&extra) {
        return;
    }
    let Some(start) =
        row.cells.iter().position(|it| it.contains(|it: char| it.is_ascii_alphabetic()))
    else {
        return;
    };
    let Some(joined) = row.cells.get(start..=start + extra).map(|it| it.join(", ")) else { return };
    let is_one_word = brackets::are_open(&row.cells[start]) || grammar::has_own_comma(&joined);
    if is_one_word && grammar::is_bare_word(&joined) {
        row.cells.splice(start..=start + extra, [joined.into()]);
    }
}
