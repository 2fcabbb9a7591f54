//! Stages, practice and review, through the API.

mod support;

use std::collections::HashSet;
use std::thread;

use serde_json::{Value, json};
use support::{Client, School};

fn word(attempt: &Value) -> &str {
    attempt["card"]["word"].as_str().unwrap()
}

fn figures(client: &Client) -> Value {
    let me = client.get("/me").json;
    json!([me["stages"], me["xp"], me["level"]])
}

#[test]
fn a_player_earns_by_the_stage_and_loses_two_for_a_miss() {
    let school = School::open();
    let mei = school.join("mei", "player");
    assert_eq!(mei.answer(&mei.attempt(json!({})), "wrong").json["xp"], 0);
    let earned = [(); 5].map(|()| mei.clear(json!({})).1["xp"].clone());
    assert_eq!((json!(earned), figures(&mei)), (json!([5, 6, 7, 8, 18]), json!([5, 44, 3])));

    let sixth = mei.attempt(json!({}));
    assert_eq!(
        json!([sixth["stage"], sixth["size"], sixth["look_ms"], sixth["ranked"]]),
        json!([6, 2, 3500, true])
    );
    let half_done = mei.answer(&sixth, &format!(" {} ", word(&sixth).to_uppercase())).json;
    let missed = mei.answer(&half_done["attempt"], "").json;
    assert_eq!(
        json!([half_done["xp"], missed["xp"], missed["attempt"]["card"]]),
        json!([0, -2, null])
    );
    assert_eq!((figures(&mei), &mei.attempt(json!({}))["stage"]), (json!([5, 42, 3]), &json!(6)));
}

#[test]
fn skipping_answering_twice_and_replaying_earn_nothing() {
    let school = School::open();
    let (mei, jun) = (school.join("mei", "player"), school.join("jun", "player"));
    mei.post("/attempts", json!({ "stage": 30 })).refused(409, "wrong_stage");
    mei.clear(json!({ "stage": 30, "seed": 1 }));
    mei.clear(json!({ "list": "中考" }));
    let guests = school.guest().attempt(json!({}));
    assert_eq!(mei.answer(&guests, word(&guests)).json["correct"], true);
    assert_eq!(figures(&mei), json!([0, 0, 1]));

    let first = mei.attempt(json!({}));
    jun.answer(&first, word(&first)).refused(404, "attempt_not_found");
    school.guest().answer(&first, word(&first)).refused(401, "sign_in_needed");
    let verdicts: Vec<_> = thread::scope(|scope| {
        let all =
            [(); 10].map(|()| scope.spawn(|| mei.answer(&first, word(&first)).expect(200).json));
        all.map(|it| it.join().unwrap()).into()
    });
    assert!(verdicts.iter().all(|it| *it == verdicts[0]));
    assert_eq!(mei.answer(&first, "wrong").json, verdicts[0]);
    mei.post("/attempts", json!({ "stage": 1 })).refused(409, "wrong_stage");

    let second = mei.attempt(json!({}));
    mei.answer(&second, "wrong").expect(200);
    assert_eq!(mei.answer(&second, word(&second)).json["correct"], false);
    assert_eq!(figures(&mei), json!([1, 3, 1]));
}

#[test]
fn words_are_answered_in_order_and_none_after_a_miss() {
    let school = School::open();
    let guest = school.guest();
    let attempt = guest.attempt(json!({ "stage": 9 }));
    let answer = |index| {
        guest.post(
            &format!("/attempts/{}/answers", attempt["id"].as_str().unwrap()),
            json!({ "index": index, "text": "x" }),
        )
    };
    answer(1).refused(409, "wrong_index");
    answer(3).refused(409, "wrong_index");
    answer(0).expect(200);
    answer(1).refused(409, "wrong_index");
}

#[test]
fn a_stage_under_way_outlives_a_restart_chinese_typing_and_the_loss_of_its_word() {
    let school = School::open();
    let mei = school.join("mei", "player");
    (0..4).for_each(|_| drop(mei.clear(json!({}))));
    let fifth = mei.attempt(json!({}));
    let half_done = mei.answer(&fifth, word(&fifth)).json["attempt"].clone();
    mei.answer(&half_done, "苹果").refused(422, "switch_keyboard");
    school.admin.delete(&format!("/words/{}", word(&half_done))).expect(204);

    school.server.stop();
    let server = school.machine.start();
    let mei = mei.at(&server.address);
    assert_eq!(mei.attempt(json!({})), half_done);
    assert_eq!(mei.answer(&half_done, word(&half_done)).json["xp"], 18);
}

#[test]
fn a_run_never_repeats_a_word_and_its_words_lengthen() {
    let school = School::open();
    let mei = school.join("mei", "player");
    let stages: Vec<_> = (0..31).map(|_| mei.clear(json!({})).0).collect();
    assert_eq!(stages.iter().flatten().collect::<HashSet<_>>().len(), 136);
    assert!(stages[0][0].len() <= 4 && stages[29..].iter().flatten().all(|it| it.len() >= 10));
}

#[test]
fn a_tiny_bank_gives_setters_words_repeats_last_and_says_when_it_is_empty() {
    let school = School::open();
    school.drop_built_in_words();
    let (guest, setter) = (school.guest(), school.join("mei", "setter"));
    guest.post("/attempts", json!({})).refused(404, "bank_empty");
    setter.import("", "hippopotamus\nowl\notter").expect(200);
    let mut previous = Value::Null;
    let words = [(); 4].map(|()| {
        let attempt = guest.attempt(json!({ "previous": previous }));
        guest.answer(&attempt, "a miss").expect(200);
        previous = attempt["id"].clone();
        word(&attempt).to_owned()
    });
    assert_eq!(words, ["owl", "otter", "hippopotamus", "owl"]);
    assert_eq!(guest.attempt(json!({ "stage": 30 }))["size"], 3);

    for word in ["otter", "owl"] {
        setter.delete(&format!("/words/{word}")).expect(204);
    }
    let jun = school.join("jun", "player");
    assert_eq!(
        json!([(); 5].map(|()| jun.clear(json!({})).1["xp"].clone())),
        json!([5, 6, 7, 8, 9])
    );
}

#[test]
fn only_players_are_ranked_and_a_seed_repeats_a_stage_on_any_server() {
    let (school, elsewhere) = (School::open(), School::open());
    let setter = school.join("mei", "setter");
    assert_eq!(setter.clear(json!({ "stage": 3 })).1["attempt"]["ranked"], false);
    assert_eq!(figures(&setter), json!([0, 0, 1]));
    let words = |client: Client, seed| client.clear(json!({ "stage": 20, "seed": seed })).0;
    assert_eq!(words(school.guest(), 7), words(elsewhere.guest(), 7));
    assert_ne!(words(school.guest(), 7), words(school.guest(), 8));
}

#[test]
fn practice_covers_a_list_before_it_repeats() {
    let school = School::open();
    let all: Vec<_> = ('a'..='y').map(|letter| format!("zz {letter}z")).collect();
    school.admin.import("list=Week 1", all.join("\n")).expect(200);
    let mei = school.join("mei", "player");
    let rounds = [(); 3].map(|()| mei.clear(json!({ "list": "week 1" })));
    assert_eq!(rounds.each_ref().map(|it| it.1["attempt"]["left"].clone()), [15, 5, 0]);
    let met: HashSet<_> = rounds.iter().flat_map(|it| &it.0).collect();
    assert_eq!(met, all.iter().collect());
}

#[test]
fn a_missed_word_is_reviewed_with_its_lists_meaning_and_counted_for_the_owner() {
    let school = School::open();
    let (teacher, mei) = (school.join("teacher", "setter"), school.join("mei", "player"));
    teacher.import("list=Fruit", "pear 鸭梨\napple 蛇果\nplum 李子").expect(200);
    for (pupil, missed) in [(&mei, &["pear"][..]), (&school.guest(), &["pear", "plum"])] {
        let mut round = pupil.attempt(json!({ "list": "Fruit" }));
        while !round["card"].is_null() {
            let typed = if missed.contains(&word(&round)) { "x" } else { word(&round) };
            round = pupil.answer(&round, typed).json["attempt"].clone();
        }
    }
    let misses = json!([{ "word": "pear", "misses": 2, "answers": 2 }, { "word": "plum", "misses": 1, "answers": 2 }]);
    assert_eq!(teacher.get("/lists/fruit/misses").json["items"], misses);
    school.join("other", "setter").get("/lists/fruit/misses").refused(403, "list_not_yours");

    let review = mei.attempt(json!({ "review": true }));
    assert_eq!(json!([review["size"], review["card"]["meaning_zh"]]), json!([1, "鸭梨"]));
    mei.answer(&review, "pear").expect(200);
    mei.post("/attempts", json!({ "review": true })).refused(404, "nothing_due");
    assert_eq!(
        ["/reviews", "/reviews?due=true"].map(|it| mei.get(it).json["total"].clone()),
        [1, 0]
    );
    assert_eq!(mei.get("/me/export").json["reviews"][0]["card"]["word"], "pear");
    mei.delete("/reviews/PEAR").expect(204);
    assert_eq!(mei.get("/reviews").json["total"], 0);
}

#[test]
fn an_unapproved_meaning_reaches_its_author_and_no_pupils_review() {
    let school = School::open();
    school.admin.patch("/settings", json!({ "approval": true })).expect(200);
    let (setter, mei) = (school.join("jun", "setter"), school.join("mei", "player"));
    setter.import("", "quokka 乱写").expect(200);
    setter.import("list=Mine", "quokka").expect(200);
    assert_eq!(setter.attempt(json!({ "list": "Mine" }))["card"]["meaning_zh"], "乱写");
    assert_eq!(setter.get("/lists/Mine/words/quokka").json["meaning_zh"], "乱写");

    school.admin.import("list=Week 1", "quokka 袋鼠").expect(200);
    mei.answer(&mei.attempt(json!({ "list": "Week 1" })), "").expect(200);
    school.admin.delete("/lists/Week 1").expect(204);
    let cards = [
        mei.get("/reviews").json["items"][0]["card"].clone(),
        mei.attempt(json!({ "review": true }))["card"].clone(),
    ];
    assert!(cards.iter().all(|it| it["word"] == "quokka" && it["meaning_zh"].is_null()));
}

#[test]
fn an_empty_or_unapproved_list_says_why_it_cannot_be_practised() {
    let school = School::open();
    school.admin.patch("/settings", json!({ "approval": true })).expect(200);
    let mei = school.join("mei", "setter");
    mei.import("list=Mine", "pear 乱写").expect(200);
    school.admin.post("/lists", json!({ "name": "Empty" })).expect(201);
    school.guest().post("/attempts", json!({ "list": "Mine" })).refused(403, "list_pending");
    school.guest().post("/attempts", json!({ "list": "Empty" })).refused(404, "list_empty");
    mei.attempt(json!({ "list": "Mine" }));
    assert_eq!(
        [&mei, &school.guest()].map(|it| it.column("/lists?playable=true&limit=1", "name")),
        [["Mine"], ["中考"]]
    );
}
