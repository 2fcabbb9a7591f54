//! Importing through the API: sentences, sheets, and what a setter's own words become.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rust_xlsxwriter::Workbook;
use serde_json::{Value, json};

use crate::support::TestApp;

/// Each sheet is its name and its one column.
fn workbook(sheets: &[(&str, &[&str])]) -> Vec<u8> {
    let mut book = Workbook::new();
    for &(name, cells) in sheets {
        book.add_worksheet().set_name(name).unwrap().write_column(0, 0, cells.to_vec()).unwrap();
    }
    book.save_to_buffer().unwrap()
}

fn fields<const N: usize>(value: &Value, names: [&str; N]) -> Value {
    names.iter().map(|name| value[name].clone()).collect()
}

#[test]
fn a_sentence_can_be_addressed_practised_and_exported() {
    let app = TestApp::start();
    let (admin, pupil) = (&app.admin, app.sign_up("mei", "player"));
    let longest = "When the rain stopped, we went out to fly our kites by the river, \
        and we did not come home until it was almost midnight.";
    assert_eq!(longest.len(), 120);
    let sentences = ["How are you?", "not only…but also…", "be good at (doing) sth.", longest];
    admin.import("list=Talk", sentences.join("\n")).expect(200);
    let export =
        |list: &str, format| admin.get(&format!("/bank/export?list={list}&format={format}"));
    for format in ["csv", "json"] {
        admin.import(&format!("list={format}"), export("Talk", format).text).expect(200);
        assert_eq!(admin.column(&format!("/words?list={format}"), "word"), sentences);
    }

    for sentence in sentences {
        let path = utf8_percent_encode(sentence, NON_ALPHANUMERIC);
        assert_eq!(admin.get(&format!("/words/{path}")).expect(200).json["word"], sentence);
        admin.patch(&format!("/words/{path}"), json!({ "meaning_zh": "句子" })).expect(200);
        if sentence != longest {
            admin.delete(&format!("/lists/Talk/words/{path}")).expect(204);
        }
    }
    let attempt = pupil.attempt(json!({ "list": "Talk" }));
    assert_eq!(attempt["look_ms"], 12_000);
    let typed = longest.to_lowercase().replace([',', '.'], "");
    assert_eq!(pupil.answer(&attempt, &typed).expect(200).json["correct"], true);
}

#[test]
fn sheets_become_lists_all_together_or_not_at_all() {
    let app = TestApp::start();
    let mei = app.setter("mei");
    let (one, two): (&[_], &[_]) = (&["quokka 袋鼠", "numbat"], &["quokka 短尾矮袋鼠", "bilby"]);
    for (name, status, code) in
        [("CET-4", 403, "list_not_yours"), ("fuuuck", 422, "list_name_refused")]
    {
        mei.import("sheet_lists", workbook(&[("Unit 1", one), (name, two)])).refused(status, code);
    }
    mei.import("sheet_lists", "quokka").refused(422, "no_sheets");
    mei.get("/lists/Unit 1").expect(404);
    mei.get("/words/quokka").expect(404);

    let file = workbook(&[("Unit 1", one), ("Pupils", &["Ann Lee"]), ("Unit 2", two)]);
    let report = mei.import("sheet_lists&omit=1:2", &file).expect(200).json;
    assert_eq!(fields(&report, ["added", "existing", "skipped_count"]), json!([2, 1, 1]));
    assert_eq!(fields(&report["sheets"][1], ["name", "read"]), json!(["Pupils", false]));
    assert_eq!(mei.column("/words?list=Unit 1", "meaning_zh"), ["袋鼠"]);
    assert_eq!(mei.column("/words?list=Unit 2", "word"), ["quokka", "bilby"]);

    mei.import("list=Some&sheets=unit 1", &file).expect(200);
    assert_eq!(mei.column("/words?list=Some", "word"), ["quokka", "numbat"]);
}

#[test]
fn with_no_list_a_meaning_is_saved_only_to_ones_own_word_and_the_report_says_which() {
    let app = TestApp::start();
    let (mei, jun) = (app.setter("mei"), app.setter("jun"));
    let meaning = || mei.get("/words/numbat").json["meaning_zh"].clone();
    let status = |report: Value| fields(&report["entries"][0], ["status", "updated", "unsaved"]);
    mei.import("separator=any", "numbat").expect(200);

    assert_eq!(
        status(mei.import("dry_run", "numbat 袋食蚁兽").json),
        json!(["existing", true, false])
    );
    assert_eq!(meaning(), Value::Null);
    assert_eq!(status(mei.import("", "numbat 袋食蚁兽").json), json!(["existing", true, false]));
    assert_eq!(status(mei.import("", "numbat").json), json!(["existing", false, false]));
    assert_eq!(status(jun.import("", "numbat 别的").json), json!(["existing", false, true]));
    assert_eq!(meaning(), "袋食蚁兽");
}

#[test]
fn the_report_gives_the_xp_that_this_import_earned() {
    let app = TestApp::start();
    let mei = app.setter("mei");
    let earned = |words| fields(&mei.import("separator=any", words).json, ["xp", "new_level"]);
    assert_eq!(earned("hippopotamuses, apple"), json!([14, 2]));
    mei.delete("/words/hippopotamuses").expect(204);
    assert_eq!(earned("quokka, a small wallaby"), json!([6, null]));
}
