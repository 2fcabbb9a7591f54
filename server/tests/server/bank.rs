//! The word bank, through the API.

use std::collections::HashSet;
use std::thread;

use serde_json::{Value, json};

use crate::support::{BUILT_IN_WORDS, TestApp};

#[test]
fn a_word_is_added_once_and_found_however_it_is_typed() {
    let app = TestApp::start();
    let mei = app.setter("mei");
    let new =
        json!({ "word": " Mothers’ Day ", "phonetic": "[ˈmʌðəz deɪ]", "meaning_zh": "母亲节" });
    let added = mei.post("/words", new).expect(201);
    assert_eq!(
        ["word", "phonetic", "author"].map(|it| added.string(it)),
        ["Mothers' Day", "ˈmʌðəz deɪ", "mei"]
    );
    assert_eq!(app.guest().get("/words/ＭＯＴＨＥＲＳ’ day").json, added.json);
    mei.add("MOTHERS' DAY").refused(409, "word_exists");
    assert_eq!(mei.add("app的le").refused(422, "word_character").json["args"], json!(["的"]));
    mei.post("/words", json!({ "word": "quokka", "meaning": "lost" })).refused(422, "invalid");
    for word in ["random", "import", "export"] {
        assert_eq!(mei.get(&format!("/words/{word}")).string("word"), word);
    }
}

#[test]
fn fifty_concurrent_adds_of_one_word_make_one_row() {
    let app = TestApp::start();
    let admin = &app.admin;
    let mut statuses: Vec<_> = thread::scope(|scope| {
        let add = |index: usize| {
            scope.spawn(move || admin.add(["quokka", "QUOKKA", "ｑuokka"][index % 3]).status)
        };
        (0..50).map(add).collect::<Vec<_>>().into_iter().map(|it| it.join().unwrap()).collect()
    });
    statuses.sort();
    assert_eq!(statuses, [&[201][..], &[409; 49]].concat());
    assert_eq!(admin.get("/words").json["total"], BUILT_IN_WORDS + 1);
}

#[test]
fn a_change_keeps_what_it_leaves_out_and_clears_what_it_nulls() {
    let app = TestApp::start();
    let before = app.admin.get("/words/apple").json;
    let after =
        app.admin.patch("/words/apple", json!({ "word": "Apple", "meaning_en": null })).json;
    assert_eq!([&after["word"], &after["meaning_en"]], [&json!("Apple"), &Value::Null]);
    assert_eq!([&after["meaning_zh"], &after["lists"]], [&before["meaning_zh"], &before["lists"]]);
    app.admin.patch("/words/apple", json!({ "word": "PEAR" })).refused(409, "word_exists");
}

#[test]
fn edits_and_deletions_outlive_a_restart() {
    let app = TestApp::start();
    app.admin.patch("/words/apple", json!({ "meaning_zh": "改过" })).expect(200);
    app.admin.delete("/words/pear").expect(204);
    app.admin.delete("/lists/GRE").expect(204);
    app.server.stop();
    let server = app.sandbox.start();
    assert_eq!(server.guest().get("/words/apple").string("meaning_zh"), "改过");
    server.guest().get("/words/pear").refused(404, "word_not_found");
    server.guest().get("/lists/GRE").refused(404, "list_not_found");
}

#[test]
fn a_setter_manages_only_their_own_and_cannot_pull_a_word_from_anothers_list() {
    let app = TestApp::start();
    let (mei, jun) = (app.setter("mei"), app.setter("jun"));
    mei.import("list=Mine", "quokka\nnumbat").expect(200);
    for word in ["/words/quokka", "/words/apple"] {
        jun.patch(word, json!({ "meaning_zh": "x" })).refused(403, "not_yours");
        jun.delete(word).refused(403, "not_yours");
    }
    for list in ["mine", "中考"] {
        for reply in [
            jun.import(&format!("list={list}"), "bilby"),
            jun.import(&format!("list={list}&dry_run"), "bilby"),
            jun.patch(&format!("/lists/{list}"), json!({ "name": "Taken" })),
            jun.delete(&format!("/lists/{list}")),
            jun.put(&format!("/lists/{list}/words/bilby"), json!({})),
            jun.delete(&format!("/lists/{list}/words/quokka")),
        ] {
            reply.refused(403, "list_not_yours");
        }
    }
    jun.get("/words/bilby").expect(404);

    jun.import("list=Theirs", "quokka").expect(200);
    mei.delete("/words/quokka").refused(409, "word_in_use");
    mei.patch("/words/quokka", json!({ "word": "junk word" })).refused(409, "word_in_use");
    mei.patch("/words/quokka", json!({ "meaning_zh": "短尾矮袋鼠" })).expect(200);
    mei.delete("/words/numbat").expect(204);
    app.admin.delete("/words/quokka").expect(204);
    assert_eq!(jun.column("/lists?limit=2", "words"), ["0", "0"]);
}

#[test]
fn a_list_has_its_own_order_and_meanings_under_any_name() {
    let app = TestApp::start();
    let mei = app.setter("mei");
    mei.post("/lists", json!({ "name": "3/4 班 v1.0" })).expect(201);
    mei.post("/lists", json!({ "name": "ｃｅｔ-4" })).refused(409, "list_exists");
    let (list, words) = ("/lists/3%2F4 班 v1.0", "/words?list=3/4 班 v1.0");
    let in_bank = mei.get("/words/pear").string("meaning_zh").to_owned();
    mei.put(&format!("{list}/words/quokka"), json!({ "meaning_zh": "袋鼠" })).expect(200);
    mei.put(&format!("{list}/words/pear"), json!({ "meaning_zh": "鸭梨" })).expect(200);
    assert_eq!(mei.column(words, "meaning_zh"), ["袋鼠", "鸭梨"]);
    assert_eq!(mei.column(&format!("{words}&q=鸭"), "word"), ["pear"]);
    assert_eq!(mei.send("PUT", &format!("{list}/words/pear"), "").string("meaning_zh"), in_bank);

    mei.delete(&format!("{list}/words/quokka")).expect(204);
    mei.get(&format!("{list}/words/quokka")).refused(404, "word_not_in_list");
    assert_eq!(mei.patch(list, json!({ "name": "Week 2" })).json["words"], 1);
    assert_eq!(mei.column("/lists?owner=MEI", "name"), ["Week 2"]);
    mei.delete("/lists/week 2").expect(204);
    mei.get("/words/quokka").expect(200);
}

#[test]
fn correcting_a_list_corrects_the_words_that_it_gave_the_bank_and_no_others() {
    let app = TestApp::start();
    let (mei, jun) = (app.setter("mei"), app.setter("jun"));
    let in_bank = |word: &str| mei.get(&format!("/words/{word}")).string("meaning_zh").to_owned();
    mei.import("list=A", "quokka 错的\nnumbat 错的").expect(200);
    for (client, list) in [(&mei, "B"), (&jun, "C")] {
        client
            .import(
                &format!("list={list}"),
                if list == "B" { "quokka 别的" } else { "quokka 错的" },
            )
            .expect(200);
        client.import(&format!("list={list}"), "quokka 另一个").expect(200);
    }
    assert_eq!(in_bank("quokka"), "错的");
    mei.import("list=A&replace", "quokka 对的\nnumbat 错的").expect(200);
    mei.put("/lists/A/words/numbat", json!({ "meaning_zh": "也对" })).expect(200);
    assert_eq!(["quokka", "numbat"].map(in_bank), ["对的", "也对"]);
}

#[test]
fn a_list_mixes_in_no_other_sense_and_keeps_no_broken_phonetic() {
    let app = TestApp::start();
    app.admin.import("list=A", "Turkey,[t?:ki],土耳其").expect(200);
    let (listed, banked) =
        (app.admin.get("/lists/A/words/turkey").json, app.admin.get("/words/turkey").json);
    assert!(banked["meaning_en"].is_string() && banked["phonetic"].is_string());
    assert_eq!([&listed["meaning_en"], &listed["phonetic"]], [&Value::Null, &banked["phonetic"]]);
}

#[test]
fn words_are_searched_filtered_sorted_and_paged() {
    let app = TestApp::start();
    app.setter("mei").import("", "zzb 甲100%\nazzb\nzzbzzb\nZz").expect(200);
    for (query, expected) in [
        ("q=ＺＺＢ", &["zzb", "zzbzzb", "azzb"][..]),
        ("q=甲100%25", &["zzb"]),
        ("q=z_b", &[]),
        ("q=' OR 1=1 --", &[]),
        ("author=MEI&list=&sort=", &["azzb", "Zz", "zzb", "zzbzzb"]),
        ("author=mei&sort=added&limit=2&offset=1", &["zzbzzb", "azzb"]),
        ("author=mei&sort=length&order=DESC&min_length=3&max_length=4", &["azzb", "zzb"]),
        ("sort=rank&limit=2", &["the", "and"]),
    ] {
        assert_eq!(app.guest().column(&format!("/words?{query}"), "word"), expected, "{query}");
    }
    assert_eq!(
        app.guest().get("/words?list=cet-4&limit=0").json,
        json!({ "items": [], "total": 3778 })
    );
    for (query, named) in [
        ("limit=201", "limit"),
        ("offset=-1", "offset"),
        ("sort=colour", "sort"),
        (&format!("q={}", "a".repeat(1001)), "q"),
    ] {
        let reply = app.guest().get(&format!("/words?{query}")).refused(422, "invalid");
        assert!(reply.string("detail").contains(named), "{}", reply.text);
    }
}

#[test]
fn random_words_fit_the_difficulty_borrow_when_thin_and_say_when_there_are_none() {
    let app = TestApp::start();
    let draw = |query: &str| app.guest().column(&format!("/bank/random?{query}"), "word");
    let (easy, hard) = (draw("difficulty=1&count=50"), draw("difficulty=hard&count=50"));
    assert_eq!(easy.iter().chain(&hard).collect::<HashSet<_>>().len(), 100);
    assert!(
        easy.iter().all(|it| (3..=4).contains(&it.len())) && hard.iter().all(|it| it.len() >= 10)
    );
    let lists = |word: &String| app.guest().get(&format!("/words/{word}")).json["lists"].clone();
    assert!(easy.iter().all(|it| lists(it).as_array().unwrap().contains(&json!("小学"))));

    app.drop_built_in_words();
    app.admin.import("", "sea lion\nT-shirt").expect(200);
    app.guest().get("/bank/random").refused(404, "bank_empty");
    app.admin.import("", "hippopotamus\notter\nowl").expect(200);
    assert_eq!(draw("count=5"), ["owl", "otter", "hippopotamus"]);
}

#[test]
fn an_import_is_the_body_of_any_type_or_an_upload_and_a_dry_run_foretells_it() {
    let app = TestApp::start();
    let file =
        encoding_rs::GBK.encode("第三周单词\n单词,释义\nquokka,短尾矮袋鼠\nand,并且\nmp3,播放器").0;
    let upload = |fields: &str| {
        let head = format!(
            "{fields}--cut\r\nContent-Disposition: form-data; name=\"any\"; filename=\"a.csv\"\r\n\r\n"
        );
        let client = app.admin.with("content-type", "multipart/form-data; boundary=cut");
        client.import("list=Week 3", [head.as_bytes(), &file, b"\r\n--cut--\r\n"].concat())
    };
    let foretold = upload("--cut\r\nContent-Disposition: form-data; name=\"dry_run\"\r\n\r\n1\r\n")
        .expect(200)
        .json;
    for kind in ["application/json", "application/x-www-form-urlencoded", "multipart/form-data"] {
        assert_eq!(
            app.admin.with("content-type", kind).import("list=Week 3&dry_run=True", &file).json,
            foretold
        );
    }
    app.admin.get("/lists/Week 3").expect(404);

    let report = upload("").json;
    assert_eq!(report, foretold);
    assert_eq!(
        json!(["encoding", "added", "existing"].map(|it| &report[it])),
        json!(["GBK", 1, 1])
    );
    assert_eq!(
        (&report["skipped"][2]["line"], &report["skipped"][2]["args"]),
        (&json!(5), &json!(["3"]))
    );
    assert_eq!(app.admin.column("/words?list=Week 3", "meaning_zh"), ["短尾矮袋鼠", "并且"]);

    for query in ["dry_run&replace", "replace=1"] {
        assert_eq!(app.admin.import(&format!("list=week 3&{query}"), "and").json["unfiled"], 1);
    }
    assert_eq!(app.admin.column("/words?list=Week 3", "word"), ["and"]);
}

#[test]
fn an_import_that_cannot_be_done_says_why_and_changes_nothing() {
    let app = TestApp::start();
    for (query, file, status, code) in [
        ("list=中考&replace", &b"%PDF-1.7"[..], 422, "file_is_pdf"),
        ("", b"\xff\xd8\xff\xe0\0\x10JFIF\0", 422, "file_is_not_text"),
        ("", b"", 422, "file_empty"),
        ("", b"123\n456", 422, "nothing_usable"),
        ("dryrun=1", b"quokka", 422, "invalid"),
        ("dry_run=maybe", b"quokka", 422, "invalid"),
        ("replace", b"quokka", 422, "invalid"),
        ("charset=klingon", b"quokka", 422, "unknown_charset"),
        ("word_column=3", b"quokka", 422, "unknown_column"),
        ("", &vec![b'a'; 20_000_001], 413, "file_too_large"),
        ("", &vec![b'a'; 25_000_000], 413, "file_too_large"),
        ("", &b"a\n".repeat(200_002), 413, "too_many_rows"),
    ] {
        app.admin.import(query, file).refused(status, code);
    }
    assert_eq!(app.admin.import("", "mp3\nb2b").json["skipped"][1]["args"], json!(["2"]));
    app.guest().import("", vec![b'a'; 15_000_000]).refused(401, "sign_in_needed");
    assert_eq!(
        ["/words", "/words?list=中考"].map(|it| app.admin.get(it).json["total"].clone()),
        [BUILT_IN_WORDS, 1526]
    );
}

#[test]
fn an_export_is_a_download_that_imports_back_unchanged() {
    let app = TestApp::start();
    app.admin
        .import("list=周%22一%22", "word,meaning_zh\nquokka,\"=1+1,\"\"袋鼠\"\"\"")
        .expect(200);
    let json = |list: &str| app.guest().get(&format!("/bank/export?format=JSON&list={list}")).json;
    let csv = app.guest().get("/bank/export?list=周%22一%22").expect(200);
    assert!(csv.text.starts_with('\u{feff}') && csv.text.contains("\"'=1+1"));
    assert!(csv.header("content-disposition").ends_with("UTF-8''%E5%91%A8%22%E4%B8%80%22.csv"));
    app.admin.import("list=copy", &csv.text).expect(200);
    assert_eq!(json("copy"), json("周%22一%22"));
    assert_eq!(json("copy")[0]["meaning_zh"], "=1+1,\"袋鼠\"");
    assert_eq!(json("").as_array().unwrap().len(), BUILT_IN_WORDS + 1);
}
