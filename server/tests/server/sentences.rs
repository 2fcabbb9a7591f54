//! Example sentences: where a list gets them, and how they are imported, edited and exported.

use serde_json::{Value, json};

use crate::support::TestApp;

fn sentence(app: &TestApp, path: &str) -> Value {
    let word = app.guest().get(path).expect(200).json;
    json!([word["example"], word["example_zh"]])
}

#[test]
fn a_list_gets_the_banks_sentence_only_for_the_same_sense() {
    let app = TestApp::start();
    let banks = sentence(&app, "/words/bear");
    assert!(banks[1].as_str().unwrap().contains('熊'));
    for (list, file, due) in [
        ("Bare", "bear", &banks),
        ("Same", "bear 熊", &banks),
        ("Other", "bear 忍受", &json!([null, null])),
    ] {
        app.admin.import(&format!("list={list}"), file).expect(200);
        assert_eq!(&sentence(&app, &format!("/lists/{list}/words/bear")), due, "{list}");
    }
}

#[test]
fn sentences_are_imported_under_any_usual_heading_or_none() {
    let app = TestApp::start();
    let rows = "quokka\t短尾矮袋鼠\tThe quokka looks happy.\t短尾矮袋鼠看起来很开心。\nnumbat\t袋食蚁兽\tA numbat eats ants all day.\t袋食蚁兽整天吃蚂蚁。";
    let headers =
        ["单词\t释义\t例句\t例句翻译\n", "Word\tMeaning\tExample sentence\tTranslation\n", ""];
    for (number, header) in headers.into_iter().enumerate() {
        app.admin.import(&format!("list=Week {number}"), [header, rows].concat()).expect(200);
        let word = app.guest().get(&format!("/lists/Week {number}/words/quokka")).json;
        assert_eq!(
            json!(["meaning_zh", "meaning_en", "example", "example_zh"].map(|it| &word[it])),
            json!(["短尾矮袋鼠", null, "The quokka looks happy.", "短尾矮袋鼠看起来很开心。"]),
            "{header}"
        );
    }
}

#[test]
fn an_export_brings_its_sentences_to_another_server() {
    let (app, elsewhere) = (TestApp::start(), TestApp::start());
    app.admin.post("/lists", json!({ "name": "Week 1" })).expect(201);
    let own = json!({ "meaning_zh": "狗", "example": "\"Sit, dog!\" I said.", "example_zh": "=“坐下！”我说。" });
    app.admin.put("/lists/Week 1/words/dog", own.clone());
    for format in ["csv", "json"] {
        let file = app.admin.get(&format!("/bank/export?list=Week 1&format={format}")).bytes;
        elsewhere.admin.import(&format!("list={format}"), file).expect(200);
        assert_eq!(
            sentence(&elsewhere, &format!("/lists/{format}/words/dog")),
            json!([own["example"], own["example_zh"]])
        );
    }
}

#[test]
fn a_new_sentence_does_not_keep_the_old_translation() {
    let app = TestApp::start();
    app.admin
        .import("list=Week 1", "word,example,example_zh\nquokka,A quokka sat.,它坐着。")
        .expect(200);
    app.admin.import("list=Week 1", "word,example\nquokka,A quokka ran.").expect(200);
    assert_eq!(sentence(&app, "/lists/Week 1/words/quokka"), json!(["A quokka ran.", null]));
    app.admin.patch("/lists/Week 1/words/quokka", json!({ "example_zh": "它跑了。" })).expect(200);
    assert_eq!(sentence(&app, "/lists/Week 1/words/quokka"), json!(["A quokka ran.", "它跑了。"]));
}

#[test]
fn a_textbooks_meaning_finds_the_sentence_of_its_sense_and_of_no_other() {
    let app = TestApp::start();
    app.admin.import("list=Week 1", "water 浇水\nbig 大的\nsing 唱歌\ncook 厨师").expect(200);
    let has_sentence = |word| sentence(&app, &format!("/lists/Week 1/words/{word}"))[0].is_string();
    assert_eq!(["water", "big", "sing", "cook"].map(has_sentence), [false, true, true, true]);
}

#[test]
fn a_bare_may_with_its_capital_is_the_month_until_its_list_says_otherwise() {
    let app = TestApp::start();
    let meanings = |file| {
        app.admin.import("list=Week 1", file).expect(200);
        app.guest().column("/words?list=Week 1", "meaning_zh")
    };
    assert_eq!(meanings("April\nMay"), ["n. 四月", "n. 五月"]);
    meanings("May 梅");
    assert_eq!(meanings("May"), ["n. 四月", "梅"]);
}
