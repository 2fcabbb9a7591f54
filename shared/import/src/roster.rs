//! Reads a class roster as a teacher pastes it.

use std::collections::{HashMap, HashSet};

use shared::accounts::{Nickname, Username};
use shared::api::Skipped;
use shared::message::{Code, Message};
use shared::text::{key, tidy};
use shared::words::spelling::is_han;
use unicode_normalization::UnicodeNormalization;

use super::pattern;
use super::table::Text;

const MAX_NAMES: usize = 200;
const MAX_NUMBER_BYTES: usize = 20;
const MAX_LINES: usize = 2 * MAX_NAMES;
/// A comma comes last, since it may also stand inside a name: `Lee, Ann`.
const COLUMN_SEPARATORS: [&str; 4] = ["\t", ";", "|", ","];
/// These separate names even inside a cell.
const NAME_SEPARATORS: [char; 5] = [';', '|', '，', '；', '、'];

pattern! {
    /// A note in brackets, or a group's label in front of its names.
    ASIDE = r"(?m)[(（][^()（）\n]*[)）]|^[^\t\n,:：]*[组排][:：]|^(?i:group|table) \w+:"
}
pattern! {
    /// Numbering, a bullet, or a pupil's number in front of the name.
    MARKER = r"^(?:\d+(?:\.0\b)?[.．)）:：号 ]*|[-*•·●①-⑳] ?)"
}
pattern!(CHINESE_NAME = r"^[\p{Han}·]+\d*$");
pattern! {
    NAME_HEADING = concat!(
        r"(?i)^(?:(?:(?:full|first|last|given|family|student|pupil)(?:'s)?[ _]?|sur|fore)?names?",
        r"|students?|pupils?|(?:学生|中文)?(?:姓 ?名|名字)|学生|姓氏?|名)[:：]?$",
    )
}
pattern! {
    /// What stands above, between or below the names.
    TITLE = concat!(
        r"(?i)名单|名册|年级|班主任|接龙|填写|[合总]计|共\s*\d+\s*人|^例[ :：]|^```|^#+ \p{L}|[\d一二三四五六七八九十]\s*[班组]",
        r"|\b(?:roster|register|class|grade|year|total|teacher)\b",
    )
}
pattern! {
    /// Cells that have letters and are still no name: a sex, a people, a status, an address or a code.
    NOT_A_NAME = r"(?i)^(?:男|女|\w{1,3}族|已\w{1,3}|收到|(?:fe)?male|boy|girl|.*@.*|[a-z]|\w*\d{4}\w*)$"
}

pattern! {
    NUMBER_HEADING = r"(?i)^(?:学 ?号|座 ?号|学籍号|(?:(?:student|pupil|roll|seat)[ _]?)(?:id|no\.?|number))[:：]?$"
}
pattern! {
    /// It is taken for the pupils' numbers if no column is headed as those.
    NUMBERING_HEADING = r"(?i)^(?:序 ?号|编 ?号|号|no\.?|number|id|#)[:：]?$"
}
pattern!(NUMBER = r"\d+");
pattern!(PHONE_NUMBER = r"^(?:1\d{10}|\d{15,})$");

/// Someone who needs an account.
pub struct RosterEntry {
    pub line: usize,
    pub username: Username,
    pub nickname: Nickname,
    /// Their number in the class, or blank.
    pub number: String,
}

struct Row<'a> {
    line: usize,
    text: &'a str,
    cells: Vec<String>,
}

impl Row<'_> {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Whether it is a table's header, even one that calls the names something unforeseen, or has none.
    fn heads_numbers(&self) -> bool {
        let is_first =
            matches!(&self.cells[..], [first, _, ..] if NUMBERING_HEADING.is_match(first));
        let is_named = self.cells.iter().any(|it| NUMBER_HEADING.is_match(it));
        (is_first || is_named) && !NUMBER.is_match(self.text)
    }
}

/// The names, and every other line that is not blank.
pub fn read(text: &str) -> Result<(Vec<RosterEntry>, Vec<Skipped>), Message> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let rows = rows(&text)?;
    let skip = |row: &Row, reason: Message| Skipped::new(row.line, &tidy(row.text), &reason);
    let (mut named, mut skipped, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
    let mut header = None;
    for (row, names) in rows.iter().zip(names(&rows)?) {
        if names.is_none() && row.cells.len() > 1 && row.cells.iter().any(|it| is_name_heading(it))
        {
            header = Some(row);
        }
        let mut numbers = numbers(row, header, names.as_ref().map_or(0, Vec::len)).into_iter();
        match names.as_deref() {
            None => skipped.push(skip(row, Code::Heading.into())),
            Some([]) => skipped.push(skip(row, Code::NoName.into())),
            Some(_) => {}
        }
        for name in names.into_iter().flatten() {
            let number = numbers.next().unwrap_or_default();
            match name.parse().and_then(|nickname| Ok((username(&name, &mut taken)?, nickname))) {
                Ok((username, nickname)) => {
                    named.push(RosterEntry { line: row.line, username, nickname, number })
                }
                Err(reason) => skipped.push(skip(row, reason)),
            }
            if named.len() > MAX_NAMES {
                return Err(Code::RosterTooLong.with(MAX_NAMES));
            }
        }
    }
    if named.is_empty() { Err(Code::RosterEmpty.into()) } else { Ok((named, skipped)) }
}

/// Whether a cell heads a column of people's names.
pub(super) fn is_name_heading(cell: &str) -> bool {
    NAME_HEADING.is_match(cell)
}

/// Each line that has a letter or a digit, with its cells.
fn rows<'a>(text: &'a str) -> Result<Vec<Row<'a>>, Message> {
    let lines = (1..).zip(text.lines()).filter(|(_, text)| text.contains(char::is_alphanumeric));
    let lines: Vec<_> = lines.take(MAX_LINES).collect();
    if lines.len() == MAX_LINES {
        return Err(Code::RosterTooLong.with(MAX_NAMES));
    }
    let lines_with = |separator| lines.iter().filter(|(_, text)| text.contains(separator)).count();
    // On a tie `max_by_key` takes the last, hence the reversal.
    let separator = COLUMN_SEPARATORS.into_iter().rev().max_by_key(|&it| lines_with(it));
    let table = Text::new(&ASIDE.replace_all(text, ""))?;
    let table = table.split(separator.unwrap_or(","), &mut Vec::new())?;
    let row = |(line, text): (usize, &'a str)| {
        let found = table.rows.iter().find(|row| row.line == line);
        let (cells, has_tabs) = (found.iter().flat_map(|row| &row.cells), text.contains('\t'));
        Row { line, text, cells: cells.flat_map(|cell| parts(cell, has_tabs)).collect() }
    };
    Ok(lines.into_iter().map(row).collect())
}

/// A cell, cut wherever it has several names or a name and something else.
fn parts(cell: &str, has_columns: bool) -> Vec<String> {
    let cut = |part: &str| {
        let part = tidy(part.trim().trim_matches(['"', '。']));
        let is_chinese = part.chars().all(|it| is_han(it) || !it.is_alphabetic());
        if is_chinese && !has_columns { chinese_words(&part) } else { vec![part] }
    };
    let is_separator = |it| NAME_SEPARATORS.contains(&it);
    let is_chinese = cell.contains(is_han);
    cell.split(|it| is_separator(it) || (it == ',' && is_chinese)).flat_map(cut).collect()
}

/// Splits at spaces, except those that pad a name of two characters: 王 芳.
fn chinese_words(text: &str) -> Vec<String> {
    let is_half =
        |it: &str| it.chars().count() == 1 && CHINESE_NAME.is_match(it) && !NOT_A_NAME.is_match(it);
    let mut words = Vec::<String>::new();
    for part in text.split(' ') {
        match words.last_mut() {
            Some(half) if is_half(half) => half.push_str(part),
            _ => words.push(part.into()),
        }
    }
    words
}

fn name_in(cell: &str) -> Option<String> {
    let name = MARKER.replace(cell, "");
    let closed_up = name.replace(' ', "");
    let name = if CHINESE_NAME.is_match(&closed_up) { closed_up } else { name.into() };
    let is_name =
        name.contains(char::is_alphabetic) && !NOT_A_NAME.is_match(&name) && !TITLE.is_match(cell);
    is_name.then_some(name)
}

/// Each row's names, or `None` for a title or a header.
fn names(rows: &[Row]) -> Result<Vec<Option<Vec<String>>>, Message> {
    // A class or a role stands in one column on most rows, as no name or heading does.
    let mut counts = HashMap::<_, usize>::new();
    for cell in
        rows.iter().filter(|it| it.cells.len() > 1).flat_map(|it| it.cells.iter().enumerate())
    {
        *counts.entry(cell).or_default() += 1;
    }
    let is_label = |cell| counts.get(&cell).is_some_and(|&it| it > 1 && it * 2 > rows.len());
    let unlabelled = |row| {
        let Row { cells, .. }: &Row = row;
        cells.iter().enumerate().filter(move |&cell| !is_label(cell)).map(|(_, text)| text)
    };
    let is_header = |row| unlabelled(row).any(|cell| NAME_HEADING.is_match(cell));
    let wide_header = rows.iter().find(|row| is_header(row) && row.cells.len() > 1);

    let (mut all, mut header, mut pairs) = (Vec::new(), None::<&Row>, 0);
    let titles = titles_above_numbers(rows);
    for (place, row) in rows.iter().enumerate() {
        let is_separator = |it| matches!(it, '\t' | ',') || NAME_SEPARATORS.contains(&it);
        let is_title = TITLE.is_match(&ASIDE.replace_all(row.text, ""))
            && !row.text.trim().contains(is_separator);
        all.push(match header {
            _ if is_header(row) => {
                header = Some(row);
                None
            }
            _ if is_title || place < titles || row.heads_numbers() => None,
            None if wide_header.is_some_and(|it| row.filled() < it.filled()) => None,
            Some(header) if header.cells.len() > 1 => Some(in_columns(&header.cells, row)),
            // Under a lone heading, `Lee, Ann` is one name.
            Some(_) if row.text.contains(|it: char| it.is_ascii_alphabetic()) => Some(
                name_in(
                    &row.cells.iter().filter_map(|it| name_in(it)).collect::<Vec<_>>().join(" "),
                )
                .into_iter()
                .collect(),
            ),
            _ => {
                let names: Vec<_> = unlabelled(row).filter_map(|it| name_in(it)).collect();
                pairs += usize::from(
                    header.is_none() && names.len() == 2 && row.text.contains(['\t', ',']),
                );
                Some(names)
            }
        });
    }
    // Two columns may be a name in halves, or a pupil and a parent.
    if pairs > 1 && pairs * 2 > all.iter().flatten().count() {
        Err(Code::RosterAmbiguous.into())
    } else {
        Ok(all)
    }
}

/// How many lone cells stand above a list whose every row is numbered, unless its numbers count them as pupils.
fn titles_above_numbers(rows: &[Row]) -> usize {
    let number = |row: &Row| {
        let digits = NUMBER.find(row.text.trim_start()).filter(|it| it.start() == 0)?;
        digits.as_str().parse::<usize>().ok()
    };
    let is_lone = |row: &&Row| row.filled() == 1 && !row.cells[0].is_empty();
    let above = rows.iter().take_while(|it| is_lone(it) && number(it).is_none()).count();
    match Option::<Vec<_>>::from_iter(rows[above..].iter().map(number)).as_deref() {
        Some(&[first, _, ..]) if first != above + 1 => above,
        _ => 0,
    }
}

/// A heading that repeats starts another table; different ones are the parts of one name.
fn in_columns(headings: &[String], row: &Row) -> Vec<String> {
    let columns: Vec<_> =
        (0..headings.len()).filter(|&it| NAME_HEADING.is_match(&headings[it])).collect();
    let parts = columns.iter().map(|&it| key(&headings[it])).collect::<HashSet<_>>().len();
    let name = |columns: &[usize]| {
        // A Chinese surname comes first, whichever column it is in.
        let mut columns = columns.to_vec();
        columns.sort_by_key(|&it| !matches!(headings[it].as_str(), "姓" | "姓氏"));
        let parts = columns.iter().filter_map(|&it| row.cells.get(it));
        name_in(&tidy(&parts.cloned().collect::<Vec<_>>().join(" ")))
    };
    columns.chunks(parts).filter_map(name).collect()
}

/// The numbers of a row's `count` pupils, or none if it is not clear which is whose.
fn numbers(row: &Row, header: Option<&Row>, count: usize) -> Vec<String> {
    let found = match header {
        Some(Row { cells: headings, .. }) => {
            let under = |pattern: &regex::Regex| {
                let cells = headings
                    .iter()
                    .zip(&row.cells)
                    .filter(|(heading, _)| pattern.is_match(heading));
                Vec::from_iter(cells.map(|it| it.1.clone()).filter(|it| !it.is_empty()))
            };
            under(if headings.iter().any(|it| NUMBER_HEADING.is_match(it)) {
                &NUMBER_HEADING
            } else {
                &NUMBERING_HEADING
            })
        }
        None => {
            let leading = |cell: &String| {
                NUMBER.find(cell).filter(|it| it.start() == 0).map(|it| it.as_str().to_owned())
            };
            let mut all = Vec::from_iter(
                row.cells.iter().filter_map(leading).filter(|it| !PHONE_NUMBER.is_match(it)),
            );
            // One pupil's own number is longer than the row's, which may stand in front of it.
            if count == 1 {
                all = Vec::from_iter(all.into_iter().rev().max_by_key(String::len));
            }
            all
        }
    };
    // Full-width digits would sort after all others, and some programs save 7 as 7.0.
    let found: Vec<String> =
        found.iter().map(|it| it.trim_end_matches(".0").nfkc().collect()).collect();
    let fits = found.len() == count && found.iter().all(|it| it.len() <= MAX_NUMBER_BYTES);
    if fits { found } else { Vec::new() }
}

/// The name as a username, numbered if the roster has had it already.
fn username(name: &str, taken: &mut HashSet<String>) -> Result<Username, Message> {
    let mut usernames = (1..).map(|number| Username::from_name(name, number));
    usernames
        .find(|it| it.as_ref().is_ok_and(|it| taken.insert(it.key())) || it.is_err())
        .expect("numbers never run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pupils_numbers_are_kept_however_they_are_set_out() {
        for text in [
            "07 王芳\n12 李明",
            "07.王芳\n12.李明",
            "王芳\t07\t13800001111\n李明\t12\t13800002222",
            "三年级二班名单\n序号,学号,姓名,性别\n1,07,王芳,女\n\n2,12,李明,男",
            "Name;Student ID\r\nAnn Lee;07\r\nBo Chen;12",
            "学号\t姓名\t学号\t姓名\n07\t王芳\t12\t李明",
            "1\t07\t王芳\n2\t12\t李明",
            "学号,姓名\n０７,王芳\n１２,李明",
            "０７ 王芳\n１２ 李明",
            "学号,姓名\n07.0,王芳\n12.0,李明",
            "07.0 Ann Lee\n12.0 Bo Chen",
            "学号,小朋友\n07,王芳\n12,李明",
            "No.,Child\n07,Ann Lee\n12,Bo Chen",
            "学号： 07 王芳\n学号： 12 李明",
            "王芳 座号 07\n李明 座号 12",
        ] {
            let numbers = Vec::from_iter(read(text).unwrap().0.into_iter().map(|it| it.number));
            assert_eq!(numbers, ["07", "12"], "{text}");
        }
        assert!(
            read("姓名,年龄\n王芳,9\n李明,10").unwrap().0.iter().all(|it| it.number.is_empty())
        );
    }

    #[test]
    fn a_title_above_a_list_without_a_header_is_no_pupil() {
        for text in [
            "Autumn term,,\n,,\n1,Ann,3B\n2,Bo,3C",
            "Autumn term\nRobins\n1. Ann\n2. Bo",
            "# Exported: 2027-01-02\n# Source: office\nAnn\nBo",
            "```csv\nAnn\nBo\n```",
            "Ann\n2. Bo",
        ] {
            let names = Vec::from_iter(read(text).unwrap().0.into_iter().map(|it| it.nickname));
            assert_eq!(Vec::from_iter(names.iter().map(Nickname::as_str)), ["Ann", "Bo"], "{text}");
        }
        assert_eq!(read("Ann\n2. Bo\n3. Cy").unwrap().0.len(), 3);
    }

    #[test]
    fn the_headings_of_a_table_without_names_are_no_pupils() {
        assert_eq!(read("学号,性别\n1,女\n2,男").err().map(|it| it.code), Some(Code::RosterEmpty));
    }

    #[test]
    fn a_roster_of_too_many_names_is_refused_however_they_are_set_out() {
        for text in ["Ann\n".repeat(201), "Ann,".repeat(201), "Ann\n".repeat(MAX_LINES)] {
            assert_eq!(read(&text).err().map(|it| it.code), Some(Code::RosterTooLong));
        }
    }
}
