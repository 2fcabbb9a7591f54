//! Whose words, lists and meanings reach other people.

use serde_json::{Value, json};

use crate::support::walk::{KnownValues, leaks};
use crate::support::{Client, PASSWORD, Socket, TestApp};

/// A list's name, a new word, and meanings for that word and for one of the bank's.
const SECRETS: [&str; 4] = ["Zorblat", "grumblex", "乱写甲", "乱写乙"];
const FILE: &str = "grumblex 乱写甲\napple 乱写乙";

/// A pupil who has met a setter's words in every way that there is.
struct Scenario {
    app: TestApp,
    troll: Client,
    pupil: Client,
    /// In a round of the setter's list.
    seat: Socket,
    battle: [Socket; 2],
    known_values: KnownValues,
}

/// The bank has only the setter's words and a few more, so that no draw can miss them.
fn app_with_small_bank() -> TestApp {
    let app = TestApp::start();
    app.sandbox.query("DELETE FROM words WHERE key NOT IN ('apple', 'river')");
    app
}

fn known_values(ids: Vec<String>, rooms: Vec<String>) -> KnownValues {
    let [usernames, lists, words] =
        [vec!["troll"], vec!["Zorblat", "Week 1"], vec!["grumblex", "apple", "乱写"]]
            .map(|all| all.into_iter().map(String::from).collect());
    KnownValues { usernames, lists, words, ids, rooms }
}

fn id(attempt: &Value) -> String {
    attempt["id"].as_str().unwrap().into()
}

impl Scenario {
    fn new() -> Self {
        let app = app_with_small_bank();
        let (troll, pupil) = (app.setter("troll"), app.sign_up("mei", "player").by_token());
        troll.import("list=Zorblat", FILE).expect(200);
        app.admin.import("list=Week 1", "apple").expect(200);

        let mut attempt = pupil.attempt(json!({ "list": "Zorblat" }));
        while !attempt["card"].is_null() {
            attempt = pupil.answer(&attempt, "x").json["attempt"].take();
        }
        let players = [&pupil, &app.sign_up("jun", "player")];
        let mut finished = app.start_battle(players);
        for socket in &mut finished {
            socket.until("word");
            socket.say("give_up");
        }
        for mut socket in finished {
            socket.until("result");
            socket.close();
        }
        let battle = app.start_battle(players);

        let open = [
            json!({ "list": "Zorblat" }),
            json!({ "review": true }),
            json!({ "stage": 9, "seed": 1 }),
        ];
        let mut ids = Vec::from_iter(open.map(|new| id(&pupil.attempt(new))));
        ids.push(id(&app.guest().attempt(json!({ "list": "Zorblat" }))));

        let code = app.admin.open_room(json!({ "list": "Zorblat", "mode": "meaning" }));
        let mut seat = pupil.try_socket(&format!("?room={code}")).unwrap();
        seat.send(json!({ "type": "join", "name": "mei" }));
        seat.until("standings");
        app.start_round(&app.admin, &code);
        seat.until("clue");
        Self { known_values: known_values(ids, vec![code]), app, troll, pupil, seat, battle }
    }
}

/// Stops the setter by `stop`, and looks everywhere.
fn nothing_is_left_after(stop: impl FnOnce(&TestApp, &Client)) {
    let Scenario { app, troll, pupil, mut seat, battle, known_values } = Scenario::new();
    let other_setter = app.setter("outsider").by_token();
    stop(&app, &troll);

    for mut socket in battle {
        socket.until("void");
    }
    while seat.until("room")["room"]["rules"]["list"] != "" {}
    assert_eq!(seat.until("standings")["round"], Value::Null);
    let mut back = pupil.try_socket(&format!("?room={}", known_values.rooms[0])).unwrap();
    back.until("elsewhere");
    assert_eq!(
        back.received.iter().find(|message| SECRETS.iter().any(|it| message.contains(it))),
        None
    );
    for stranger in [app.guest(), other_setter, pupil] {
        assert_eq!(leaks(&known_values.walk(&stranger), &SECRETS), [""; 0]);
    }
}

fn change(app: &TestApp, change: Value) {
    app.admin.patch("/users/troll", change).expect(200);
}

#[test]
fn the_walk_finds_a_trusted_setters_words_on_every_route_that_has_words() {
    let Scenario { pupil, known_values, .. } = &Scenario::new();
    let found = leaks(&known_values.walk(pupil), &SECRETS);
    let routes = [
        "GET /words ",
        "GET /lists ",
        "GET /bank/export",
        "GET /bank/random",
        "GET /reviews",
        "GET /attempts/",
    ];
    for route in routes.into_iter().chain([
        "GET /me/export",
        "GET /live/rooms/",
        "POST /attempts",
        "POST /live/rooms",
    ]) {
        assert!(found.iter().any(|it| it.starts_with(route)), "{route}");
    }
}

#[test]
fn a_ban_stops_everything_of_a_setters() {
    nothing_is_left_after(|app, _| change(app, json!({ "banned": true })));
}

#[test]
fn withdrawing_approval_stops_everything_of_a_setters() {
    nothing_is_left_after(|app, _| change(app, json!({ "approved": false })));
}

#[test]
fn making_a_setter_a_player_stops_everything_of_theirs() {
    nothing_is_left_after(|app, _| change(app, json!({ "role": "player" })));
}

#[test]
fn switching_approval_on_stops_everything_of_an_unapproved_setters() {
    nothing_is_left_after(|app, _| {
        app.admin.patch("/settings", json!({ "approval": false })).expect(200);
        change(app, json!({ "approved": false }));
        app.guest().get("/lists/Zorblat").expect(200);
        app.admin.patch("/settings", json!({ "approval": true })).expect(200);
    });
}

#[test]
fn removing_a_setters_words_removes_everything_of_theirs() {
    nothing_is_left_after(|app, _| _ = app.admin.delete("/users/troll/words").expect(200));
}

#[test]
fn deleting_a_setter_removes_everything_of_theirs() {
    nothing_is_left_after(|app, _| _ = app.admin.delete("/users/troll").expect(204));
}

#[test]
fn a_setter_who_deletes_their_own_account_leaves_nothing_unsigned() {
    let proof = json!({ "password": PASSWORD }).to_string();
    nothing_is_left_after(|_, troll| _ = troll.send("DELETE", "/me", proof).expect(204));
}

#[test]
fn a_new_setters_words_reach_nobody_else_by_default_until_one_request_approves_them() {
    let app = app_with_small_bank();
    let troll = app.sign_up("troll", "setter");
    troll.import("list=Zorblat", FILE).expect(200);
    troll.post("/words", json!({ "word": "snarfle", "meaning_zh": "乱写丙" })).expect(201);
    app.admin.import("list=Week 1", "apple").expect(200);
    let known_values = known_values(vec!["1".into()], vec!["1".into()]);
    for stranger in
        [app.guest(), app.sign_up("mei", "player").by_token(), app.setter("outsider").by_token()]
    {
        assert_eq!(leaks(&known_values.walk(&stranger), &SECRETS), [""; 0]);
    }
    for host in [&troll, &app.admin] {
        host.post("/live/rooms", json!({ "list": "Zorblat" })).refused(403, "list_pending");
    }
    assert!(!app.admin.get("/bank/export").text.contains("grumblex"));
    assert_eq!(troll.pass_attempt(json!({ "list": "Zorblat" })).0.len(), 2);

    let written = app.admin.get("/users/troll/words").json["items"].take();
    let written =
        written.as_array().unwrap().iter().map(|it| json!([it["list"], it["card"]["meaning_zh"]]));
    assert_eq!(
        Value::from_iter(written),
        json!([["Zorblat", "乱写甲"], ["Zorblat", "乱写乙"], [null, "乱写丙"]])
    );
    change(&app, json!({ "approved": true }));
    assert_eq!(app.guest().column("/words?list=Zorblat", "meaning_zh"), ["乱写甲", "乱写乙"]);
}

#[test]
fn lifting_a_ban_brings_back_the_words_the_list_and_the_reviews() {
    let Scenario { app, pupil, .. } = &Scenario::new();
    let reviews = || {
        let items = pupil.get("/reviews").json["items"].take();
        let mut meanings = Vec::from_iter(
            items.as_array().unwrap().iter().map(|it| it["card"]["meaning_zh"].to_string()),
        );
        meanings.sort();
        meanings.concat()
    };
    let before = reviews();
    change(app, json!({ "banned": true }));
    assert_eq!(reviews(), app.guest().get("/words/apple").json["meaning_zh"].to_string());
    change(app, json!({ "banned": false }));
    assert_eq!((reviews(), before.matches("乱写").count()), (before.clone(), 2));
}

#[test]
fn a_ranked_stage_with_a_stopped_setters_word_is_dealt_again_at_no_cost() {
    let app = TestApp::start();
    app.drop_built_in_words();
    app.setter("troll").add("zzq").expect(201);
    let mei = app.sign_up("mei", "player");
    let stage = mei.attempt(json!({}));
    app.admin.add("cat").expect(201);
    change(&app, json!({ "banned": true }));
    mei.answer(&stage, "zzq").refused(404, "attempt_not_found");
    let (words, verdict) = mei.pass_attempt(json!({}));
    assert_eq!(
        json!([words, verdict["user"]["stages"], verdict["user"]["xp"]]),
        json!([["cat"], 1, 5])
    );
}

#[test]
fn a_teachers_list_keeps_a_stopped_setters_word_without_their_meaning_and_never_twice() {
    let app = TestApp::start();
    app.setter("troll")
        .post("/words", json!({ "word": "numbat", "meaning_zh": "乱写甲" }))
        .expect(201);
    app.admin.import("list=Week 1", "numbat").expect(200);
    change(&app, json!({ "banned": true }));
    let word = app.guest().get("/lists/Week 1/words/numbat").expect(200).json;
    assert_eq!([&word["meaning_zh"], &word["author"]], [&Value::Null; 2]);
    assert_eq!(app.guest().get("/words?list=Week 1&q=乱写").json["total"], 0);

    app.admin.import("list=Week 1", "numbat 袋食蚁兽").expect(200);
    assert_eq!(app.guest().column("/words?list=Week 1", "meaning_zh"), ["袋食蚁兽"]);
    app.admin.delete("/users/troll").expect(204);
    assert_eq!(app.guest().column("/words?list=Week 1", "meaning_zh"), ["袋食蚁兽"]);
    assert_eq!(app.admin.column("/words?q=numbat", "author"), ["recess"]);
}

#[test]
fn hidden_words_and_lists_stand_in_nobodys_way_and_are_merged_on_approval() {
    let app = TestApp::start();
    let [first, second] = ["first", "second"].map(|it| app.sign_up(it, "setter"));
    for (client, file) in
        [(&first, "numbat 一\nzzq 一"), (&second, "numbat 二\nzzq 二"), (&app.admin, "numbat")]
    {
        let report = client.import("list=Week 1", file).expect(200).json;
        assert_eq!(report["existing"], 0);
    }
    second.add("zzq").refused(409, "word_exists");
    let meanings = |client: &Client, list| {
        client.column(&format!("/words?list={list}"), "meaning_zh").concat()
    };
    assert_eq!(
        [&first, &second, &app.guest()].map(|it| meanings(it, "Week 1")),
        ["一一", "二二", "null"]
    );
    assert_eq!(
        [&first, &second].map(|it| it.get("/words/zzq").string("meaning_zh").to_owned()),
        ["一", "二"]
    );

    for name in ["second", "first"] {
        app.admin.patch(&format!("/users/{name}"), json!({ "approved": true })).expect(200);
    }
    let guest = app.guest();
    assert_eq!(
        ["Week 1", "Week 1 (2)", "Week 1 (3)"].map(|it| meanings(&guest, it)),
        ["null", "二二", "一一"]
    );
    assert_eq!(
        ["numbat", "zzq"].map(|it| guest.column(&format!("/words?q={it}"), "author")),
        [["recess"], ["second"]]
    );
    let credit = |it: &Client| json!([it.get("/me").json["words"], it.get("/me").json["xp"]]);
    assert_eq!([&first, &second].map(credit), [json!([0, 0]), json!([1, 3])]);
}

#[test]
fn a_meaning_that_was_merged_on_approval_stays_its_setters_and_goes_when_they_are_stopped() {
    let app = TestApp::start();
    let troll = app.sign_up("troll", "setter");
    troll.post("/words", json!({ "word": "numbat", "meaning_en": "Zorblat" })).expect(201);
    troll.import("list=Mine", "numbat").expect(200);
    app.admin.post("/words", json!({ "word": "numbat", "meaning_zh": "袋食蚁兽" })).expect(201);
    change(&app, json!({ "approved": true }));
    assert_eq!(app.guest().column("/words?list=Mine", "meaning_en"), ["Zorblat"]);
    change(&app, json!({ "banned": true }));
    assert_eq!(app.guest().column("/words?q=numbat", "meaning_en"), ["null"]);
}

#[test]
fn a_departing_teachers_words_and_lists_can_be_kept_and_an_admins_are_by_default() {
    let app = TestApp::start();
    app.setter("mei").import("list=Week 1", "numbat 袋食蚁兽").expect(200);
    let password = app.sandbox.output(&["user", "create", "head"]);
    app.sign_in("head", password.trim()).import("list=Week 2", "zzq").expect(200);
    app.sandbox.output(&["user", "create", "deputy"]);
    let round = app.guest().attempt(json!({ "list": "Week 1" }));
    app.admin.delete("/users/mei?keep_words=true").expect(204);
    app.guest().answer(&round, "numbat").expect(200);
    app.admin.delete("/users/head").expect(204);
    assert_eq!(app.guest().column("/lists?q=Week", "owner"), ["recess"; 2]);
    assert_eq!(app.guest().column("/words?author=recess", "word"), ["numbat", "zzq"]);
}

#[test]
fn adult_words_stay_in_their_lists_and_are_never_drawn() {
    let app = TestApp::start();
    let adult = ["hell", "drug", "suicide", "stupid"];
    for word in adult {
        assert_ne!(
            app.guest().get(&format!("/words/{word}")).expect(200).json["lists"],
            json!([]),
            "{word}"
        );
    }
    app.sandbox
        .query("DELETE FROM words WHERE key NOT IN ('hell', 'drug', 'suicide', 'stupid', 'apple')");
    app.admin.add("Sex").expect(201);
    app.admin.add("zzq").expect(201);
    app.admin.patch("/words/zzq", json!({ "word": "porn" })).expect(200);

    let mei = app.sign_up("mei", "player");
    assert_eq!(mei.column("/bank/random?count=200", "word"), ["apple"]);
    assert_eq!(mei.pass_attempt(json!({ "stage": 30, "seed": 1 })).0, ["apple"]);
    let mut socket = mei.socket();
    socket.say("bot");
    assert_eq!(socket.until("battle")["size"], 1);
    app.skip_countdown();
    assert_eq!(socket.play(1, true), ["apple"]);
}
