//! The word bank, through `recess words`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{BUILT_IN_WORDS, Sandbox, TestApp, refusal};

fn json_of(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&sandbox.output(args)).unwrap()
}

fn import(sandbox: &Sandbox, content: &str, options: &[&str]) -> Value {
    sandbox.write("list.txt", content);
    json_of(sandbox, &[&["words", "import", "list.txt", "--json"], options].concat())
}

fn export(sandbox: &Sandbox, options: &[&str]) -> Vec<Value> {
    let all = json_of(sandbox, &[&["words", "export", "--format", "json"], options].concat());
    serde_json::from_value(all).unwrap()
}

/// A list as `word meaning` lines.
fn list(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let line = |it: &Value| format!("{} {}", it["word"], it["meaning_zh"]).replace('"', "");
    export(sandbox, &["--list", name]).iter().map(line).collect()
}

#[test]
fn a_new_bank_has_ten_thousand_words_in_exam_lists() {
    let sandbox = Sandbox::new();
    assert_eq!(export(&sandbox, &[]).len(), BUILT_IN_WORDS);
    assert_eq!(list(&sandbox, "中考").len(), 1526);
    assert_eq!(list(&sandbox, "cet-4").len(), 3778);
    assert_eq!(list(&sandbox, "高考")[1], "and conj. 和，并且");
}

#[test]
fn a_word_in_the_bank_is_filed_with_the_lists_own_meaning_and_never_added_twice() {
    let sandbox = Sandbox::seeded();
    let report = import(&sandbox, "Week 1\nＡＮＤ 并且\nquokka 短尾矮袋鼠", &["--list", "Week 1"]);
    let entry = |line: u32, word, zh, status| {
        json!({
            "line": line, "row": line.to_string(), "word": word, "phonetic": null, "meaning_zh": zh,
            "meaning_en": null, "example": null, "example_zh": null,
            "status": status, "updated": false, "unsaved": false,
        })
    };
    assert_eq!(
        report["entries"],
        json!([entry(2, "AND", "并且", "existing"), entry(3, "quokka", "短尾矮袋鼠", "added")])
    );
    assert_eq!([&report["added"], &report["existing"], &report["skipped"][0]["line"]], [1, 1, 1]);

    assert_eq!(list(&sandbox, "week 1"), ["AND 并且", "quokka 短尾矮袋鼠"]);
    let bank = export(&sandbox, &[]);
    assert_eq!(
        (bank.len(), &bank[1]["meaning_zh"]),
        (BUILT_IN_WORDS + 1, &json!("conj. 和，并且"))
    );
}

#[test]
fn importing_again_updates_a_list_and_replacing_outlives_a_restart() {
    let sandbox = Sandbox::seeded();
    import(&sandbox, "and 并且\nthe 这个", &["--list", "mine"]);
    import(&sandbox, "quokka,袋鼠\nthe,那个\nand,", &["--list", "mine"]);
    assert_eq!(list(&sandbox, "mine"), ["and 并且", "the 那个", "quokka 袋鼠"]);

    import(&sandbox, "quokka", &["--list", "中考", "--replace"]);
    drop(sandbox.start());
    assert_eq!(list(&sandbox, "中考"), ["quokka 袋鼠"]);
    assert_eq!(export(&sandbox, &[]).len(), BUILT_IN_WORDS + 1);
}

#[test]
fn a_dry_run_or_a_refused_file_changes_nothing() {
    let sandbox = Sandbox::seeded();
    assert_eq!(import(&sandbox, "quokka", &["--list", "new", "--dry-run"])["added"], 1);
    assert!(
        refusal(&mut sandbox.recess(&["words", "export", "--list", "new"])).contains("中考, 高考")
    );

    sandbox.write("scan.pdf", "%PDF-1.4");
    let replace = ["words", "import", "scan.pdf", "--list", "中考", "--replace"];
    assert!(refusal(&mut sandbox.recess(&replace)).contains("a PDF"));
    assert!(refusal(&mut sandbox.recess(&["words", "import", "gone.txt"])).contains("gone.txt"));
    assert_eq!((export(&sandbox, &[]).len(), list(&sandbox, "中考").len()), (BUILT_IN_WORDS, 1526));
}

#[test]
fn a_misread_file_is_said_to_be_so_before_anything_else() {
    let sandbox = Sandbox::seeded();
    sandbox.write("list.txt", "otter@river animal\nkite@flying toy\npear");
    let summary = sandbox.output(&["words", "import", "list.txt", "--dry-run"]);
    assert!(summary.starts_with("2 of 3 lines were skipped, most for having “@”."), "{summary}");
    assert_eq!(
        import(&sandbox, "otter - 水獭\nkite - 风筝", &["--separator", " - ", "--omit", "1"])["entries"]
            [0]["word"],
        "kite"
    );
}

#[test]
fn the_whole_bank_exports_and_imports_back_unchanged() {
    let sandbox = Sandbox::seeded();
    assert!(sandbox.recess(&["words", "export", "bank.csv"]).output().unwrap().status.success());
    let report = json_of(&sandbox, &["words", "import", "bank.csv", "--list", "copy", "--json"]);
    assert_eq!(
        [&report["added"], &report["existing"], &report["skipped_count"]],
        [0, BUILT_IN_WORDS, 1]
    );
    let bank = export(&sandbox, &[]);
    for (imported, original) in report["entries"].as_array().unwrap().iter().zip(&bank) {
        assert!(original.as_object().unwrap().iter().all(|(key, value)| imported[key] == *value));
    }
    assert_eq!(export(&sandbox, &["--list", "copy"]), bank);
}

#[test]
fn imports_at_once_beside_a_running_server_add_a_word_once() {
    let sandbox = Sandbox::seeded();
    let server = sandbox.start();
    sandbox.write("list.txt", "quokka");
    let start = |_| {
        sandbox.recess(&["words", "import", "list.txt", "--json"]).stdout(Stdio::piped()).spawn()
    };
    let imports: Vec<_> = (0..10).map(start).collect();
    let added = imports.into_iter().map(|import| {
        let report: Value =
            serde_json::from_slice(&import.unwrap().wait_with_output().unwrap().stdout).unwrap();
        report["added"].as_u64().unwrap()
    });
    assert_eq!(added.sum::<u64>(), 1);
    assert_eq!(server.get("/healthz").status(), 200);
}

#[test]
fn a_null_character_is_only_text() {
    let app = TestApp::start();
    app.guest().get("/attempts/a%00").refused(404, "attempt_not_found");
    let met = json!([{ "word": "a\0", "strength": 0 }, { "word": "apple", "strength": 0 }]);
    let attempt = app.guest().attempt(json!({ "review": true, "met": met }));
    assert_eq!(app.guest().answer(&attempt, "\0").expect(200).json["correct"], false);
}
