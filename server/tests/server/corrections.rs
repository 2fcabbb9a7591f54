//! A correction to a word or a list's name reaches everywhere that a pupil meets it.

use serde_json::{Value, json};

use crate::support::{Client, TestApp};

/// A teacher's list, and a pupil who has missed every word of it.
fn class(file: &str) -> (TestApp, Client, Client) {
    let app = TestApp::start();
    let (teacher, mei) = (app.setter("teacher"), app.sign_up("mei", "player"));
    teacher.import("list=Week 1", file).expect(200);
    let mut round = mei.attempt(json!({ "list": "Week 1" }));
    while !round["card"].is_null() {
        round = mei.answer(&round, "x").json["attempt"].take();
    }
    (app, teacher, mei)
}

fn shown(word: &Value) -> String {
    format!("{} {}", word["word"].as_str().unwrap(), word["meaning_zh"].as_str().unwrap_or("-"))
}

fn listed(client: &Client, list: &str) -> Vec<String> {
    let words = client.get(&format!("/words?list={list}")).expect(200).json;
    words["items"].as_array().unwrap().iter().map(shown).collect()
}

fn reviewed(pupil: &Client) -> Vec<String> {
    let reviews = pupil.get("/reviews").json;
    let mut words =
        Vec::from_iter(reviews["items"].as_array().unwrap().iter().map(|it| shown(&it["card"])));
    words.sort();
    words
}

#[test]
fn a_list_keeps_its_own_capitals_wherever_its_words_are_shown() {
    let (app, teacher, mei) = class("May 五月\nTurkey 土耳其");
    let expected = ["May 五月", "Turkey 土耳其"];
    assert_eq!([listed(&mei, "Week 1"), reviewed(&mei)], [expected; 2]);
    assert_eq!(teacher.column("/lists/Week 1/misses", "word"), ["May", "Turkey"]);
    assert_eq!(teacher.put("/lists/Week 1/words/may", json!({})).string("word"), "May");
    assert!(mei.get("/bank/export?list=Week 1").text.contains("Turkey"));
    assert_eq!(app.guest().get("/words/TURKEY").string("word"), "turkey");
}

#[test]
fn a_meaning_that_is_corrected_in_the_list_or_in_the_bank_reaches_both_and_the_reviews() {
    let (app, teacher, mei) = class("numbat 袋鼠");
    app.admin.import("list=Other", "numbat 小兽").expect(200);
    for (client, path, meaning) in [
        (&teacher, "/lists/Week 1/words/numbat", "一"),
        (&teacher, "/words/numbat", "二"),
        (&app.admin, "/lists/Week 1/words/numbat", "三"),
        (&app.admin, "/words/numbat", "四"),
    ] {
        client.patch(path, json!({ "meaning_zh": meaning })).expect(200);
        let in_bank = vec![shown(&mei.get("/words/numbat").json)];
        assert_eq!(
            [listed(&mei, "Week 1"), reviewed(&mei), in_bank],
            [(); 3].map(|()| vec![format!("numbat {meaning}")])
        );
    }
    assert_eq!(listed(&mei, "Other"), ["numbat 小兽"]);
}

#[test]
fn a_typo_that_is_corrected_in_any_way_leaves_the_list_and_the_reviews() {
    let ways: [fn(&Client, &str) -> crate::support::Reply; 3] = [
        |teacher, word| teacher.patch("/lists/Week 1/words/libary", json!({ "word": word })),
        |teacher, word| teacher.patch("/words/libary", json!({ "word": word })),
        |teacher, word| {
            teacher.import("list=Week 1&replace=true", format!("{word} 书库\npear 鸭梨"))
        },
    ];
    // The bank has the first correction already, and lacks the second.
    for ((way, correct), word) in
        ways.into_iter().enumerate().flat_map(|way| ["library", "libaray"].map(|word| (way, word)))
    {
        let (_app, teacher, mei) = class("libary 书库\npear 鸭梨");
        correct(&teacher, word).expect(200);
        let expected = vec![format!("{word} 书库"), "pear 鸭梨".into()];
        assert_eq!([listed(&mei, "Week 1"), reviewed(&mei)], [expected.clone(), expected]);
        assert_eq!(teacher.column("/lists/Week 1/misses", "word"), [word, "pear"]);
        // An import only guesses at a typo, and so deletes none.
        let is_kept = way == 2;
        mei.get("/words/libary").expect(if is_kept { 200 } else { 404 });
        assert_eq!(
            teacher.get("/me").json["xp"],
            6 * u32::from(is_kept) + 7 * u32::from(word == "libaray")
        );
    }
}

#[test]
fn a_real_word_that_is_replaced_in_one_list_stays_in_the_bank_and_in_other_reviews() {
    let (app, teacher, mei) = class("form 从\nnumbat 袋食蚁兽");
    teacher.patch("/lists/Week 1/words/form", json!({ "word": "from" })).expect(200);
    assert_eq!(reviewed(&mei), ["from 从", "numbat 袋食蚁兽"]);
    teacher.import("list=Week 1&replace=true", "wombat 袋熊").expect(200);
    assert!(reviewed(&mei).contains(&"numbat 袋食蚁兽".into()));
    assert_eq!(["form", "numbat"].map(|it| mei.get(&format!("/words/{it}")).status), [200; 2]);
    app.admin.patch("/words/form", json!({ "word": "farm" })).refused(409, "word_exists");
}

#[test]
fn a_renamed_list_is_found_by_its_old_names_until_another_takes_one_or_it_is_hidden() {
    let (app, teacher, mei) = class("pear 鸭梨");
    let code = mei.open_room(json!({ "list": "Week 1" }));
    teacher.patch("/lists/Week 1", json!({ "name": "Fruit" })).expect(200);
    teacher.patch("/lists/Fruit", json!({ "name": "水果" })).expect(200);
    for old in ["week 1", "Fruit"] {
        assert_eq!(app.guest().get(&format!("/lists/{old}")).string("name"), "水果");
        assert_eq!(shown(&app.guest().attempt(json!({ "list": old }))["card"]), "pear 鸭梨");
        assert_eq!(listed(&mei, old), ["pear 鸭梨"]);
        teacher.delete(&format!("/lists/{old}")).refused(404, "list_not_found");
    }
    mei.post(&format!("/live/rooms/{code}/round"), json!({})).refused(409, "room_empty");

    app.admin.import("list=Week 1", "plum 李子").expect(200);
    assert_eq!(listed(&mei, "Week 1"), ["plum 李子"]);
    app.admin.patch("/users/teacher", json!({ "banned": true })).expect(200);
    mei.get("/lists/Fruit").refused(404, "list_not_found");
}

#[test]
fn next_weeks_list_is_no_correction_of_this_weeks_however_alike_their_words() {
    let (_app, teacher, mei) = class("cats\ndogs");
    assert_eq!(
        teacher.import("list=Week 1&replace=true", "hats\nlogs").json["warnings"],
        json!([])
    );
    assert_eq!(reviewed(&mei), ["cats -", "dogs -"]);
}

#[test]
fn respelling_loses_no_meaning_of_the_typos_or_of_the_word_that_it_becomes() {
    let app = TestApp::start();
    let teacher = app.setter("teacher");
    teacher.import("", "numbta 袋食蚁兽\ndunart 袋鼩\ndunnart").expect(200);
    teacher.import("list=Week 1", "numbta\nschool 鱼群\nscool").expect(200);
    for (path, word) in [
        ("/lists/Week 1/words/numbta", "numbat"),
        ("/lists/Week 1/words/scool", "school"),
        ("/words/dunart", "dunnart"),
    ] {
        teacher.patch(path, json!({ "word": word })).expect(200);
    }
    assert_eq!(listed(&teacher, "Week 1"), ["numbat 袋食蚁兽", "school 鱼群"]);
    assert_eq!(shown(&teacher.get("/words/dunnart").json), "dunnart 袋鼩");
}

#[test]
fn an_admins_correction_shows_nobody_a_hidden_setters_meaning() {
    let app = TestApp::start();
    let troll = app.setter("troll");
    troll.import("list=Theirs", "zorbl 乱写甲\nlibary 乱写甲").expect(200);
    app.admin.import("list=Week 1", "libary").expect(200);
    app.admin.patch("/users/troll", json!({ "banned": true })).expect(200);
    app.admin.patch("/lists/Theirs/words/zorbl", json!({ "word": "zorble" })).expect(200);
    app.admin.patch("/words/libary", json!({ "word": "library" })).expect(200);
    assert_eq!(app.guest().column("/words?list=Week 1", "word"), ["library"]);
    for export in ["/bank/export", "/bank/export?list=Week 1"] {
        assert!(!app.guest().get(export).text.contains("乱写甲"));
    }
}

#[test]
fn a_meaning_that_a_setter_types_again_reaches_their_list_that_had_the_old_one() {
    let (_app, teacher, mei) = class("bilby 错");
    teacher.import("", "bilby 兔耳袋狸").expect(200);
    assert_eq!([listed(&mei, "Week 1"), reviewed(&mei)], [["bilby 兔耳袋狸"]; 2]);
}
