//! Sending runs, honestly and otherwise.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use shared::games::blocks::Mode::{Marathon, Sprint};
use shared::games::garden::{self, Garden};
use shared::games::link::{self, Link};
use shared::rng::Rng;
use shared::run::{Game, MAX_TICKS, Session};

use crate::support::TestApp;
use crate::support::runs::{blocks, bots, play};

fn changed(run: &Value, key: &str, value: impl Into<Value>) -> Value {
    let mut run = run.clone();
    run[key] = value.into();
    run
}

fn link(ticket: &Value, level: link::Level) -> (Value, u32) {
    let mut rng = Rng::new(1);
    play::<Link>(ticket, link::Config { level, ..link::Config::default() }, |session| {
        bots::link::clear_a_pair(session, 30, &mut rng)
    })
}

fn garden(ticket: &Value, config: garden::Config) -> (Value, u32) {
    let mut rng = Rng::new(1);
    play::<Garden>(ticket, config, |session| {
        session.command(garden::Command::Tombstones(2));
        session.command(garden::Command::Brain(session.game().brain.at.spot()));
        bots::garden::act(bots::garden::Style::NoSunflowers, session, &mut rng);
    })
}

#[test]
fn each_games_run_gets_the_score_that_it_plays_to_and_counts_once() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    let runs = [
        ("blocks", "marathon", blocks(&app.ticket(&ann), Marathon, 4, 1)),
        ("link", "3", link(&app.ticket(&ann), bots::link::levels().remove(2))),
        ("garden", "2", garden(&app.ticket(&ann), garden::Config::default())),
    ];
    app.age_seeds();
    for (game, mode, (run, score)) in runs {
        let result = ann.post("/runs", changed(&run, "score", 9_999_999)).expect(200).json;
        assert_eq!(
            [&result["score"], &result["ranked"], &result["mode"]],
            [&json!(score), &json!(true), &json!(mode)]
        );
        assert_eq!(ann.post("/runs", run.clone()).expect(200).json, result);
        let board = app.guest().get(&format!("/leaderboards/{game}?mode={mode}")).json;
        let row = json!({ "rank": 1, "username": "ann", "nickname": "ann", "score": score, "ticks": result["ticks"], "run": result["run"] });
        assert_eq!(board, json!({ "items": [row], "total": 1 }));
        assert_eq!(
            app.guest().get(&format!("/runs/{}", result["run"])).expect(200).json["run"],
            run
        );
    }
    let stats = app.guest().get("/users/ann/stats").json;
    assert!(stats["games"].as_array().unwrap().iter().map(|it| &it["runs"]).eq(&[1, 1, 1]));
    assert_eq!(ann.get("/me/export").json["runs"].as_array().unwrap().len(), 3);
}

fn campaign(ticket: &Value, level: &garden::Level) -> (Value, u32) {
    let mut rng = Rng::new(1);
    play::<Garden>(ticket, level.into(), |session| {
        session.command(garden::Command::Begin);
        bots::campaign::act(session, &mut rng);
    })
}

#[test]
fn a_level_of_garden_has_its_own_board_and_one_that_has_been_made_easier_has_none() {
    let app = TestApp::start();
    let (ann, levels) = (app.sign_up("ann", "player"), bots::campaign::levels());
    let easier = garden::Level { toughness: 10, ..levels[2].clone() };
    let [(honest, score), (other, _)] =
        [&levels[2], &easier].map(|it| campaign(&app.ticket(&ann), it));
    app.age_seeds();
    let judged = |run| {
        let result = ann.post("/runs", run).expect(200).json;
        json!([result["mode"], result["ranked"], result["outcome"]])
    };
    assert_eq!(
        [honest.clone(), other].map(judged),
        [json!(["level-2", true, "win"]), json!(["other", false, "win"])]
    );
    assert_eq!(
        app.guest().get("/leaderboards/garden?mode=level-2").json["items"][0]["score"],
        score
    );
    assert_eq!(app.guest().get("/leaderboards/garden").json["total"], 0);

    let mut broken = changed(&honest, "id", "broken");
    broken["config"]["level"]["tombstones"] = json!([]);
    assert!(ann.post("/runs", broken).expect(422).json.to_string().contains("tombstones"));
}

#[test]
fn a_damaged_run_is_refused_with_its_cause_and_does_not_use_its_seed_up() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    let (run, _) = blocks(&app.ticket(&ann), Marathon, 2, 1);
    app.age_seeds();
    let (inputs, ticks) =
        (STANDARD.decode(run["inputs"].as_str().unwrap()).unwrap(), run["ticks"].as_u64().unwrap());
    let with_inputs = |bytes: &[u8]| changed(&run, "inputs", STANDARD.encode(bytes));
    for (bad, status, code) in [
        (with_inputs(&inputs[..inputs.len() - 1]), 422, "run_damaged"),
        (with_inputs(&inputs[..inputs.len() - 2]), 422, "run_unfinished"),
        (with_inputs(&[&inputs[..], &[0, 0]].concat()), 422, "run_impossible"),
        (with_inputs(&[0, 99]), 422, "run_damaged"),
        (with_inputs(&vec![0; 2_200_000]), 413, "run_too_long"),
        (with_inputs(&vec![0; 2_260_000]), 413, "request_too_large"),
        (changed(&run, "inputs", "not base64!"), 422, "invalid"),
        (changed(&run, "ticks", ticks + 1), 422, "run_impossible"),
        (changed(&run, "ticks", MAX_TICKS + 1), 413, "run_too_long"),
        (changed(&run, "rules", 2), 422, "unknown_rules"),
        (changed(&run, "game", "chess"), 404, "game_not_found"),
        (changed(&run, "config", json!({ "mode": "zen" })), 422, "invalid"),
        (changed(&run, "id", "<b>"), 422, "run_id_invalid"),
    ] {
        ann.post("/runs", bad).refused(status, code);
    }
    assert_eq!(ann.post("/runs", run).expect(200).json["ranked"], true);
}

#[test]
fn a_run_with_any_byte_changed_is_refused_or_gets_what_it_really_scores() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    let (run, _) = blocks(&json!({ "id": "offline", "seed": 5 }), Marathon, 1, 1);
    let (inputs, mut rng, mut accepted) =
        (STANDARD.decode(run["inputs"].as_str().unwrap()).unwrap(), Rng::new(1), 0);
    for attempt in 0..120 {
        let mut bytes = inputs.clone();
        bytes[rng.below(inputs.len() as u32) as usize] = rng.below(8) as u8;
        let run =
            changed(&changed(&run, "inputs", STANDARD.encode(bytes)), "id", attempt.to_string());
        let replay = shared::run::Replay::<shared::games::blocks::Blocks>::new(
            serde_json::from_value(run.clone()).unwrap(),
        );
        let truth = replay
            .and_then(|it| it.finish())
            .ok()
            .filter(Session::is_over)
            .map(|it| u64::from(it.game().score()));
        let reply = ann.post("/runs", run).expect(if truth.is_some() { 200 } else { 422 });
        assert_eq!(reply.json["score"].as_u64(), truth);
        accepted += u32::from(truth.is_some());
    }
    assert!((1..120).contains(&accepted));
}

#[test]
fn only_the_issued_seed_ranks_and_only_once_and_only_for_its_owner() {
    let app = TestApp::start();
    let [ann, bob] = ["ann", "bob"].map(|it| app.sign_up(it, "player"));
    let issued = app.ticket(&ann);
    let (run, _) = blocks(&issued, Marathon, 1, 1);
    app.age_seeds();
    let other_seed = changed(&issued, "seed", issued["seed"].as_u64().unwrap() ^ 1);
    ann.post("/runs", blocks(&other_seed, Marathon, 1, 1).0).refused(422, "wrong_seed");
    bob.post("/runs", run.clone()).refused(403, "not_yours");
    let bare_id = issued["id"].as_str().unwrap().split_once('.').unwrap().1;
    assert_eq!(bob.post("/runs", changed(&run, "id", bare_id)).expect(200).json["ranked"], false);

    assert_eq!(ann.post("/runs", run.clone()).expect(200).json["ranked"], true);
    ann.post("/runs", blocks(&issued, Marathon, 8, 1).0).refused(409, "run_id_used");
    assert_eq!(ann.post("/runs", changed(&run, "id", "again")).expect(200).json["ranked"], false);
    assert_eq!(ann.column("/leaderboards/blocks", "username"), ["ann"]);
}

#[test]
fn a_run_cannot_come_sooner_than_it_can_be_played() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    // About ten minutes.
    let (run, _) = blocks(&app.ticket(&ann), Marathon, 130, 110);
    let refusal = ann.post("/runs", run.clone()).refused(429, "run_too_soon");
    assert!(refusal.header("retry-after").parse::<u32>().unwrap() > 60);
    app.age_seeds();
    assert_eq!(ann.post("/runs", run).expect(200).json["ranked"], true);
}

#[test]
fn an_odd_config_an_unreported_seed_or_a_lost_sprint_is_kept_unranked_and_private() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    let easy = link::Level { time_limit: 7000, ..bots::link::levels().remove(0) };
    let mut runs = vec![
        ("other", link(&app.ticket(&ann), easy)),
        ("other", garden(&app.ticket(&ann), garden::Config::classic(900, 1))),
        ("sprint", blocks(&app.ticket(&ann), Sprint, 1, 1)),
    ];
    runs.push((
        "marathon",
        blocks(&ann.post("/seeds", json!({})).json["items"][0], Marathon, 1, 1),
    ));
    app.age_seeds();
    for (mode, (run, score)) in runs {
        let result = ann.post("/runs", run).expect(200).json;
        assert_eq!(
            [&result["ranked"], &result["mode"], &result["score"]],
            [&json!(false), &json!(mode), &json!(score)]
        );
        let path = format!("/runs/{}", result["run"]);
        app.guest().get(&path).refused(403, "run_private");
        ann.get(&path).expect(200);
    }
}

#[test]
fn restarting_never_runs_seeds_out_nor_costs_a_saved_game_its_own() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    let (saved, _) = blocks(&app.ticket(&ann), Marathon, 1, 1);
    let mut held = ann.post("/seeds", json!({})).json["items"].as_array().unwrap().clone();
    let first = held[0].clone();
    for _ in 0..40 {
        let begun = json!([{ "id": held.remove(0)["id"], "save": "test" }]);
        let reply = ann.post(
            "/seeds",
            json!({ "keep": [held[0]["id"], held[1]["id"], saved["id"]], "begun": begun }),
        );
        assert_eq!(reply.json["items"].as_array().unwrap()[..2], held);
        held = reply.json["items"].as_array().unwrap().clone();
    }
    app.age_seeds();
    assert_eq!(ann.post("/runs", saved).json["ranked"], true);
    assert_eq!(ann.post("/runs", blocks(&first, Marathon, 1, 1).0).json["ranked"], false);

    // Two more devices leave no room for the first one's.
    (0..2).for_each(|_| _ = ann.post("/seeds", json!({})));
    let kept = ann.post("/seeds", json!({ "keep": [held[0]["id"]] })).json;
    assert_ne!(kept["items"][0], held[0]);
    assert_eq!(app.guest().post("/seeds", json!({})).json, json!({ "owner": null, "items": [] }));
}

#[test]
fn a_three_hour_game_is_checked_and_one_with_endless_undos_is_too_costly() {
    let app = TestApp::start();
    let ann = app.sign_up("ann", "player");
    let config = link::Config {
        mode: link::Mode::Custom,
        level: link::Level { rows: 50, cols: 50, ..link::Level::default() },
    };
    let link_and_undo = |id: &str, every: u32, times: u32| {
        let (mut pair, ticket) = (None, json!({ "id": id, "seed": 1 }));
        let turn = |session: &mut Session<Link>| {
            let pair = *pair.get_or_insert(session.game().solution()[0]);
            for _ in 0..times * u32::from(session.run().ticks.is_multiple_of(every)) {
                assert!(
                    session.command(link::Command::Link(pair))
                        && session.command(link::Command::Undo)
                );
            }
        };
        play::<Link>(&ticket, config.clone(), turn).0
    };
    assert_eq!(
        ann.post("/runs", link_and_undo("patient", 120, 1)).expect(200).json["ticks"],
        MAX_TICKS
    );
    ann.post("/runs", link_and_undo("frantic", MAX_TICKS, 26_000)).refused(413, "run_too_costly");
}
