//! A server that release 0.1.0 ran is as safe, once upgraded, as a new one.

use std::fs::{self, File};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::support::{Sandbox, TestApp};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/released/0.1.0");

/// The released database has the players mei and jun, and 王老师, a setter with the list Unit 1.
fn upgraded(changes: &[&'static str]) -> TestApp {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.data()).unwrap();
    let mut released = GzDecoder::new(File::open(format!("{RELEASED}/recess.db.gz")).unwrap());
    std::io::copy(&mut released, &mut File::create(sandbox.data().join("recess.db")).unwrap())
        .unwrap();
    changes.iter().for_each(|sql| _ = sandbox.query(sql));
    TestApp::start_on(sandbox)
}

fn mei(app: &TestApp) -> crate::support::Client {
    let kept: Value =
        serde_json::from_reader(File::open(format!("{RELEASED}/kept.json")).unwrap()).unwrap();
    app.guest().with_token(kept["tokens"]["mei"].as_str().unwrap())
}

#[test]
fn every_account_becomes_unlisted_with_an_alias_of_its_own() {
    let app = upgraded(&[]);
    let mut aliases = app.guest().column("/users", "nickname");
    aliases.sort();
    aliases.dedup();
    assert!(
        aliases.len() == 3 && aliases.iter().all(|it| it.split(' ').count() == 2),
        "{aliases:?}"
    );
    assert!(app.guest().get("/lists/Unit 1").string("owner").starts_with('~'));
    assert_eq!(mei(&app).get("/me").string("username"), "mei");
}

#[test]
fn approval_comes_on_and_holds_back_only_those_who_were_waiting_already() {
    let unapprove = "UPDATE users SET approved = FALSE WHERE role = 'setter'";
    let app = upgraded(&[unapprove, "UPDATE instance SET approval = FALSE"]);
    assert_eq!(app.guest().get("/settings").json["approval"], true);
    assert_eq!(app.guest().column("/words?list=Unit 1", "word"), ["quokka", "ice cream"]);
    assert_eq!(mei(&app).get("/reviews").json["total"], 1);
    assert_eq!(app.sandbox.query("SELECT \"table\" FROM pragma_foreign_key_check"), [""; 0]);

    upgraded(&[unapprove]).guest().get("/lists/Unit 1").refused(404, "list_not_found");
}

#[test]
fn a_round_from_before_goes_on_until_its_setter_is_stopped() {
    let app = upgraded(&["UPDATE attempts SET created_at = UNIXEPOCH() * 1000"]);
    let path =
        format!("/attempts/{}", app.sandbox.query("SELECT id FROM attempts WHERE NOT is_over")[0]);
    assert_eq!(mei(&app).get(&path).expect(200).json["answered"], 1);
    app.admin.patch("/users/王老师", json!({ "banned": true })).expect(200);
    mei(&app).get(&path).refused(404, "attempt_not_found");
}

#[test]
fn adult_words_leave_the_draw_and_the_stages_that_were_waiting() {
    let app = upgraded(&[
        "UPDATE attempts SET stage = 1, ranked = TRUE, list_id = NULL, created_at = UNIXEPOCH() * 1000",
        "UPDATE attempt_words SET word = 'hell', word_id = (SELECT id FROM words WHERE key = 'hell')",
    ]);
    app.sandbox.query("DELETE FROM words WHERE key NOT IN ('hell', 'apple')");
    assert_eq!(app.guest().column("/bank/random?count=9", "word"), ["apple"]);
    assert_eq!(mei(&app).attempt(json!({}))["card"]["word"], "apple");
}

#[test]
fn each_round_that_was_stored_knows_its_words_in_order() {
    let app = upgraded(&["UPDATE attempts SET created_at = UNIXEPOCH() * 1000"]);
    let asked = app
        .sandbox
        .query("SELECT CAST(word_id AS TEXT) FROM attempt_words ORDER BY attempt_id, position");
    let known = app.sandbox.query(
        "SELECT CAST(value AS TEXT) FROM attempts, json_each(word_ids) ORDER BY attempts.id, key",
    );
    assert!(asked.len() > 1 && known == asked);
}

#[test]
fn only_players_stay_signed_in_for_months() {
    let app = upgraded(&[
        "UPDATE tokens SET expires_at = (UNIXEPOCH() + 80 * 86400) * 1000 WHERE name IS NULL",
    ]);
    let roles = app.sandbox.query(
        "SELECT DISTINCT role || ' ' || (expires_at > (UNIXEPOCH() + 3 * 3600) * 1000)
        FROM tokens JOIN users ON users.id = user_id WHERE name IS NULL ORDER BY role",
    );
    assert_eq!(roles, ["player 1", "setter 0"]);
}

#[test]
fn a_lost_level_gives_its_places_on_the_boards_back_to_its_players_win() {
    let lose_with_more_points = [
        "INSERT INTO runs (user_id, key, game, rules, mode, outcome, score, ticks, tally, merit, day, created_at)
        SELECT user_id, 'lost', game, rules, mode, 'loss', 999999, 1, 0, 999999, day, created_at FROM runs WHERE game = 'link'",
        "UPDATE bests SET merit = 999999, run_id = (SELECT id FROM runs WHERE key = 'lost') WHERE board LIKE 'link/%'",
    ];
    let boards = |app: TestApp| {
        app.sandbox.query("SELECT board || merit || run_id || count FROM bests JOIN boards USING (board) ORDER BY board")
    };
    let as_released = boards(upgraded(&[]));
    assert_eq!(as_released.iter().filter(|it| it.starts_with("link/")).count(), 3);
    assert_eq!(boards(upgraded(&lose_with_more_points)), as_released);
}

#[test]
fn the_built_in_words_and_lists_become_those_of_a_new_server() {
    let (old, new) = (upgraded(&[]), TestApp::start());
    let words = "SELECT json_array(word, phonetic, meaning_zh, meaning_en, example, example_zh, frequency_rank, band)
        FROM words WHERE author_id IS NULL AND key <> 'ice cream' ORDER BY key";
    assert!(old.sandbox.query(words) == new.sandbox.query(words));
    let lists = |app: &TestApp| app.guest().column("/lists?limit=100", "name");
    assert_eq!(lists(&old), [vec!["Unit 1".to_owned()], lists(&new)].concat());
    assert_eq!(lists(&new)[..4], ["小学", "中考", "高考", "宠物和农场 Pets and farm"]);
    assert_eq!(old.guest().get("/words/dog").string("meaning_zh"), "n. 狗");
}

#[test]
fn what_people_edited_deleted_or_named_stays_so_when_the_built_in_words_change() {
    let app = upgraded(&[
        "UPDATE words SET meaning_zh = '小狗' WHERE key = 'dog'",
        "DELETE FROM list_words WHERE word_id = (SELECT id FROM words WHERE key = 'cat')",
        "DELETE FROM words WHERE key = 'cat'",
        "UPDATE words SET meaning_zh = '雪糕' WHERE key = 'ice cream'",
        "UPDATE words SET key = 'koala', word = 'koala', phonetic = NULL, meaning_zh = NULL, meaning_en = NULL
        WHERE key = 'quokka'",
        "DELETE FROM list_words WHERE list_id = (SELECT id FROM lists WHERE name = 'GRE')",
        "DELETE FROM lists WHERE name = 'GRE'",
        "UPDATE lists SET key = '小学', name = '小学' WHERE name = 'Unit 1'",
        "UPDATE reviews SET word_id = (SELECT id FROM words WHERE key = 'bear'), list_id = NULL",
    ]);
    let guest = app.guest();
    let meaning = |path| guest.get(path).expect(200).string("meaning_zh").to_owned();
    assert_eq!([meaning("/words/dog"), meaning("/words/ice cream")], ["小狗", "雪糕"]);
    assert_eq!(guest.get("/words/ice cream").json["example"], Value::Null);
    assert!(meaning("/words/koala").contains("考拉"));
    guest.get("/words/cat").refused(404, "word_not_found");
    guest.get("/lists/GRE").refused(404, "list_not_found");

    assert_eq!(guest.column("/words?list=小学", "word"), ["koala", "ice cream"]);
    assert_eq!(guest.column("/words?list=小学 (2)&limit=3", "word"), ["animal", "pet", "dog"]);
    assert_eq!(guest.column("/words?list=小学 (2)&q=ice cream", "meaning_zh"), ["n. 冰激凌"]);
    let card = &mei(&app).get("/reviews").json["items"][0]["card"];
    assert!(card["meaning_zh"].as_str().unwrap().starts_with("n. 熊"), "{card}");
}

#[test]
fn a_word_that_a_teacher_had_added_gets_the_built_in_sentence_of_its_sense() {
    let app = upgraded(&[
        "UPDATE words SET key = 'monday', word = 'Monday', meaning_zh = '星期一' WHERE key = 'quokka'",
    ]);
    let monday = app.guest().get("/words/monday");
    assert!(monday.string("meaning_zh") == "星期一" && monday.string("example").contains("Monday"));
}
