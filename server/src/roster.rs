//! Reads a class roster as a teacher pastes it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use shared::accounts::{MAX_NAME_CHARS, Nickname, Username};
use shared::api::Skipped;
use shared::message::{Code, Message};
use shared::text::{key, tidy};

const MAX_NAMES: usize = 200;
const MAX_LINES: usize = 2 * MAX_NAMES;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\t,;|，；、]"));
/// Numbering, a bullet, or a pupil's number in front of the name.
static MARKER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[(（]?\d+[.．)）:：号 ]*|[-*•·●①-⑳] ?)"));
static CHINESE_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\p{Han}·]+\d*$"));
static NAME_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^(?:(?:(?:full|first|last|given|family|student|pupil)(?:'s)?[ _]?|sur|fore)?names?",
        r"|students?|pupils?|(?:学生|中文)?(?:姓 ?名|名字)|学生)[:：]?$",
    ))
});
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)名单|名册|年级|[\d一二三四五六七八九十)）] ?班|\b(?:roster|register|class|grade|year)\b",
    )
});
/// Cells that have letters and are still no name: a sex, an address or a code.
static NOT_A_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:男|女|[mf]|(?:fe)?male|boy|girl|.*@.*|\w*\d{4}\w*)$"));

/// Someone who needs an account.
pub struct Named {
    pub line: usize,
    pub username: Username,
    pub nickname: Nickname,
}

struct Row<'a> {
    line: usize,
    text: &'a str,
    cells: Vec<String>,
}

/// The names, and every other line that is not blank.
pub fn read(text: &str) -> Result<(Vec<Named>, Vec<Skipped>), Message> {
    let lines = (1..).zip(text.lines()).filter(|(_, text)| text.contains(char::is_alphanumeric));
    let rows: Vec<_> =
        lines.take(MAX_LINES).map(|(line, text)| Row { line, text, cells: cells(text) }).collect();
    if rows.len() == MAX_LINES {
        return Err(Code::RosterTooLong.with(MAX_NAMES));
    }

    let header = rows.iter().position(|row| row.cells.iter().any(|it| NAME_HEADING.is_match(it)));
    let is_title = |row: &&Row| TITLE.is_match(row.text) && !SEPARATOR.is_match(row.text.trim());
    let (above, rows) =
        rows.split_at(header.map_or_else(|| rows.iter().take_while(is_title).count(), |it| it + 1));
    let skip = |row: &Row, reason: Message| Skipped::new(row.line, &tidy(row.text), &reason);
    let mut skipped: Vec<_> = above.iter().map(|row| skip(row, Code::Heading.into())).collect();

    let names = match header {
        Some(header) => under_header(&above[header].cells, rows),
        None => without_header(rows)?,
    };
    if names.iter().flatten().count() > MAX_NAMES {
        return Err(Code::RosterTooLong.with(MAX_NAMES));
    }
    let (mut named, mut taken) = (Vec::new(), HashSet::new());
    for (row, names) in rows.iter().zip(names) {
        if names.is_empty() {
            skipped.push(skip(row, Code::NoName.into()));
        }
        for name in names {
            match name.parse().and_then(|nickname| Ok((username(&name, &mut taken)?, nickname))) {
                Ok((username, nickname)) => {
                    named.push(Named { line: row.line, username, nickname })
                }
                Err(reason) => skipped.push(skip(row, reason)),
            }
        }
    }
    if named.is_empty() { Err(Code::RosterEmpty.into()) } else { Ok((named, skipped)) }
}

fn cells(line: &str) -> Vec<String> {
    let mut cells = Vec::new();
    for cell in SEPARATOR.split(line).map(|cell| tidy(cell.trim().trim_matches(['"', '。']))) {
        // Chinese names have no spaces, except where one of two characters is padded: 王 芳.
        let parts: Vec<_> = cell.split(' ').collect();
        let is_whole = |part: &&str| part.chars().count() > 1 || !CHINESE_WORD.is_match(part);
        let is_latin = cell.contains(|it: char| it.is_ascii_alphabetic());
        if !is_latin && parts.iter().all(|it| is_whole(it) || NOT_A_NAME.is_match(it)) {
            cells.extend(parts.into_iter().map(String::from));
        } else {
            cells.push(cell);
        }
    }
    cells
}

fn name_in(cell: &str) -> Option<String> {
    let name = MARKER.replace(cell, "");
    let closed_up = name.replace(' ', "");
    let name = if CHINESE_WORD.is_match(&closed_up) { closed_up } else { name.into() };
    (name.contains(char::is_alphabetic) && !NOT_A_NAME.is_match(&name)).then_some(name)
}

/// A heading that repeats starts another table; different ones are the parts of one name.
fn under_header(headings: &[String], rows: &[Row]) -> Vec<Vec<String>> {
    let columns: Vec<_> =
        (0..headings.len()).filter(|&it| NAME_HEADING.is_match(&headings[it])).collect();
    let parts = columns.iter().map(|&it| key(&headings[it])).collect::<HashSet<_>>().len();
    let names = |row: &Row| {
        let name = |columns: &[usize]| {
            // Under a lone heading, numbering may have made a cell of its own.
            let cell = |&it: &usize| {
                if headings.len() == 1 { row.cells.last() } else { row.cells.get(it) }
            };
            name_in(&columns.iter().filter_map(cell).cloned().collect::<Vec<_>>().join(" "))
        };
        columns.chunks(parts).filter_map(name).collect()
    };
    rows.iter().map(names).collect()
}

fn without_header(rows: &[Row]) -> Result<Vec<Vec<String>>, Message> {
    // A class or a group stands in one column on many rows, as no name does.
    let mut counts = HashMap::<_, usize>::new();
    for cell in
        rows.iter().filter(|it| it.cells.len() > 1).flat_map(|it| it.cells.iter().enumerate())
    {
        *counts.entry(cell).or_default() += 1;
    }
    let is_label = |cell| {
        let (_, text): (usize, &String) = cell;
        TITLE.is_match(text) || counts.get(&cell).is_some_and(|&it| it > 1 && it * 2 > rows.len())
    };
    let names_of = |row| {
        let Row { cells, .. }: &Row = row;
        let cells = cells.iter().enumerate().filter(|&cell| !is_label(cell));
        cells.filter_map(|(_, cell)| name_in(cell)).collect()
    };
    let names: Vec<Vec<_>> = rows.iter().map(names_of).collect();

    // Two to a row may be two pupils, a name in halves, or a pupil and a parent.
    let is_table =
        names.len() > 1 && names.iter().filter(|it| it.len() == 2).count() * 2 > names.len();
    let has_columns =
        rows.iter().zip(&names).any(|(row, it)| it.len() > 1 && row.text.contains('\t'));
    if is_table || (has_columns && names.len() > 1) {
        Err(Code::RosterAmbiguous.into())
    } else {
        Ok(names)
    }
}

/// The name without what a username cannot have, and numbered if the roster has had it already.
fn username(name: &str, taken: &mut HashSet<String>) -> Result<Username, Message> {
    let stem: String =
        name.chars().filter(|&it| Username::allows(it)).take(MAX_NAME_CHARS - 3).collect();
    let mut username: Username = stem.parse()?;
    for number in 2.. {
        if taken.insert(username.key()) {
            break;
        }
        username = format!("{stem}{number}").parse()?;
    }
    Ok(username)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Vec<String> {
        read(text).expect(text).0.iter().map(|it| it.nickname.as_str().to_owned()).collect()
    }

    #[test]
    fn a_chinese_roster_gives_the_same_names_however_it_is_pasted() {
        for text in [
            "王芳\n李小明\n张伟",
            "\u{feff}王芳 \r\n\r\n李小明\r\n张伟\r\n",
            "王芳、李小明、张伟。",
            "王芳，李小明，张伟",
            "王芳 李小明　张伟",
            "1. 王芳\n2、李小明\n03 张 伟",
            "三年级（2）班名单\n王　芳\n李小明\n张伟",
            "20260101\t王芳\t女\n20260102\t李小明\t男\n20260103\t张伟\t男",
            "1 王芳 女\n2 李小明 男\n3 张伟 男",
            "三班\t王芳\n三班\t李小明\n四班\t张伟",
            "花名册\n学号\t姓名\t家长\n1\t王芳\t王强\n2\t李小明\t李军\n3\t张伟\t张丽",
            "序号,姓名,序号,姓名\n1,王芳,2,李小明\n3,张伟,,",
            "姓名\n1、王芳\n2、李小明\n3、张伟",
        ] {
            assert_eq!(names(text), ["王芳", "李小明", "张伟"], "{text}");
        }
    }

    #[test]
    fn so_does_an_english_one() {
        for text in [
            "Ann Lee\nTom O'Neil",
            "Ann Lee, Tom O'Neil",
            "Class 3B\n\n1) Ann Lee\n• Tom O'Neil",
            "NAME;Email\n\"Ann Lee\";ann@school.test\n\"Tom O'Neil\";",
            "S2601\tAnn Lee\tF\nS2602\tTom O'Neil\tM",
            "First name\tLast name\tHouse\nAnn\tLee\tRed\nTom\tO'Neil\tBlue",
        ] {
            assert_eq!(names(text), ["Ann Lee", "Tom O'Neil"], "{text}");
        }
    }

    #[test]
    fn namesakes_get_numbered_usernames_and_every_other_line_is_reported() {
        let (named, skipped) =
            read(&format!("Name\nAnn Lee\n42\nann lee\n{}", "a".repeat(33))).unwrap();
        let usernames: Vec<_> = named.iter().map(|it| it.username.as_str()).collect();
        assert_eq!(usernames, ["AnnLee", "annlee2"]);
        let reasons: Vec<_> = skipped.iter().map(|it| (it.line, it.code.as_str())).collect();
        assert_eq!(reasons, [(1, "heading"), (3, "no_name"), (5, "nickname_invalid")]);
    }

    #[test]
    fn what_cannot_be_read_with_certainty_is_refused_with_its_cause() {
        for (text, code) in [
            (" \n12\n", Code::RosterEmpty),
            ("Lee, Ann\nO'Neil, Tom", Code::RosterAmbiguous),
            ("王芳\t王强\n李小明\t李军", Code::RosterAmbiguous),
            (&"Ann\n".repeat(201), Code::RosterTooLong),
            (&"Ann,".repeat(201), Code::RosterTooLong),
        ] {
            assert_eq!(read(text).err().map(|it| it.code), Some(code), "{text}");
        }
    }
}
