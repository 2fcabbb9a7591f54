//! Reads a class roster as a teacher pastes it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use shared::accounts::{MAX_NAME_CHARS, Nickname, Username};
use shared::api::Skipped;
use shared::message::{Code, Message};
use shared::text::{key, tidy};
use shared::words::spelling::is_han;

const MAX_NAMES: usize = 200;
const MAX_LINES: usize = 2 * MAX_NAMES;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\t,;|，；、]"));
/// A note in brackets, or a group's label in front of its names.
static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"[(（][^()（）]*[)）]|^[^\t,:：]*[组排][:：]|^(?i:group|table) \w+:")
});
/// Numbering, a bullet, or a pupil's number in front of the name.
static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:\d+[.．)）:：号 ]*|[-*•·●①-⑳] ?)"));
static CHINESE_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\p{Han}·]+\d*$"));
static NAME_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^(?:(?:(?:full|first|last|given|family|student|pupil)(?:'s)?[ _]?|sur|fore)?names?",
        r"|students?|pupils?|(?:学生|中文)?(?:姓 ?名|名字)|学生)[:：]?$",
    ))
});
/// What stands above, between or below the names.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)名单|名册|年级|班主任|接龙|填写|[合总]计|共\s*\d+\s*人|^例[ :：]|[\d一二三四五六七八九十]\s*[班组]",
        r"|\b(?:roster|register|class|grade|year|total|teacher)\b",
    ))
});
/// Cells that have letters and are still no name: a sex, a people, a status, an address or a code.
static NOT_A_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:男|女|\w{1,3}族|已\w{1,3}|收到|(?:fe)?male|boy|girl|.*@.*|[a-z]|\w*\d{4}\w*)$",
    )
});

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

impl Row<'_> {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The names, and every other line that is not blank.
pub fn read(text: &str) -> Result<(Vec<Named>, Vec<Skipped>), Message> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = (1..).zip(text.lines()).filter(|(_, text)| text.contains(char::is_alphanumeric));
    let rows: Vec<_> =
        lines.take(MAX_LINES).map(|(line, text)| Row { line, text, cells: cells(text) }).collect();
    if rows.len() == MAX_LINES {
        return Err(Code::RosterTooLong.with(MAX_NAMES));
    }

    let skip = |row: &Row, reason: Message| Skipped::new(row.line, &tidy(row.text), &reason);
    let (mut named, mut skipped, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
    for (row, names) in rows.iter().zip(names(&rows)?) {
        match names.as_deref() {
            None => skipped.push(skip(row, Code::Heading.into())),
            Some([]) => skipped.push(skip(row, Code::NoName.into())),
            Some(_) => {}
        }
        for name in names.into_iter().flatten() {
            match name.parse().and_then(|nickname| Ok((username(&name, &mut taken)?, nickname))) {
                Ok((username, nickname)) => {
                    named.push(Named { line: row.line, username, nickname })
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

fn cells(line: &str) -> Vec<String> {
    let line = ASIDE.replace_all(line, "");
    let cells = SEPARATOR.split(&line).map(|cell| tidy(cell.trim().trim_matches(['"', '。'])));
    let is_parted_by_spaces = |cell: &str| {
        !line.contains('\t') && cell.chars().all(|it| is_han(it) || !it.is_alphabetic())
    };
    cells
        .flat_map(|cell| if is_parted_by_spaces(&cell) { chinese_words(&cell) } else { vec![cell] })
        .collect()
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
    for row in rows {
        let is_title = TITLE.is_match(&ASIDE.replace_all(row.text, ""))
            && !SEPARATOR.is_match(row.text.trim());
        all.push(match header {
            _ if is_header(row) => {
                header = Some(row);
                None
            }
            _ if is_title => None,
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

/// A heading that repeats starts another table; different ones are the parts of one name.
fn in_columns(headings: &[String], row: &Row) -> Vec<String> {
    let columns: Vec<_> =
        (0..headings.len()).filter(|&it| NAME_HEADING.is_match(&headings[it])).collect();
    let parts = columns.iter().map(|&it| key(&headings[it])).collect::<HashSet<_>>().len();
    let name = |columns: &[usize]| {
        name_in(&tidy(
            &columns
                .iter()
                .filter_map(|&it| row.cells.get(it))
                .cloned()
                .collect::<Vec<_>>()
                .join(" "),
        ))
    };
    columns.chunks(parts).filter_map(name).collect()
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
            "姓名\n王芳、李小明、张伟",
            "一班名单\n姓名\n王芳\n李小明\n二班名单\n姓名\n张伟",
            "王芳\t学生\n李小明\t学生\n张伟\t学生",
            "王芳\n李小明\n姓名\n张伟",
            "姓名\t性别\n王 芳\t女\n李 小明\t男\n张伟\t男",
            "第一组：王芳、李小明\n第二组：张伟",
            "1\t王芳\t女\t汉族\n2\t李小明\t男\t回族\n3\t张伟\t男\t满族",
            "班主任：赵老师\n王芳（班长）\n李小明(男)\n（3）张伟\n共3人",
            "王 芳  李小明  张 伟",
            "#接龙\n请家长填写孩子姓名\n例 张三\n1. 王芳 已完成\n2. 李小明\n3. 张伟 收到",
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
            "1,Ann Lee,3B\r2,Tom O'Neil,3C",
            "sep=,\nSpring report,,\nNo,Name,Class\n1,Ann Lee,3B\n2,Tom O'Neil,3C",
            "Name\nAnn, Lee\nTom, O'Neil\nTotal: 2",
            "Class 3B\n\n1) Ann Lee\n• Tom O'Neil",
            "NAME;Email\n\"Ann Lee\";ann@school.test\n\"Tom O'Neil\";",
            "S2601\tAnn Lee\tF\nS2602\tTom O'Neil\tM",
            "First name\tLast name\tHouse\nAnn\tLee\tRed\nTom\tO'Neil\tBlue",
        ] {
            assert_eq!(names(text), ["Ann Lee", "Tom O'Neil"], "{text}");
        }
    }

    #[test]
    fn rows_of_several_names_give_them_all() {
        assert_eq!(names("Иван Петров\n김 민수"), ["Иван Петров", "김 민수"]);
        assert_eq!(names("王芳、李明\n张伟、刘洋").len(), 4);
        assert_eq!(names("王芳\t李明\t张伟\n刘洋\t赵一\t钱二").len(), 6);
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
