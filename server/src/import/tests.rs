use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shared::words::Entry;

use super::*;
use crate::export::{self, Format};

fn read(file: impl AsRef<[u8]>) -> Parsed {
    parse(file.as_ref(), &Options::default()).unwrap()
}

/// Each entry as `word|phonetic|zh|en`, without the blanks at the end.
fn shown(parsed: &Parsed) -> Vec<String> {
    let show = |it: &Entry| {
        let glosses =
            [&it.phonetic, &it.meaning_zh, &it.meaning_en].map(|it| it.clone().unwrap_or_default());
        format!("{}|{}", it.word.as_str(), glosses.join("|")).trim_end_matches('|').to_owned()
    };
    parsed.entries.iter().map(show).collect()
}

fn skipped_lines(parsed: &Parsed) -> Vec<u32> {
    parsed.skipped.iter().map(|it| it.line).collect()
}

#[track_caller]
fn all_give(expected: &[&str], files: &[&str]) {
    for file in files {
        let parsed = read(file);
        assert_eq!(shown(&parsed), expected, "{file}");
        assert_eq!(parsed.warnings, [], "{file}");
    }
}

#[test]
fn bare_words_come_in_lines_or_pasted_together() {
    all_give(
        &["otter", "sea lion", "kite"],
        &[
            "otter\nsea lion\nkite",
            "\r\notter \r\n\r\n sea  lion\rkite\r\n",
            "otter, sea lion, kite",
            "otter,sea lion,\nkite",
            "otter，sea lion，kite。",
            "otter、sea lion、kite",
            "otter; sea lion; kite;",
            "1. otter\n2) sea lion\n（3）kite",
            "a. otter\nb) sea lion\nc. kite",
            "• otter\n- sea lion\n③kite",
            "1\totter\n2\tsea lion\n3\tkite",
            "Word\notter\nsea lion\nkite",
            "This week's words\n\nUnit 3\notter\nsea lion\nUnit Four\nkite",
            "第三周单词\notter\nsea lion\nkite",
            r#"["otter", "sea lion", "kite"]"#,
            r#"{"name": "animals", "words": ["otter", "sea lion", "kite"]}"#,
        ],
    );
}

#[test]
fn words_with_meanings_come_in_any_table_or_line() {
    all_give(
        &["otter||水獭", "sea lion||海狮", "kite||风筝"],
        &[
            "otter\t水獭\nsea lion\t海狮\nkite\t风筝",
            "otter,水獭\nsea lion,海狮\nkite,风筝",
            "水獭;otter\n海狮;sea lion\n风筝;kite",
            "otter，水獭\nsea lion，海狮\nkite，风筝",
            ",1,otter,n.,水獭\n,2,sea lion,n.,海狮\n,,,,\n,3,kite,n.,风筝",
            "Animals and toys,,\n\nNo.,MEANING,Word\n1,水獭,otter\n2,海狮,sea lion\nNo.,MEANING,Word\n3,风筝,kite",
            "三年级单词表\n英文单词\t中文意思\notter\t水獭\nsea lion\t海狮\nkite\t风筝",
            "sep=;\nEnglish;Chinese\notter;水獭\nsea lion;海狮\nkite;风筝",
            "| word | 释义 |\n|---|---|\n| otter | 水獭 |\n| sea lion | 海狮 |\n| kite | 风筝 |",
            "otter,水獭,sea lion,海狮\nkite,风筝,,",
            "单词,释义,单词,释义\notter,水獭,sea lion,海狮\nkite,风筝",
            "Animals\t\notter\t水獭\nsea lion\t海狮\nkite\t风筝",
            "Spring Term\notter 水獭\nsea lion：海狮\nkite风筝",
            "1、otter - 水獭\n2、sea lion——海狮\n3、kite = 风筝",
            "水獭 otter\n海狮：sea lion\n风筝 - kite",
            "otter 水獭, sea lion 海狮, kite 风筝",
            "#separator:tab\n#html:true\n#deck column:1\nZoo\t<b>otter</b>\t水獭\nSea\tsea&nbsp;lion\t海狮<br>\nToys\tkite[sound:k.mp3]\t风筝",
            r#"{"otter": "水獭", "sea lion": ["海狮"], "kite": "风筝"}"#,
            r#"[["otter", "水獭"], ["sea lion", "海狮"], ["kite", "风筝"]]"#,
            "{\"headWord\": \"otter\", \"content\": {\"trans\": [{\"tranCn\": \"水獭\"}]}}\n\
         {\"headWord\": \"sea lion\", \"content\": {\"trans\": [{\"tranCn\": \"海狮\"}]}}\n\
         {\"headWord\": \"kite\", \"content\": {\"trans\": [{\"tranCn\": \"风筝\"}]}}",
        ],
    );
}

#[test]
fn phonetics_are_found_and_separators_inside_meanings_are_kept() {
    all_give(
        &["leave|liːv|v. 离开,留下", "kite|kait|n. 风筝"],
        &[
            "leave [liːv] v. 离开,留下\nkite[kait]n. 风筝",
            "leave /liːv/ v. 离开,留下\nkite/kait/ n. 风筝",
            "leave,[liːv],\"v. 离开,留下\"\nkite,[kait],n. 风筝",
            "leave,[liːv],v. 离开,留下\nkite,[kait],n. 风筝",
            "释义;音标;单词\nv. 离开,留下;liːv;leave\nn. 风筝;kait;kite",
            r#"[{"name": "leave", "trans": ["v. 离开,留下"], "usphone": "liːv", "ukphone": "x"},
            {"name": "kite", "trans": ["n. 风筝"], "usphone": "kait"}]"#,
        ],
    );
}

#[test]
fn english_meanings_are_told_from_words_parts_of_speech_and_examples() {
    all_give(
        &["otter|||a river animal", "kite|||a toy that flies"],
        &[
            "otter,a river animal\nkite,a toy that flies",
            "a river animal\totter\na toy that flies\tkite",
            "otter,noun,a river animal\nkite,noun,a toy that flies",
            "otter: a river animal\nkite - a toy that flies",
            "Term,Example,Definition\notter,It swims.,a river animal\nkite,It flies.,a toy that flies",
        ],
    );
    all_give(
        &["otter||水獭", "kite||风筝"],
        &["otter,水獭,An otter swims.\nkite,风筝,My kite flies."],
    );
    all_give(&["colour", "a.m."], &["headword,pos,CEFR\ncolour/color,noun,A1\na.m./AM,adverb,A1"]);
}

#[test]
fn several_entries_on_a_line_are_all_found() {
    all_give(
        &["otter||水獭", "sea lion||海狮", "kite||n. 风筝 v. 放风筝"],
        &[
            "1. otter 水獭  2. sea lion 海狮\n3. kite n. 风筝 v. 放风筝",
            "otter 水獭\u{b}sea lion 海狮 kite n. 风筝 v. 放风筝",
        ],
    );
    all_give(&["otter||水獭", "kite||风筝"], &["水獭 otter 风筝 kite"]);
    all_give(
        &["otter", "sea lion", "kite"],
        &[
            "otter    sea lion    kite",
            "otter\u{3000}sea lion\u{b}kite",
            "1. otter 2. sea lion 3. kite",
        ],
    );
    all_give(&["otter|||a river animal"], &["otter     a river animal"]);
}

#[test]
fn a_word_ends_where_a_teacher_would_say_it_does() {
    for (line, entry) in [
        ("otter n 水獭", "otter||n 水獭"),
        ("glad Adj. 高兴", "glad||Adj. 高兴"),
        ("can modal v. 能", "can||modal v. 能"),
        ("modern art 现代艺术", "modern art||现代艺术"),
        ("水獭 n. otter", "otter||水獭 n."),
        ("水獭 otter n.", "otter||水獭"),
        ("水獭 otter /ˈɒtə/", "otter|ˈɒtə|水獭"),
        ("T-shirt T恤衫", "T-shirt||T恤衫"),
        ("watch TV看电视", "watch TV||看电视"),
        ("cat kæt 猫", "cat|kæt|猫"),
        ("turn right/left 转弯", "turn right||转弯"),
        ("#html:true\n<b>un</b>happy\t难过<br>不快", "unhappy||难过 不快"),
    ] {
        all_give(&[entry], &[line]);
    }
}

#[test]
fn a_phrase_that_would_be_cut_short_and_a_heading_in_the_middle_are_skipped() {
    for line in [
        "ask sb/sth for help 求助",
        "turn on/off the light 开关灯",
        "take (a) photo 拍照",
        "7 days a week 每周七天",
        "Section A",
        "Words and Expressions",
        "今天听写Unit three",
    ] {
        let parsed = read(format!("China\nJapan\notter 水獭\n{line}\nkite 风筝"));
        assert_eq!((parsed.entries.len(), skipped_lines(&parsed)), (4, vec![4]), "{line}");
    }
}

#[test]
fn no_meaning_is_lost_to_an_untidy_table() {
    all_give(
        &["otter||水獭", "kite||风筝", "ant||蚂蚁"],
        &[
            "otter\t水獭\nkite\t\t风筝\nant\t蚂蚁",
            "otter,水獭\nkite，风筝\nant,蚂蚁",
            "单词类别\t英文\t中文\npet\totter\t水獭\ntoy\tkite\t风筝\npet\tant\t蚂蚁",
            "Name,Word,Meaning\nred team,otter,水獭\nblue team,kite,风筝\nred team,ant,蚂蚁",
        ],
    );
    all_give(&["run||跑；经营"], &["单词,释义1,释义2\nrun,跑,经营"]);
    all_give(&["otter", "ant", "kite"], &["序号,单词,序号,单词\n1,otter,3,ant\n2,kite"]);
    let synonyms = read("big,大\nlarge,大\nhuge,大\nsmall,小\nlittle,小\ntiny,小");
    assert!(synonyms.entries.iter().all(|entry| entry.meaning_zh.is_some()));
    assert!(
        read("otter\t\"水獭\nkite\t风筝\"\nant\t蚂蚁").warnings[0].to_string().contains("line 1")
    );
}

#[test]
fn a_first_row_that_is_an_entry_is_no_header() {
    all_give(
        &["word||单词", "meaning||意思"],
        &["word,单词\nmeaning,意思", "word 单词\nmeaning 意思"],
    );
    all_give(&["name", "class", "number"], &["name, class, number", "name\nclass\nnumber"]);
    assert_eq!(read("name, class, number, phone\nage, school, grade, teacher").entries.len(), 8);
}

#[test]
fn letter_headings_are_skipped_but_a_and_i_are_words() {
    all_give(&["ant", "bee", "ibis"], &["A\nant\n\nB\nbee\n\nI\nibis"]);
    all_give(&["a", "ant", "I", "ibis"], &["a\nant\n\nI\nibis"]);
    all_give(&["a||art.一个", "ant||n.蚂蚁"], &["A\n\na art.一个\nant n.蚂蚁"]);
}

#[test]
fn every_line_is_imported_or_reported_by_its_number() {
    let parsed = read(
        "otter,\"水獭\n两行\"\n\n\nmp3,播放器\nT恤,衣服\napp的le,苹果\nOtter,重复\n,没有词\nkite,风筝",
    );
    assert_eq!(parsed.lines, [1, 10]);
    assert_eq!(skipped_lines(&parsed), [5, 6, 7, 8, 9]);
    assert_eq!(parsed.skipped[0].reason, "A word cannot contain “3”.");
    assert_eq!(parsed.skipped[3].reason, "It repeats line 1.");
}

#[test]
fn a_meaning_may_stand_under_its_word_but_a_section_title_is_none() {
    all_give(
        &["otter||水獭", "kite||n. 风筝"],
        &["otter\n水獭\nkite\nn. 风筝", "第三周\n1. otter\n水獭\n\n2. kite\nn. 风筝"],
    );
    all_give(
        &["otter", "ant", "kite", "ball", "pear", "plum"],
        &["动物\notter\nant\n玩具\nkite\nball\n水果\npear\nplum"],
    );
}

#[test]
fn a_meaning_may_stand_above_its_word_too() {
    let expected = ["otter||水獭", "kite||风筝", "ant||蚂蚁", "pear||梨"];
    all_give(&expected, &["水獭\notter\n风筝\nkite\n蚂蚁\nant\n梨\npear"]);
}

#[test]
fn with_any_separator_every_typed_word_is_taken_or_reported() {
    let typed = "english, word，mp3、kite 风筝，纸鸢; ant\t[ænt]\t蚂蚁\n1、vole, shrew\notter: small, furry";
    let parsed =
        parse(typed.as_bytes(), &Options { separator: Some("any".into()), ..Options::default() })
            .unwrap();
    let expected = [
        "english",
        "word",
        "kite||风筝，纸鸢",
        "ant|ænt|蚂蚁",
        "vole",
        "shrew",
        "otter|||small, furry",
    ];
    assert_eq!(shown(&parsed), expected);
    assert_eq!(parsed.skipped.iter().map(|it| &it.text).collect::<Vec<_>>(), ["mp3"]);
}

#[test]
fn words_with_only_spaces_between_them_get_a_warning() {
    assert_eq!(read("otter kite ant").warnings, [Code::OnePhrase.into()]);
}

#[test]
fn a_quote_that_is_never_closed_swallows_nothing() {
    assert_eq!(
        shown(&read("otter,\"水獭\nkite,风筝\nant,蚂蚁")),
        ["otter||\"水獭", "kite||风筝", "ant||蚂蚁"]
    );
}

#[test]
fn an_ambiguous_column_is_named_and_can_be_chosen() {
    let file = "otter,a river animal,swims very well\nkite,a toy that flies,needs some wind";
    let guessed = read(file);
    assert_eq!(shown(&guessed), ["otter", "kite"]);
    assert!(guessed.warnings[0].to_string().contains("columns 2, 3"), "{:?}", guessed.warnings);

    let choose =
        |column: &str| Options { meaning_en_column: Some(column.into()), ..Options::default() };
    let chosen = parse(file.as_bytes(), &choose("3")).unwrap();
    assert_eq!((shown(&chosen)[1].as_str(), chosen.warnings.len()), ("kite|||needs some wind", 0));
    let refusal = parse(file.as_bytes(), &choose("9")).err().unwrap();
    assert_eq!(refusal.to_string(), "There is no column 9; the file has 3.");

    assert_eq!(read("otter,水獭,learn first\nkite,风筝,learn later").warnings.len(), 1);

    let pairs = "big,large\nsmall,tiny";
    assert_eq!((shown(&read(pairs))[0].as_str(), read(pairs).warnings.len()), ("big|||large", 1));
    let all = Options { word_column: Some(Column::All), ..Options::default() };
    assert_eq!(shown(&parse(pairs.as_bytes(), &all).unwrap()), ["big", "large", "small", "tiny"]);
}

#[test]
fn choosing_one_meaning_leaves_the_other_and_the_report_shows_each_column() {
    use shared::api::Field::*;
    let file = "No,Word,Meaning,Hint\n1,otter,水獭,a river animal\n2,kite,风筝,it flies";
    let options = Options { meaning_en_column: Some("hint".into()), ..Options::default() };
    let parsed = parse(file.as_bytes(), &options).unwrap();
    assert_eq!(shown(&parsed)[1], "kite||风筝|it flies");
    let fields: Vec<_> = parsed.columns.iter().map(|it| it.field).collect();
    assert_eq!(fields, [None, Some(Word), Some(MeaningZh), Some(MeaningEn)]);
    assert_eq!(parsed.columns[1].heading.as_deref(), Some("Word"));
    assert_eq!(parsed.columns[1].sample, ["otter", "kite"]);
}

#[test]
fn each_encoding_gives_the_same_words_and_is_named() {
    let text = "otter,水獭\nkite,风筝";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gbk = encoding_rs::GBK.encode(text).0;
    for (bytes, name) in
        [(format!("\u{feff}{text}").as_bytes(), "UTF-8"), (&utf16, "UTF-16LE"), (&gbk, "GBK")]
    {
        let parsed = read(bytes);
        assert_eq!((parsed.encoding, shown(&parsed)), (name, shown(&read(text))));
    }
    assert_eq!(read("otter,[?t?],水獭").warnings, [Code::LostSymbols.into()]);
    let wrong = Options { charset: Some("utf-8".into()), ..Options::default() };
    assert!(parse(&gbk, &wrong).unwrap().warnings[0].to_string().contains("not valid UTF-8"));
}

#[test]
fn a_workbook_gives_the_words_of_every_visible_sheet() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let first = book.add_worksheet();
    first.write(0, 0, "Week 3").unwrap().write_row(2, 1, ["序号", "单词", "释义"]).unwrap();
    first.write(3, 1, 1).unwrap().write_row(3, 2, ["otter", "水獭"]).unwrap();
    first
        .write(4, 2, true)
        .unwrap()
        .write(4, 3, "真的")
        .unwrap()
        .write(1_000_000, 16_000, "x")
        .unwrap();
    book.add_worksheet();
    book.add_worksheet().write(8, 0, "Learn these by Friday").unwrap();
    book.add_worksheet().write_row(0, 0, ["kite", "风筝"]).unwrap();
    book.add_worksheet().set_hidden(true).write(0, 0, "secret").unwrap();
    let parsed = read(book.save_to_buffer().unwrap());
    assert_eq!(shown(&parsed), ["otter||水獭", "true||真的", "kite||风筝"]);
    assert_eq!(skipped_lines(&parsed), [1, 3, 9]);
    assert!(parsed.warnings[0].to_string().starts_with("2 sheets"));
}

fn archive(name: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(b"<x/>").unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn what_is_no_word_list_or_too_large_is_refused_with_its_cause() {
    // The unpacked size stands 24 bytes into a file's entry in the central directory.
    let mut huge = archive("xl/workbook.xml");
    let entry = huge.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&200_000_001_u32.to_le_bytes());

    for (file, cause) in [
        (&b" \n"[..], "is empty"),
        ("苹果\n香蕉".as_bytes(), "Line 1 is “苹果”"),
        (b"word,phonetic,meaning", "no usable word"),
        (b"%PDF-1.7\nobj", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"[\"otter\",", "not valid JSON"),
        (&archive("word/document.xml"), "not an Excel workbook"),
        (&huge, "unpacks to more than 200 MB"),
        (&vec![b'a'; MAX_IMPORT_BYTES + 1], "20 MB"),
        (&b"a\n".repeat(MAX_ROWS + 2), "200000 rows"),
        (format!("[{}]", "{},".repeat(MAX_CELLS / 4)).as_bytes(), "4000000 cells"),
    ] {
        let message = parse(file, &Options::default()).err().expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn any_entry() -> impl Strategy<Value = Entry> {
    let words = &["word", "A", "ant", "vitamin a.", "'tis", "Unit One", "café", "noun", "true"][..];
    let gloss = || "[-=+@'\",;/\\[\\] a猫\t]{0,6}";
    (prop::sample::select(words), gloss(), gloss(), gloss()).prop_map(|(word, phonetic, zh, en)| {
        Entry::new(word.parse().unwrap(), &phonetic, &zh, &en).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn any_bytes_give_words_or_a_refusal(bytes in prop_oneof![
        prop::collection::vec(any::<u8>(), 0..200),
        "(word|释义|n\\.|sep=|#html:true|[a-cAé猫ə1 \t\n\r,;，\"'/\\[\\]{}:()（\u{feff}-]){0,60}".prop_map(String::into_bytes),
    ]) {
        if let Ok(parsed) = parse(&bytes, &Options::default()) {
            prop_assert!(!parsed.entries.is_empty());
        }
    }

    #[test]
    fn an_export_runs_no_formula_and_imports_back_unchanged(
        mut entries in prop::collection::vec(any_entry(), 1..6),
    ) {
        entries.sort_by_key(|entry| entry.word.key());
        entries.dedup_by_key(|entry| entry.word.key());
        for format in [Format::Csv, Format::Json] {
            let back = read(export::write(&entries, format)).entries;
            prop_assert_eq!(&back, &entries);
        }
        for record in csv::Reader::from_reader(&export::write(&entries, Format::Csv)[..]).records() {
            prop_assert!(!record.unwrap().iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])));
        }
    }
}
