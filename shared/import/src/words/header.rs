//! The names that people and programs give their columns, and finding the row that has them.

use super::grammar;
use crate::table::Row;

/// How far down a header may be, under titles and notes.
const DEEPEST: usize = 12;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    Word,
    Phonetic,
    Chinese,
    English,
    /// A meaning in either language, which each cell shows for itself.
    Meaning,
    /// Chinese that has slipped a column to the right, and counts only where there is no other.
    ShiftedChinese,
    Example,
    ExampleChinese,
    /// Something that the bank does not keep.
    Other,
}

/// Latin names match whole. Chinese ones match anywhere in a short cell, so their order matters.
const NAMES: [(ColumnRole, &str); 8] = [
    (
        ColumnRole::ExampleChinese,
        "examplezh sentencezh exampletranslation sentencetranslation examplechinese \
        例句翻译 例句译文 例句中文 例句释义 例句意思 例句汉语 中文例句 句子翻译 句意",
    ),
    (ColumnRole::Example, "example examples sentence sentences examplesentence exampleen 例句"),
    (
        ColumnRole::Other,
        "no id number index pos partofspeech type class unit lesson level cefr rank tag tags \
        note notes 序号 编号 词性 单元 备注 等级 页码 类别 分类",
    ),
    (
        ColumnRole::Phonetic,
        "phonetic phonetics pronunciation ipa usphone ukphone us uk 音标 发音 读音",
    ),
    (
        ColumnRole::English,
        "meaningen englishmeaning englishdefinition definitionen 英文释义 英语释义 英文解释 英释",
    ),
    (
        ColumnRole::Chinese,
        "meaningzh chinesemeaning chinesetranslation chinese zh cn trancn 中文 汉语",
    ),
    (
        ColumnRole::Meaning,
        "meaning meanings definition definitions translation translations trans gloss \
        explanation back 释义 意思 词义 含义 解释 翻译 背面",
    ),
    (
        ColumnRole::Word,
        "word words headword term vocabulary vocab spelling phrase english englishword en \
        name front 单词 单字 词汇 生词 词语 短语 英文 英语 正面",
    ),
];

/// The role that a heading names, if it is a known one.
pub fn role(heading: &str) -> Option<ColumnRole> {
    let heading = heading.to_lowercase();
    let letters: String = heading.chars().filter(|it| it.is_alphabetic()).collect();
    let before_note = heading.split(['(', '（']).next().unwrap_or_default().trim();
    let is_short = letters.chars().count() <= 16;
    let matches = |name: &str| match name.is_ascii() {
        true => name == letters,
        false => is_short && letters.contains(name),
    };
    let find =
        |test: &dyn Fn(&str) -> bool| NAMES.iter().find(|(_, names)| names.split(' ').any(test));
    find(&matches).or_else(|| find(&|name| name == before_note)).map(|&(role, _)| role)
}

/// Whether a heading says only that its column is a translation, and not what of.
pub fn is_translation(heading: &str) -> bool {
    ["translation", "翻译", "译文", "中文翻译"].contains(&heading.trim().to_lowercase().as_str())
}

/// Whether a heading means the word column only if no other heading does.
pub fn is_vague(heading: &str) -> bool {
    heading.eq_ignore_ascii_case("name")
}

/// The index of the header among the first rows, if there is one.
pub fn find(rows: &[Row]) -> Option<usize> {
    for (index, row) in rows.iter().enumerate().take(DEEPEST) {
        let roles: Vec<_> = row.filled().filter_map(role).collect();
        let Some(next) = rows.get(index + 1) else {
            // A row with nothing under it is a header only if it names both a word and a gloss.
            let has_gloss =
                roles.iter().any(|role| ![ColumnRole::Word, ColumnRole::Other].contains(role));
            return (has_gloss && roles.contains(&ColumnRole::Word)).then_some(index);
        };
        // It takes two roles, since `word,单词` is an entry, and `name, class` is two of them.
        let is_telling =
            |cell: &str| !is_vague(cell) && role(cell).is_some_and(|it| it != ColumnRole::Other);
        if roles.iter().any(|&other| other != roles[0]) && row.filled().any(is_telling) {
            return Some(index);
        }
        let has_word = row.filled().any(|cell| grammar::split(cell).is_ok());
        match row.filled().collect::<Vec<_>>()[..] {
            [only] if roles == [ColumnRole::Word] && heads_one_column(only, next) => {
                return Some(index);
            }
            [_] if !has_word || index == 0 => {}
            [_] if rows[index..].iter().take(DEEPEST).any(|row| row.filled().count() > 1) => {}
            _ if has_word => return None,
            _ => {}
        }
    }
    None
}

/// Whether the first line of a one-column list is its heading. Most heading names, such as `term`,
/// are more likely to be its first word.
fn heads_one_column(heading: &str, next: &Row) -> bool {
    let is_plain =
        ["word", "words", "headword", "vocabulary"].contains(&heading.to_lowercase().as_str());
    let is_chinese = grammar::has_chinese(heading) && grammar::split(heading).is_err();
    (is_plain || is_chinese) && next.filled().count() == 1
}
