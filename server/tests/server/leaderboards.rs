//! Leaderboards and daily challenges.

use serde_json::{Value, json};
use shared::games::blocks::Mode::{Marathon, Sprint, Ultra};
use shared::games::link;

use crate::support::runs::{blocks, play};
use crate::support::{Client, TestApp};

/// A zone and the one that is a whole day ahead of it, chosen so that midnight is an hour off or more.
fn zones() -> [String; 2] {
    let hour = jiff::Timestamp::now().as_second() / 3600 % 24;
    let behind = if (11..=12).contains(&hour) { 10 } else { 12 };
    [format!("Etc/GMT+{behind}"), format!("Etc/GMT-{}", 24 - behind)]
}

fn names(client: &Client, query: &str) -> Vec<String> {
    client.column(&format!("/leaderboards/blocks?{query}"), "username")
}

fn attempt(player: &Client, nonce: &str) -> Value {
    player.post("/dailies/blocks", json!({ "nonce": nonce })).expect(200).json
}

#[test]
fn a_board_has_each_accounts_best_and_follows_removals_bans_and_deletions() {
    let mut app = TestApp::start();
    app.restart(&["--time-zone", &zones()[0]]);
    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|it| app.sign_up(it, "player"));
    let best = [(&ann, 1), (&bob, 12), (&cat, 25), (&ann, 45), (&ann, 0)]
        .map(|(who, lines)| app.marathon(who, lines))[3]
        .clone();
    for period in ["", "today", "WEEK", "all"] {
        assert_eq!(names(&bob, &format!("period={period}")), ["ann", "cat", "bob"]);
    }
    assert_eq!(bob.column("/leaderboards/blocks?offset=1&limit=1", "rank"), ["2"]);
    assert_eq!(bob.get("/leaderboards/blocks/me").json["rank"], 3);
    for empty in ["mode=ultra", "rules=2", "period=week&day=2020-01-01"] {
        assert!(names(&bob, empty).is_empty());
    }
    bob.get("/leaderboards/blocks?mode=zen").refused(422, "invalid");

    let path = format!("/runs/{}", best["run"]);
    let run = ann.get(&path).json["run"].clone();
    app.admin.delete(&path).expect(204);
    ann.post("/runs", run).refused(404, "run_removed");
    assert_eq!([names(&bob, ""), names(&bob, "period=today")], [["cat", "bob", "ann"]; 2]);
    assert_eq!(bob.get("/users/ann/stats").json["games"][0]["runs"], 2);

    let total = || bob.get("/leaderboards/blocks").json["total"].clone();
    app.admin.patch("/users/cat", json!({ "banned": true })).expect(200);
    assert_eq!((names(&bob, ""), total()), (vec!["bob".into(), "ann".into()], json!(2)));
    app.admin.patch("/users/cat", json!({ "banned": false })).expect(200);
    app.admin.delete("/users/ann").expect(204);
    assert_eq!((names(&bob, ""), total()), (vec!["cat".into(), "bob".into()], json!(2)));
}

#[test]
fn sprint_goes_by_the_lowest_time() {
    let app = TestApp::start();
    for (name, pace) in [("slow", 12), ("quick", 3)] {
        let player = app.sign_up(name, "player");
        let (run, _) = blocks(&app.ticket(&player), Sprint, 40, pace);
        app.age_seeds();
        assert_eq!(player.post("/runs", run).expect(200).json["outcome"], "win");
    }
    assert_eq!(names(&app.guest(), "mode=sprint"), ["quick", "slow"]);
}

#[test]
fn a_daily_challenge_counts_its_first_attempt_and_is_private_until_its_day_is_over() {
    let mut app = TestApp::start();
    let zones = zones();
    app.restart(&["--time-zone", &zones[0]]);
    let [ann, bob] = ["ann", "bob"].map(|it| app.sign_up(it, "player"));
    let [first, repeated, second] = ["one", "one", "two"].map(|id| attempt(&ann, id));
    let (late, guests) = (attempt(&bob, "one"), attempt(&app.guest(), "one"));
    assert_eq!(
        [&first, &repeated, &second, &guests].map(|it| it["counts"] == true),
        [true, true, false, false]
    );
    let is_practice = |it: &Value| it["id"].as_str().unwrap().contains("practice");
    assert_eq!([&first, &second, &guests].map(is_practice), [false, true, true]);
    assert_eq!(ann.get("/dailies").json["unfinished"], json!([first["id"]]));
    assert!([&second, &late, &guests].iter().all(|it| it["seed"] == first["seed"]));
    app.age_seeds();

    assert_eq!(
        ann.post("/runs", blocks(&second, Ultra, 20, 1).0).expect(200).json["ranked"],
        false
    );
    let result = ann.post("/runs", blocks(&first, Ultra, 2, 1).0).expect(200).json;
    assert_eq!(
        bob.column("/leaderboards/blocks?mode=daily", "score"),
        [result["score"].to_string()]
    );
    assert!(names(&bob, "mode=ultra").is_empty());
    let bests = ann.get("/users/ann/stats").json["games"][0]["bests"].take();
    assert_eq!(json!([bests[0]["mode"], bests[1]]), json!(["daily", null]));
    assert_eq!(ann.get("/dailies").json["unfinished"], json!([]));
    let replay = format!("/runs/{}", result["run"]);
    bob.get(&replay).refused(403, "daily_private");
    let today = ann.get("/dailies").json;
    assert_eq!((&today["streak"], &today["tried"]), (&json!(1), &json!(["blocks"])));

    app.restart(&["--time-zone", &zones[1]]);
    let [ann, bob] = [ann, bob].map(|it| it.at(&app.server.address));
    bob.get(&replay).expect(200);
    assert_eq!(bob.post("/runs", blocks(&late, Ultra, 20, 1).0).expect(200).json["ranked"], false);
    assert!(names(&bob, "mode=daily").is_empty());
    assert_eq!(names(&bob, &format!("mode=daily&day={}", today["day"].as_str().unwrap())), ["ann"]);

    let [next, wrong_mode] = [&ann, &bob].map(|it| attempt(it, "three"));
    assert_ne!(next["seed"], first["seed"]);
    app.age_seeds();
    ann.post("/runs", blocks(&next, Ultra, 0, 1).0).expect(200);
    bob.post("/runs", blocks(&wrong_mode, Marathon, 0, 1).0).expect(200);
    assert_eq!([&ann, &bob].map(|it| it.get("/dailies").json["streak"].clone()), [2, 0]);
}

#[test]
fn a_challenge_from_just_before_midnight_is_unfinished_for_half_an_hour() {
    let mut app = TestApp::start();
    app.restart(&["--time-zone", &zones()[0]]);
    let ann = app.sign_up("ann", "player");
    let begun = attempt(&ann, "one");
    app.restart(&["--time-zone", &zones()[1]]);
    let ann = ann.at(&app.server.address);
    assert_eq!(ann.get("/dailies").json["unfinished"], json!([begun["id"]]));
    app.age_seeds();
    assert_eq!(ann.get("/dailies").json["unfinished"], json!([]));
}

#[test]
fn a_lost_level_of_link_is_on_no_board_and_is_no_best_but_keeps_a_streak() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    let levels: Vec<link::Level> =
        serde_json::from_str(include_str!("../../../static/assets/link/levels.json")).unwrap();
    let level = levels.into_iter().find(|it| it.time_limit > 0).unwrap();
    let daily = ann.post("/dailies/link", json!({ "nonce": "one" })).json;
    let games = [
        (app.ticket(&ann), link::Config { mode: link::Mode::Levels, level }),
        (daily.clone(), serde_json::from_value(daily["config"].clone()).unwrap()),
    ];
    app.age_seeds();
    for (ticket, config) in games {
        let result =
            ann.post("/runs", play::<link::Link>(&ticket, config, |_| {}).0).expect(200).json;
        assert_eq!(json!([result["outcome"], result["ranked"]]), json!(["loss", false]));
    }
    assert_eq!(ann.get("/users/ann/stats").json["games"][0]["bests"], json!([]));
    assert_eq!(ann.get("/dailies").json["streak"], 1);
}

#[test]
fn an_unknown_time_zone_is_refused() {
    let output = crate::support::Sandbox::new()
        .serve()
        .args(["--time-zone", "Mars/Olympus"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("such as Asia/Shanghai"));
}
