//! The word bank, through `recess words`.

mod support;

use std::process::Stdio;

use serde_json::{Value, json};
use support::{Machine, refusal};

fn json_of(machine: &Machine, args: &[&str]) -> Value {
    serde_json::from_str(&machine.output(args)).unwrap()
}

fn import(machine: &Machine, content: &str, options: &[&str]) -> Value {
    machine.write("list.txt", content);
    json_of(machine, &[&["words", "import", "list.txt", "--json"], options].concat())
}

fn export(machine: &Machine, options: &[&str]) -> Vec<Value> {
    let all = json_of(machine, &[&["words", "export", "--format", "json"], options].concat());
    serde_json::from_value(all).unwrap()
}

/// A list as `word meaning` lines.
fn list(machine: &Machine, name: &str) -> Vec<String> {
    let line = |it: &Value| format!("{} {}", it["word"], it["meaning_zh"]).replace('"', "");
    export(machine, &["--list", name]).iter().map(line).collect()
}

#[test]
fn a_new_bank_has_ten_thousand_words_in_exam_lists() {
    let machine = Machine::new();
    assert_eq!(export(&machine, &[]).len(), 10_000);
    assert_eq!(list(&machine, "中考").len(), 1526);
    assert_eq!(list(&machine, "cet-4").len(), 3778);
    assert_eq!(list(&machine, "高考")[1], "and conj. 和，与");
}

#[test]
fn a_word_in_the_bank_is_filed_with_the_lists_own_meaning_and_never_added_twice() {
    let machine = Machine::new();
    let report = import(&machine, "Week 1\nＡＮＤ 并且\nquokka 短尾矮袋鼠", &["--list", "Week 1"]);
    let entry = |line, word, zh, status| json!({ "line": line, "word": word, "phonetic": null, "meaning_zh": zh, "meaning_en": null, "status": status });
    assert_eq!(
        report["entries"],
        json!([entry(2, "AND", "并且", "existing"), entry(3, "quokka", "短尾矮袋鼠", "added")])
    );
    assert_eq!([&report["added"], &report["existing"], &report["skipped"][0]["line"]], [1, 1, 1]);

    assert_eq!(list(&machine, "week 1"), ["and 并且", "quokka 短尾矮袋鼠"]);
    let bank = export(&machine, &[]);
    assert_eq!((bank.len(), &bank[1]["meaning_zh"]), (10_001, &json!("conj. 和，与")));
}

#[test]
fn importing_again_updates_a_list_and_replacing_outlives_a_restart() {
    let machine = Machine::new();
    import(&machine, "and 并且\nthe 这个", &["--list", "mine"]);
    import(&machine, "quokka,袋鼠\nthe,那个\nand,", &["--list", "mine"]);
    assert_eq!(list(&machine, "mine"), ["and 并且", "the 那个", "quokka 袋鼠"]);

    import(&machine, "quokka", &["--list", "中考", "--replace"]);
    drop(machine.start());
    assert_eq!(list(&machine, "中考"), ["quokka 袋鼠"]);
    assert_eq!(export(&machine, &[]).len(), 10_001);
}

#[test]
fn a_dry_run_or_a_refused_file_changes_nothing() {
    let machine = Machine::new();
    assert_eq!(import(&machine, "quokka", &["--list", "new", "--dry-run"])["added"], 1);
    assert!(
        refusal(&mut machine.recess(&["words", "export", "--list", "new"])).contains("中考, 高考")
    );

    machine.write("scan.pdf", "%PDF-1.4");
    let replace = ["words", "import", "scan.pdf", "--list", "中考", "--replace"];
    assert!(refusal(&mut machine.recess(&replace)).contains("a PDF"));
    assert!(refusal(&mut machine.recess(&["words", "import", "gone.txt"])).contains("gone.txt"));
    assert_eq!((export(&machine, &[]).len(), list(&machine, "中考").len()), (10_000, 1526));
}

#[test]
fn the_whole_bank_exports_and_imports_back_unchanged() {
    let machine = Machine::new();
    assert!(machine.recess(&["words", "export", "bank.csv"]).output().unwrap().status.success());
    let report = json_of(&machine, &["words", "import", "bank.csv", "--list", "copy", "--json"]);
    assert_eq!([&report["added"], &report["existing"], &report["skipped_count"]], [0, 10_000, 1]);
    let bank = export(&machine, &[]);
    for (imported, original) in report["entries"].as_array().unwrap().iter().zip(&bank) {
        assert!(original.as_object().unwrap().iter().all(|(key, value)| imported[key] == *value));
    }
    assert_eq!(export(&machine, &["--list", "copy"]), bank);
}

#[test]
fn imports_at_once_beside_a_running_server_add_a_word_once() {
    let machine = Machine::new();
    let server = machine.start();
    machine.write("list.txt", "quokka");
    let start = |_| {
        machine.recess(&["words", "import", "list.txt", "--json"]).stdout(Stdio::piped()).spawn()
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
