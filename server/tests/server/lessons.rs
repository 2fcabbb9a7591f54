//! Rounds in every way of asking, units, and how well words are known.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Client, TestApp};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const PETS: &str = "dog\ncat\nrabbit\nhorse\npig";

fn word(attempt: &Value) -> &str {
    attempt["card"]["word"].as_str().unwrap()
}

/// What someone who knows the card would answer.
fn right_answer(attempt: &Value) -> &str {
    let (card, question) = (&attempt["card"], &attempt["question"]);
    let choice = |is_right: &dyn Fn(&Value) -> bool| {
        let choices = question["input"]["choose"]["choices"].as_array().unwrap();
        choices.iter().find(|it| is_right(it)).unwrap()["text"].as_str().unwrap()
    };
    let senses = |text: &Value| {
        Vec::from_iter(text.as_str().unwrap().split([' ', '，', '；']).map(String::from))
    };
    match question["way"].as_str().unwrap() {
        "choose_picture" => choice(&|it| it["picture"] == card["picture"]),
        "choose_meaning" => {
            choice(&|it| senses(&card["meaning_zh"]).contains(&senses(&it["text"])[0]))
        }
        "order" => card["example"].as_str().unwrap(),
        _ => word(attempt),
    }
}

/// Plays a round to its end, giving up on each question that `misses` picks. Returns each attempt as it was asked.
fn play(client: &Client, new: Value, misses: impl Fn(&Value) -> bool) -> Vec<Value> {
    let (mut attempt, mut asked) = (client.attempt(new), Vec::new());
    while !attempt["card"].is_null() {
        let text = if misses(&attempt) { "" } else { right_answer(&attempt) };
        let verdict = client.answer(&attempt, text).expect(200).json;
        assert_eq!(verdict["correct"], !text.is_empty(), "{attempt}");
        asked.push(std::mem::replace(&mut attempt, verdict["attempt"].clone()));
    }
    asked
}

fn ways(asked: &[Value]) -> Vec<&str> {
    asked.iter().map(|it| it["question"]["way"].as_str().unwrap()).collect()
}

fn with_pets() -> TestApp {
    let app = TestApp::start();
    app.admin.import("list=Pets", PETS).expect(200);
    app
}

fn counts(client: &Client) -> Value {
    let mine = client.get("/progress").expect(200).json;
    json!(["new", "learning", "known", "due", "mistakes"].map(|it| &mine[it]))
}

#[test]
fn a_list_of_bare_words_can_be_asked_in_every_way() {
    let app = with_pets();
    for way in [
        "learn",
        "flash",
        "meaning",
        "ear",
        "gap",
        "choose_meaning",
        "choose_word",
        "choose_picture",
        "order",
        "tiles",
    ] {
        let asked = play(&app.guest(), json!({ "list": "Pets", "way": way }), |_| false);
        assert_eq!(ways(&asked), [way; 5]);
        for url in asked[0]["media"].as_array().unwrap() {
            app.guest().try_send("GET", url.as_str().unwrap(), "").unwrap().expect(200);
        }
    }
}

#[test]
fn mixed_rounds_take_a_word_from_its_card_to_spelling_it() {
    let app = with_pets();
    let mei = app.sign_up("mei", "player");
    let round = || play(&mei, json!({ "list": "Pets", "unit": 1, "way": "mixed" }), |_| false);
    let first = round();
    assert_eq!(ways(&first)[..5], ["learn"; 5]);
    assert!(first.len() == 10 && ways(&first)[5..].iter().all(|it| it.starts_with("choose")));
    assert_eq!(counts(&mei), json!([0, 5, 0, 0, 0]));
    assert_eq!(ways(&round()), [["choose_word"; 5], ["tiles"; 5]].concat());
    assert!(ways(&round()).iter().all(|it| ["meaning", "ear"].contains(it)));
    assert_eq!(counts(&mei), json!([0, 0, 5, 0, 0]));
}

#[test]
fn a_missed_word_comes_back_in_its_round_but_not_for_ever() {
    let app = with_pets();
    let new = json!({ "list": "Pets", "way": "meaning" });
    let once = play(&app.guest(), new.clone(), |it| it["answered"] == 0);
    assert_eq!((once.len(), word(&once[5])), (6, word(&once[0])));
    let always = play(&app.guest(), new, |it| word(it) == "pig");
    assert_eq!(always.iter().filter(|it| word(it) == "pig").count(), 3);
}

#[test]
fn a_guests_round_is_there_after_a_restart() {
    let mut app = with_pets();
    let first = app.guest().attempt(json!({ "list": "Pets", "way": "choose_word" }));
    let second = app.guest().answer(&first, "").json["attempt"].clone();
    app.restart(&[]);
    assert_eq!(
        app.guest().get(&format!("/attempts/{}", first["id"].as_str().unwrap())).json,
        second
    );
}

#[test]
fn a_long_list_is_taken_in_units_and_an_account_keeps_its_place() {
    let app = TestApp::start();
    let (mei, words) =
        (app.sign_up("mei", "player"), app.guest().column("/words?list=小学&limit=23", "word"));
    app.admin.import("list=Long", words.join("\n")).expect(200);
    let place = || mei.get("/progress").json["places"].clone();
    let unit =
        |unit| play(&mei, json!({ "list": "Long", "unit": unit, "way": "learn" }), |_| false);
    assert_eq!(unit(1)[0]["words"], json!(words[..10]));
    assert_eq!(place(), json!([{ "list": "Long", "words": 23, "unit": 2 }]));
    assert_eq!(counts(&mei), json!([13, 10, 0, 10, 0]));
    assert_eq!((&unit(2)[0]["words"], &place()[0]["unit"]), (&json!(words[10..]), &json!(1)));
    mei.post("/attempts", json!({ "list": "Long", "unit": 3 })).refused(422, "out_of_range");
    mei.post("/attempts", json!({ "list": "Long", "unit": 0 })).refused(422, "out_of_range");
}

#[test]
fn mistakes_can_be_practised_and_every_word_comes_due_on_a_later_day() {
    let app = with_pets();
    let mei = app.sign_up("mei", "player");
    let mei = app
        .guest()
        .with_token(mei.post("/tokens", json!({ "name": "tests" })).expect(201).string("token"));
    let is_first_cat = |it: &Value| word(it) == "cat" && it["missed"] == json!([]);
    play(&mei, json!({ "list": "Pets", "unit": 1, "way": "meaning" }), is_first_cat);
    assert_eq!(counts(&mei), json!([0, 5, 0, 0, 1]));
    assert_eq!(mei.attempt(json!({ "mistakes": true, "way": "meaning" }))["words"], json!(["cat"]));

    app.server.skip(5 * DAY);
    assert_eq!(play(&mei, json!({ "review": true, "way": "meaning" }), |_| false).len(), 5);
    let mine = mei.get("/progress").json;
    let today = mine["today"].as_u64().unwrap();
    assert_eq!((counts(&mei), &mine["days"][0]), (json!([0, 0, 5, 0, 1]), &json!(today)));
    assert!(mine["days"][1].as_u64().unwrap() < today - 3);
    mei.delete("/reviews/cat").expect(204);
    mei.delete("/reviews/dog").refused(404, "word_not_in_list");
    assert_eq!(counts(&mei), json!([0, 0, 5, 0, 0]));
    assert_eq!(mei.get("/me/export").json["met"].as_array().unwrap().len(), 5);
}

#[test]
fn a_guest_reviews_the_words_that_their_device_names_with_their_lists_meanings() {
    let app = TestApp::start();
    app.admin.import("list=Fruit", "pear 鸭梨").expect(200);
    let met = |word, list| json!({ "word": word, "list": list, "strength": 3 });
    let review = |met: &[Value]| {
        app.guest().post("/attempts", json!({ "review": true, "way": "meaning", "met": met }))
    };
    let attempt = review(&[met("Pear", "Fruit"), met("zzz", "Fruit")]).expect(200).json;
    assert_eq!(json!([attempt["words"], attempt["card"]["meaning_zh"]]), json!([["pear"], "鸭梨"]));
    review(&[met("zzz", "Gone")]).refused(404, "nothing_due");
    review(&vec![met("pear", "Fruit"); 16]).refused(422, "invalid");
}

#[test]
fn a_word_of_a_long_list_that_means_the_same_is_right_from_any_unit() {
    let app = TestApp::start();
    let filler = app.guest().column("/words?list=GRE&limit=200", "word").join("\t生词\n");
    app.admin
        .import("list=Long", format!("under\t在……下面\n{filler}\t生词\nbelow\t低于，在…下面"))
        .expect(200);
    let mut attempt = app.guest().attempt(json!({ "list": "Long", "unit": 1, "way": "meaning" }));
    while word(&attempt) != "under" {
        attempt = app.guest().answer(&attempt, word(&attempt)).json["attempt"].clone();
    }
    let verdict = app.guest().answer(&attempt, "below").json;
    assert_eq!(json!([verdict["correct"], verdict["answer"]]), json!([true, "under"]));
}

#[test]
fn stages_start_at_the_level_that_a_player_gives() {
    let app = TestApp::start();
    let list = |name: &str| {
        let words = app.guest().get(&format!("/bank/export?format=json&list={name}")).json;
        HashSet::<_>::from_iter(
            words.as_array().unwrap().iter().map(|it| it["word"].as_str().unwrap().to_owned()),
        )
    };
    let (primary, junior, senior) = (list("小学"), list("中考"), list("高考"));
    let stage = |level| {
        app.guest().pass_attempt(json!({ "stage": 10, "school_level": level, "seed": 1 })).0
    };
    assert!(stage("primary").iter().all(|it| primary.contains(it)));
    assert!(
        stage("senior")
            .iter()
            .all(|it| !primary.contains(it) && (junior.contains(it) || senior.contains(it)))
    );
}

#[test]
fn another_setters_meaning_can_make_an_answer_right_but_is_never_a_choice() {
    let app = with_pets();
    app.setter("other").import("", "doggo 狗\nquokka 乱写").expect(200);
    app.admin.import("list=Pets", "doggo\nquokka").expect(200);
    for asked in play(&app.guest(), json!({ "list": "Pets", "way": "choose_meaning" }), |_| false) {
        assert_eq!(asked["question"].to_string().contains("乱写"), word(&asked) == "quokka");
    }
    let mut attempt = app.guest().attempt(json!({ "list": "Pets", "way": "meaning" }));
    while word(&attempt) != "dog" {
        attempt = app.guest().answer(&attempt, word(&attempt)).json["attempt"].clone();
    }
    assert_eq!(app.guest().answer(&attempt, "doggo").json["correct"], true);
}

#[test]
fn the_only_sentence_of_a_list_is_hidden_among_other_sentences() {
    let app = with_pets();
    app.admin.import("list=Pets", "What can you do? 你会做什么？").expect(200);
    let asked = play(&app.guest(), json!({ "list": "Pets", "way": "choose_word" }), |_| false);
    let question = &asked.iter().find(|it| word(it).ends_with('?')).unwrap()["question"];
    let choices = question["input"]["choose"]["choices"].as_array().unwrap();
    assert!(
        choices.iter().all(|it| it["text"].as_str().unwrap().ends_with(['.', '?', '!'])),
        "{question}"
    );
}
