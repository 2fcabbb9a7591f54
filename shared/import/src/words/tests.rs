//! What cannot be a small text file in `tests/fixtures`.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::Workbook;
use shared::api::MAX_IMPORT_BYTES;

use super::position::Position;
use super::*;
use crate::export::{self, Format};
use crate::table::{MAX_CELLS, MAX_ROWS};

fn read(file: impl AsRef<[u8]>) -> ParsedList {
    parse(file.as_ref(), &Options::default()).unwrap()
}

/// An entry as `word|phonetic|zh|en`, without the blanks at the end.
pub fn shown(entry: &Entry) -> String {
    let glosses = [&entry.phonetic, &entry.meaning_zh, &entry.meaning_en];
    let glosses = glosses.map(|it| it.clone().unwrap_or_default()).join("|");
    format!("{}|{glosses}", entry.word.as_str()).trim_end_matches('|').to_owned()
}

fn entries(parsed: &ParsedList) -> Vec<String> {
    parsed.entries.iter().map(shown).collect()
}

fn skipped_lines(parsed: &ParsedList) -> Vec<u32> {
    parsed.skipped.iter().map(|it| it.line).collect()
}

#[test]
fn choosing_one_meaning_leaves_the_other_and_the_report_shows_each_column() {
    use shared::api::Field::*;
    let file = "No,Word,Meaning,Hint\n1,otter,水獭,a river animal\n2,kite,风筝,it flies";
    let columns = Choices { meaning_en_column: Some("hint".into()), ..Choices::default() };
    let parsed = parse(file.as_bytes(), &Options { columns, ..Options::default() }).unwrap();
    assert_eq!(entries(&parsed)[1], "kite||风筝|it flies");
    let fields: Vec<_> = parsed.columns.iter().map(|it| it.field).collect();
    assert_eq!(fields, [None, Some(Word), Some(MeaningZh), Some(MeaningEn)]);
    assert_eq!(parsed.columns[1].heading.as_deref(), Some("Word"));
    assert_eq!(parsed.columns[1].sample, ["otter", "kite"]);
}

#[test]
fn sentences_stay_examples_under_titles() {
    let rows = "otter,水獭,An otter swims.\nkite,风筝,My kite flies.";
    for file in [
        format!("# Exported: 2027-01-02\n# Source: office\n{rows}"),
        format!("```csv\n{rows}\n```"),
    ] {
        let parsed = read(file);
        assert_eq!(entries(&parsed), ["otter||水獭", "kite||风筝"]);
        assert_eq!(parsed.entries[1].example.as_deref(), Some("My kite flies."));
    }
}

#[test]
fn the_encoding_is_named() {
    let text = "otter,水獭\nkite,风筝";
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let files = [text.as_bytes(), &utf16, &encoding_rs::GBK.encode(text).0];
    assert_eq!(files.map(|it| read(it).encoding), ["UTF-8", "UTF-16LE", "GBK"]);
}

#[test]
fn each_entry_has_the_position_by_which_it_can_be_left_out() {
    let parsed = read("otter,\"水獭\n两行\",ant,蚂蚁\n\nkite,风筝,bee,蜜蜂\npear,梨,,");
    let positions = Vec::from_iter(parsed.positions.iter().map(Position::to_string));
    assert_eq!(positions, ["1.1", "1.2", "4.1", "4.2", "5"]);
}

#[test]
fn a_workbook_gives_the_words_of_every_visible_sheet_but_its_notes() {
    let mut book = Workbook::new();
    let first = book.add_worksheet();
    first.write(0, 0, "Week 3").unwrap().write_row(2, 1, ["序号", "单词", "释义"]).unwrap();
    first.write(3, 1, 1).unwrap().write_row(3, 2, ["otter", "水獭"]).unwrap();
    first.write(4, 2, true).unwrap().write(4, 3, "真的").unwrap();
    first.write(1_000_000, 16_000, "x").unwrap();
    book.add_worksheet();
    book.add_worksheet().write(8, 0, "Learn these by Friday").unwrap();
    book.add_worksheet().write_row(0, 0, ["kite", "风筝"]).unwrap();
    book.add_worksheet().set_hidden(true).write(0, 0, "secret").unwrap();
    let parsed = read(book.save_to_buffer().unwrap());
    assert_eq!(entries(&parsed), ["otter||水獭", "true||真的", "kite||风筝"]);
    assert_eq!(skipped_lines(&parsed), [1, 3]);
    assert_eq!(parsed.warnings, [Code::SheetOfNotes.with("Sheet3"), Code::SeveralSheets.with(2)]);
    assert_eq!(parsed.positions[2].to_string(), "4:1");
}

/// Each sheet is its name and its rows, written as `cell,cell;cell,cell`.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, rows) in sheets {
        let rows = rows.split(';').map(|row| row.split(','));
        book.add_worksheet().set_name(*name).unwrap().write_row_matrix(0, 0, rows).unwrap();
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_sheet_of_pupils_is_left_out_unless_it_is_asked_for() {
    for pupils in [
        ("Sheet2", "Ann Lee;Tom O'Neil;Li Ming"),
        ("Sheet2", "No.,Name,Class;1,Ann,3B;2,Tom,3B"),
        ("Sheet2", "姓名,英文名;王芳,Ann;张伟,Tom"),
        ("Sheet2", "英语兴趣班;姓名,英文名,英语成绩;王芳,Ann,90;张伟,Tom,85"),
        ("Sheet2", "First name,Surname,Email;Ann,Lee,ann@school.test;Tom,Wu,tom@school.test"),
        ("Pupils", "Ann;Tom"),
        ("学生名单", "王芳,Ann;张伟,Tom"),
        ("3B", "Ann,F;Tom,M"),
    ] {
        let file = workbook(&[("Unit 1", "otter,水獭;kite,风筝"), pupils]);
        let parsed = read(&file);
        assert_eq!(entries(&parsed), ["otter||水獭", "kite||风筝"], "{pupils:?}");
        assert_eq!(parsed.warnings, [Code::SheetOfNames.with(pupils.0)]);

        let asked = parse(&file, &Options { sheets: vec!["2".into()], ..Options::default() });
        assert!(entries(&asked.unwrap()).iter().any(|it| it.starts_with("Ann")), "{pupils:?}");
    }
    let alone = parse(&workbook(&[("Pupils", "Ann;Tom")]), &Options::default());
    assert_eq!(alone.err().unwrap().warnings, [Code::SheetOfNames.with("Pupils")]);
}

#[test]
fn a_sheet_of_words_with_capitals_is_no_sheet_of_pupils() {
    for words in [
        ("Days", "Monday;Tuesday"),
        ("Places", "New Zealand,新西兰;South Africa,南非"),
        ("Class 3B", "Apple,苹果;Banana,香蕉"),
        ("Students", "name;student"),
        ("School", "Student,学生;Desk,课桌"),
        ("Sheet2", "Name,Meaning;Apple,苹果;Banana,香蕉"),
    ] {
        assert_eq!(read(workbook(&[("Unit 1", "otter"), words])).entries.len(), 3, "{words:?}");
    }
}

#[test]
fn sheets_that_become_lists_each_keep_a_word_that_they_share() {
    let file = workbook(&[("Trees", "bark,树皮;oak,橡树"), ("Dogs", "bark,吠;pup,小狗")]);
    assert_eq!(entries(&read(&file)), ["bark||树皮；吠", "oak||橡树", "pup||小狗"]);

    let omit = vec!["1:2".parse().unwrap()];
    let mut parsed =
        parse(&file, &Options { sheet_lists: true, omit, ..Options::default() }).unwrap();
    assert_eq!(parsed.skipped[0].sheet.as_deref(), Some("Trees"));
    let lists = parsed.lists(Some(&"Year 3".parse().unwrap())).unwrap();
    let lists = lists.iter().map(|(name, entries)| {
        format!(
            "{}: {:?}",
            name.as_ref().unwrap().as_str(),
            Vec::from_iter(entries.iter().map(shown))
        )
    });
    assert_eq!(
        Vec::from_iter(lists),
        [r#"Year 3 Trees: ["bark||树皮"]"#, r#"Year 3 Dogs: ["bark||吠", "pup||小狗"]"#]
    );
    let too_long = "x".repeat(58).parse().unwrap();
    assert_eq!(parsed.lists(Some(&too_long)).err(), Some(Code::SheetNameUnusable.with("Trees")));

    let missing = parse(&file, &Options { sheets: vec!["Cats".into()], ..Options::default() });
    assert_eq!(
        missing.err().unwrap().to_string(),
        "There is no sheet Cats; the workbook has 1 “Trees”, 2 “Dogs”."
    );
}

fn document(body: &str) -> Vec<u8> {
    let namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    let xml = format!(r#"<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>"#);
    archive("word/document.xml", &xml)
}

fn paragraphs(text: &str) -> String {
    text.split('\n').map(|line| format!("<w:p><w:r><w:t>{line}</w:t></w:r></w:p>")).collect()
}

fn grid(rows: &[[&str; 2]]) -> String {
    let cell = |text| format!("<w:tc>{}</w:tc>", paragraphs(text));
    let rows = rows.iter().map(|row| format!("<w:tr>{}</w:tr>", row.map(cell).concat()));
    format!("<w:tbl>{}</w:tbl>", String::from_iter(rows))
}

#[test]
fn lists_in_a_documents_cells_are_matched_line_by_line_or_refused() {
    let parsed = read(document(&grid(&[["apple\nTom\npear\nplum", "苹果\n\n梨\n李子"]])));
    assert_eq!(
        Vec::from_iter(parsed.entries.iter().map(shown)),
        ["apple||苹果", "Tom", "pear||梨", "plum||李子"]
    );
    let uneven = document(&grid(&[["light\nbook\npen", "n. 光\nadj. 轻的\n书\n笔"]]));
    assert_eq!(parse(&uneven, &Options::default()).err().unwrap().cause, Code::UnevenCells.with(1));
}

#[test]
fn a_heading_is_known_by_its_styles_name_whatever_its_id() {
    let heading = r#"<w:p><w:pPr><w:pStyle w:val="1"/></w:pPr><w:r><w:t>Animals</w:t></w:r></w:p>"#;
    let file = document(&[paragraphs("otter"), heading.into(), paragraphs("heron")].concat());
    let mut file = zip::ZipWriter::new_append(Cursor::new(file)).unwrap();
    file.start_file("word/styles.xml", zip::write::SimpleFileOptions::default()).unwrap();
    file.write_all(
        br#"<w:styles><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>"#,
    )
    .unwrap();
    let parsed = read(file.finish().unwrap().into_inner());
    assert_eq!(Vec::from_iter(parsed.entries.iter().map(shown)), ["otter", "heron"]);
}

#[test]
fn a_document_gives_the_words_of_its_tables_and_paragraphs() {
    let parsed = read(document(
        &[
            paragraphs("River animals"),
            grid(&[["单词", "释义"], ["otter", "n.\n水獭"], ["heron\nvole", "苍鹭\n田鼠"]]),
            paragraphs("\n1. kite 风筝\n\nmp3 播放器\nYes, I do. 是的"),
            grid(&[["蚂蚁", "ant"]]),
        ]
        .concat(),
    ));
    assert_eq!(
        entries(&parsed),
        [
            "otter||n. 水獭",
            "heron||苍鹭",
            "vole||田鼠",
            "kite||风筝",
            "Yes, I do.||是的",
            "ant||蚂蚁"
        ]
    );
    assert_eq!((parsed.encoding, skipped_lines(&parsed)), ("docx", vec![1, 2, 9]));
}

#[test]
fn sentences_beside_a_documents_table_are_entries_and_not_its_caption() {
    let parts = [grid(&[["otter", "水獭"]]), paragraphs("How are you?\nI am fine.")];
    assert_eq!(
        entries(&read(document(&parts.concat()))),
        ["otter||水獭", "How are you?", "I am fine."]
    );
}

#[test]
fn a_file_that_is_mostly_skipped_for_its_digits_says_so() {
    let parsed = read("It's 7 o'clock.\t七点了。\nI am 9.\t我九岁。\nHello!\t你好！");
    assert_eq!(parsed.warnings[0], Code::MostlyDigits.with(2).and(3));
}

#[test]
fn a_document_is_read_as_word_shows_it() {
    let parsed = read(document(concat!(
        r#"<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>animals</w:t></w:r></w:p>"#,
        r#"<w:p><w:pPr><w:tabs><w:tab w:val="left"/></w:tabs></w:pPr>"#,
        "<w:r><w:t>ot</w:t></w:r><w:del><w:r><w:delText>x</w:delText></w:r></w:del>",
        "<w:ins><w:r><w:t>ter</w:t><w:tab/><w:t>水獭</w:t></w:r></w:ins>",
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>",
        "<w:r><w:br/><w:t>o&apos;clock</w:t><w:tab/><w:t>&#28857;钟</w:t></w:r></w:p>",
        "<w:p><w:r><w:t>T</w:t><w:noBreakHyphen/><w:t>shirt</w:t><w:tab/><w:t>T恤</w:t></w:r></w:p>",
    )));
    assert_eq!(entries(&parsed), ["otter||水獭", "o'clock||点钟", "T-shirt||T恤"]);
    assert_eq!(skipped_lines(&parsed), [1]);
}

fn archive(name: &str, content: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn what_is_no_word_list_or_too_large_is_refused_with_its_cause() {
    // The unpacked size stands 24 bytes into a file's entry in the central directory.
    let huge = |name| {
        let mut huge = archive(name, "<x/>");
        let entry = huge.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        huge[entry + 24..entry + 28].copy_from_slice(&200_000_001_u32.to_le_bytes());
        huge
    };

    for (file, cause) in [
        (&b" \n"[..], "is empty"),
        ("苹果\n香蕉".as_bytes(), "Line 1 is “苹果”"),
        (b"word,phonetic,meaning", "no usable word"),
        (b"%PDF-1.7\nobj", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"[\"otter\",", "not valid JSON"),
        (&archive("content.xml", "<x/>"), "Save it as docx or xlsx"),
        (&document("<w:p></w:tbl>"), "The document is damaged"),
        (&huge("xl/workbook.xml"), "unpacks to more than 200 MB"),
        (&archive("xl/workbook.xml", &"<a/>".repeat(4_000_001)), "too much text"),
        (&huge("word/document.xml"), "unpacks to more than 200 MB"),
        (&document(&paragraphs("a").repeat(MAX_ROWS + 2)), "200000 rows"),
        (&vec![b'a'; MAX_IMPORT_BYTES + 1], "20 MB"),
        (&b"a\n".repeat(MAX_ROWS + 2), "200000 rows"),
        (format!("[{}]", "{},".repeat(MAX_CELLS / 4)).as_bytes(), "2000000 cells"),
    ] {
        let message = parse(file, &Options::default()).err().expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn any_entry() -> impl Strategy<Value = Entry> {
    let words = "word|A|ant|vitamin a.|'tis|Unit One|café|noun|true|Yes, I do.|How are you?|\
        not only…but also…|be good at (doing) sth.|sit (sat, sat)|(a) few|...years old|fit adj";
    let words = Vec::from_iter(words.split('|'));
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
        "(word|释义|n\\.|sep=|#html:true|[a-cAé猫ə1 \t\n\r,;，\"'/\\[\\]{}:()（）.?…ˈ\u{feff}-]){0,60}".prop_map(String::into_bytes),
    ]) {
        for separator in [None, Some(Separator::Any)] {
            if let Ok(parsed) = parse(&bytes, &Options { separator, ..Options::default() }) {
                prop_assert!(!parsed.entries.is_empty());
            }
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
