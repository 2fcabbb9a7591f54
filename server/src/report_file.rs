//! An assignment's report as a spreadsheet, in the teacher's language.

use import::export;
use rust_xlsxwriter::{Color, Format, Workbook, Worksheet, XlsxError};
use shared::api::{Attainment, Mark, Report, ReportRow};

use crate::names::Language;

/// Each text is in English and in Chinese.
type Text = [&'static str; 2];

const PUPILS: [Text; 7] = [
    ["Number", "学号"],
    ["Name", "姓名"],
    ["State", "状态"],
    ["Late", "逾期"],
    ["Right", "掌握"],
    ["Words", "单词数"],
    ["Marked by", "批改人"],
];
const MISSES: [Text; 4] = [
    ["Word", "单词"],
    ["Meaning", "释义"],
    ["Pupils who missed it", "答错人数"],
    ["What they typed", "错误答案"],
];
const MISSED_COLOUR: Color = Color::RGB(0xFF_D6_D2);
const MISSED: char = '✗';

enum Cell {
    Text(String),
    Number(u32),
}

impl Cell {
    fn text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
        }
    }
}

struct Table {
    name: &'static str,
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

/// The grid of pupils by words.
pub fn csv(report: &Report, language: Language) -> Vec<u8> {
    let Table { header, rows, .. } = grid(report, language);
    export::table(header, rows.into_iter().map(|row| row.into_iter().map(Cell::text)))
}

/// The grid, and a sheet of the missed words.
pub fn xlsx(report: &Report, language: Language) -> Vec<u8> {
    let write = || {
        let mut workbook = Workbook::new();
        for table in [grid(report, language), misses(report, language)] {
            fill(workbook.add_worksheet(), table)?;
        }
        workbook.save_to_buffer()
    };
    write().expect("a report is far inside a workbook's limits")
}

fn fill(sheet: &mut Worksheet, Table { name, header, rows }: Table) -> Result<(), XlsxError> {
    let (bold, missed) =
        (Format::new().set_bold(), Format::new().set_background_color(MISSED_COLOUR));
    sheet.set_name(name)?.set_freeze_panes(1, 2)?;
    for (column, heading) in (0..).zip(header) {
        sheet.write_string_with_format(0, column, heading, &bold)?;
    }
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Number(number) => sheet.write_number(row, column, number)?,
                Cell::Text(text) if text.contains(MISSED) => {
                    sheet.write_string_with_format(row, column, text, &missed)?
                }
                Cell::Text(text) => sheet.write_string(row, column, text)?,
            };
        }
    }
    sheet.autofit();
    Ok(())
}

fn say([english, chinese]: Text, language: Language) -> &'static str {
    if matches!(language, Language::Chinese) { chinese } else { english }
}

fn grid(report: &Report, language: Language) -> Table {
    let row = |ReportRow { name, number, outcome, marks, .. }: &ReportRow| {
        let Attainment { started, done, late, right, marked_by, .. } = outcome.clone();
        let state = match (done, started) {
            (true, _) => ["Finished", "已完成"],
            (_, true) => ["Started", "进行中"],
            _ => ["Not begun", "未开始"],
        };
        let late = if late { say(["Late", "逾期"], language) } else { "" };
        let texts =
            [number.as_str(), name, say(state, language), late].map(|it| Cell::Text(it.into()));
        let right = right.filter(|_| started).map_or(Cell::Text(String::new()), Cell::Number);
        let figures = [
            right,
            Cell::Number(report.assignment.size),
            Cell::Text(marked_by.unwrap_or_default()),
        ];
        texts
            .into_iter()
            .chain(figures)
            .chain(marks.iter().map(|it| Cell::Text(mark(it))))
            .collect()
    };
    let header = PUPILS
        .map(|it| say(it, language).into())
        .into_iter()
        .chain(report.words.iter().map(|it| it.word.clone()));
    Table {
        name: say(["Pupils", "学生"], language),
        header: header.collect(),
        rows: report.items.iter().map(row).collect(),
    }
}

/// `✓` has met the goal, and `○` is on its way. `✗` was missed, and is followed by what was typed.
fn mark(Mark { met, rounds, misses, typed }: &Mark) -> String {
    let sign = if *met {
        "✓"
    } else if *rounds > 0 {
        "○"
    } else {
        ""
    };
    let miss = if *misses > 0 { format!("{MISSED} {}", typed.join("; ")) } else { String::new() };
    format!("{sign} {miss}").trim().into()
}

fn misses(report: &Report, language: Language) -> Table {
    let row = |(place, pupils): (usize, u32)| {
        let card = &report.words[place];
        let meaning = card.meaning_zh.clone().or(card.meaning_en.clone()).unwrap_or_default();
        let typed = Cell::Text(report.wrong_answers(place).join("; "));
        vec![Cell::Text(card.word.clone()), Cell::Text(meaning), Cell::Number(pupils), typed]
    };
    let header = MISSES.map(|it| say(it, language).into()).into();
    Table {
        name: say(["Missed words", "错词"], language),
        header,
        rows: report.most_missed().into_iter().map(row).collect(),
    }
}
