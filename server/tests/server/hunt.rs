//! Stages, practice and review, through the API.

use std::collections::HashSet;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Client, TestApp};

fn word(attempt: &Value) -> &str {
    attempt["card"]["word"].as_str().unwrap()
}

fn figures(client: &Client) -> Value {
    let me = client.get("/me").json;
    json!([me["stages"], me["xp"], me["level"]])
}

#[test]
fn a_player_earns_by_the_stage_and_loses_two_for_a_miss() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    assert_eq!(mei.answer(&mei.attempt(json!({})), "wrong").json["xp"], 0);
    let earned = [(); 5].map(|()| mei.pass_attempt(json!({})).1["xp"].clone());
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
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    mei.post("/attempts", json!({ "stage": 30 })).refused(409, "wrong_stage");
    mei.pass_attempt(json!({ "stage": 30, "seed": 1 }));
    mei.pass_attempt(json!({ "list": "中考" }));
    let guests = app.guest().attempt(json!({}));
    assert_eq!(mei.answer(&guests, word(&guests)).json["correct"], true);
    assert_eq!(figures(&mei), json!([0, 0, 1]));

    let first = mei.attempt(json!({}));
    jun.answer(&first, word(&first)).refused(404, "attempt_not_found");
    app.guest().answer(&first, word(&first)).refused(401, "sign_in_needed");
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
    let app = TestApp::start();
    let guest = app.guest();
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
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    (0..4).for_each(|_| drop(mei.pass_attempt(json!({}))));
    let fifth = mei.attempt(json!({}));
    let half_done = mei.answer(&fifth, word(&fifth)).json["attempt"].clone();
    mei.answer(&half_done, "苹果").refused(422, "switch_keyboard");
    app.admin.delete(&format!("/words/{}", word(&half_done))).expect(204);

    app.server.stop();
    let server = app.sandbox.start();
    let mei = mei.at(&server.address);
    assert_eq!(mei.attempt(json!({})), half_done);
    assert_eq!(mei.answer(&half_done, word(&half_done)).json["xp"], 18);
}

#[test]
fn a_run_never_repeats_a_word_and_its_words_lengthen() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    let stages: Vec<_> = (0..31).map(|_| mei.pass_attempt(json!({})).0).collect();
    assert_eq!(stages.iter().flatten().collect::<HashSet<_>>().len(), 136);
    assert!(stages[0][0].len() <= 4 && stages[29..].iter().flatten().all(|it| it.len() >= 10));
}

#[test]
fn a_tiny_bank_gives_setters_words_repeats_last_and_says_when_it_is_empty() {
    let app = TestApp::start();
    app.drop_built_in_words();
    let (guest, setter) = (app.guest(), app.setter("mei"));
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
    let jun = app.sign_up("jun", "player");
    assert_eq!(
        json!([(); 5].map(|()| jun.pass_attempt(json!({})).1["xp"].clone())),
        json!([5, 6, 7, 8, 9])
    );
}

#[test]
fn only_players_are_ranked_and_a_seed_repeats_a_stage_on_any_server() {
    let (app, elsewhere) = (TestApp::start(), TestApp::start());
    let setter = app.sign_up("mei", "setter");
    assert_eq!(setter.pass_attempt(json!({ "stage": 3 })).1["attempt"]["ranked"], false);
    assert_eq!(figures(&setter), json!([0, 0, 1]));
    let words = |client: Client, seed| client.pass_attempt(json!({ "stage": 20, "seed": seed })).0;
    assert_eq!(words(app.guest(), 7), words(elsewhere.guest(), 7));
    assert_ne!(words(app.guest(), 7), words(app.guest(), 8));
}

#[test]
fn practice_covers_a_list_before_it_repeats() {
    let app = TestApp::start();
    let all: Vec<_> = ('a'..='y').map(|letter| format!("zz {letter}z")).collect();
    app.admin.import("list=Week 1", all.join("\n")).expect(200);
    let mei = app.sign_up("mei", "player");
    let rounds = [(); 3].map(|()| mei.pass_attempt(json!({ "list": "week 1" })));
    assert_eq!(rounds.each_ref().map(|it| it.1["attempt"]["left"].clone()), [15, 5, 0]);
    let met: HashSet<_> = rounds.iter().flat_map(|it| &it.0).collect();
    assert_eq!(met, all.iter().collect());
}

#[test]
fn a_missed_word_is_reviewed_with_its_lists_meaning_and_counted_for_the_owner() {
    let app = TestApp::start();
    let (teacher, mei) = (app.setter("teacher"), app.sign_up("mei", "player"));
    teacher.import("list=Fruit", "pear 鸭梨\napple 蛇果\nplum 李子").expect(200);
    for (pupil, missed) in [(&mei, &["pear"][..]), (&app.guest(), &["pear", "plum"])] {
        let mut round = pupil.attempt(json!({ "list": "Fruit" }));
        while !round["card"].is_null() {
            let typed = if missed.contains(&word(&round)) { "x" } else { word(&round) };
            round = pupil.answer(&round, typed).json["attempt"].clone();
        }
    }
    let misses = json!([{ "word": "pear", "misses": 2, "answers": 2 }, { "word": "plum", "misses": 1, "answers": 2 }]);
    assert_eq!(teacher.get("/lists/fruit/misses").json["items"], misses);
    app.sign_up("other", "setter").get("/lists/fruit/misses").refused(403, "list_not_yours");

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
    let app = TestApp::start();
    let (setter, mei) = (app.sign_up("jun", "setter"), app.sign_up("mei", "player"));
    setter.import("", "quokka 乱写").expect(200);
    setter.import("list=Mine", "quokka").expect(200);
    assert_eq!(setter.attempt(json!({ "list": "Mine" }))["card"]["meaning_zh"], "乱写");
    assert_eq!(setter.get("/lists/Mine/words/quokka").json["meaning_zh"], "乱写");

    app.admin.import("list=Week 1", "quokka 袋鼠").expect(200);
    mei.answer(&mei.attempt(json!({ "list": "Week 1" })), "").expect(200);
    app.admin.delete("/lists/Week 1").expect(204);
    let cards = [
        mei.get("/reviews").json["items"][0]["card"].clone(),
        mei.attempt(json!({ "review": true }))["card"].clone(),
    ];
    assert!(cards.iter().all(|it| it["word"] == "quokka" && it["meaning_zh"] == "袋鼠"));
}

#[test]
fn an_empty_or_unapproved_list_says_why_it_cannot_be_practised() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "setter");
    mei.import("list=Mine", "pear 乱写").expect(200);
    app.admin.post("/lists", json!({ "name": "Empty" })).expect(201);
    app.admin.post("/attempts", json!({ "list": "Mine" })).refused(403, "list_pending");
    app.guest().post("/attempts", json!({ "list": "Mine" })).refused(404, "list_not_found");
    app.guest().post("/attempts", json!({ "list": "Empty" })).refused(404, "list_empty");
    mei.attempt(json!({ "list": "Mine" }));
    assert_eq!(
        [&mei, &app.guest()].map(|it| it.column("/lists?playable=true&limit=1", "name")),
        [["Mine"], ["小学"]]
    );
}

#[test]
fn stages_passed_as_a_guest_carry_over_and_no_ranking_counts_them() {
    let app = TestApp::start();
    let sign_up = |name: &str, stages: u32| {
        let form = json!({ "username": name, "nickname": name, "password": crate::support::PASSWORD, "role": "player", "guest_stages": stages });
        app.guest().with_cookies(&app.guest().post("/accounts", form).expect(201))
    };
    let mei = sign_up("mei", 4);
    assert_eq!(figures(&mei), json!([0, 0, 1]));
    let verdict = mei.pass_attempt(json!({})).1;
    assert_eq!(
        json!([verdict["attempt"]["stage"], verdict["user"]["stages"], verdict["xp"]]),
        json!([5, 1, 18])
    );
    assert_eq!(mei.attempt(json!({}))["stage"], 6);
    assert_eq!(sign_up("jun", u32::MAX).attempt(json!({}))["stage"], 101);
}

#[test]
fn a_word_that_is_missed_in_a_battle_joins_the_review_list_and_one_never_reached_does_not() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    let mut socket = mei.socket();
    socket.say("bot");
    socket.until("battle");
    app.skip_countdown();
    socket.play(1, true);
    let missed = socket.play(1, false);
    socket.say("give_up");
    socket.until("result");
    let reviews = mei.get("/reviews?due=true").json;
    assert_eq!(
        json!([reviews["total"], reviews["items"][0]["card"]["word"]]),
        json!([1, missed[0]])
    );
}
