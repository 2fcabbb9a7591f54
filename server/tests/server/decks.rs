//! Blocks, Link and Garden with words: their decks, their runs and their rooms.

use std::time::Duration;

use serde_json::{Value, json};
use shared::api::{MatchSetup, Way};
use shared::games::blocks::{self, BlocksWords};
use shared::games::garden::GardenWords;
use shared::games::link::words::{Options, WordLink};
use shared::quiz::{WithWords, WordGame};
use shared::run::{Log, Session};
use shared::versus::Versus;

use crate::support::runs::{begin_with_words, bots, word_link};
use crate::support::{Client, Room, TestApp, final_standings};

const PETS: &str = "dog,小狗\ncat,小猫\nrabbit,兔子\nhorse,马\npig,猪";

fn with_pets() -> (TestApp, Client) {
    let app = TestApp::start();
    app.admin.import("list=Pets", PETS).expect(200);
    let mei = app.sign_up("mei", "player");
    (app, mei)
}

fn pets() -> Value {
    json!({ "list": "Pets" })
}

fn words_of(deck: &Value) -> Vec<&str> {
    deck["words"].as_array().unwrap().iter().map(|it| it["word"].as_str().unwrap()).collect()
}

/// How many words have been met, and how many missed.
fn met_and_missed(player: &Client) -> [u64; 2] {
    let mine = player.get("/progress").expect(200).json;
    let count = |name: &str| mine[name].as_u64().unwrap();
    [count("learning") + count("known"), count("mistakes")]
}

#[test]
fn a_guest_gets_a_short_list_whole_with_its_own_meanings_and_a_long_one_in_parts() {
    let (app, _) = with_pets();
    let deck = |new| app.guest().post("/decks", new);
    let whole = deck(json!({ "list": "pets" })).expect(200).json;
    assert_eq!(words_of(&whole), ["dog", "cat", "rabbit", "horse", "pig"]);
    assert_eq!([&whole["list"], &whole["words"][0]["meaning"]], ["Pets", "小狗"]);

    let [first, second] =
        [1, 3].map(|unit| deck(json!({ "list": "小学", "unit": unit })).expect(200).json);
    assert_eq!([&first["part"]["next_unit"], &second["part"]["unit"]], [3, 3]);
    assert!(
        words_of(&first).len() == 20
            && words_of(&first).iter().all(|it| !words_of(&second).contains(it))
    );
    deck(json!({ "list": "小学", "unit": 9999 })).expect(422);
    deck(json!({ "list": "No such list" })).refused(404, "list_not_found");
}

#[test]
fn too_few_words_get_a_refusal_that_says_how_many_are_needed() {
    let (app, mei) = with_pets();
    app.admin.import("list=Two", "dog\ncat").expect(200);
    app.admin.import("list=Odd", "zorble\nquibbet\nflanch").expect(200);
    let short = mei.post("/decks", json!({ "list": "Two" })).refused(422, "too_few_words");
    assert_eq!(short.json["args"], json!(["3", "Two", "2"]));
    mei.post("/decks", json!({})).refused(422, "too_few_met");
    mei.post("/decks", json!({ "list": "Odd", "hearing": "recordings" }))
        .refused(422, "too_few_words");
    let by_ear = mei.post("/decks", json!({ "list": "Odd", "hearing": "everything" })).expect(200);
    assert_eq!(words_of(&by_ear.json).len(), 3);

    let room = format!("/live/rooms/{}", mei.open_room(json!({ "list": "Two" })));
    let link =
        |words| mei.put(&room, json!({ "game": "link", "list": "Two", "with_words": words }));
    link(true).refused(422, "too_few_words");
    link(false).expect(200);
}

#[test]
fn a_runs_answers_count_once_however_often_it_is_sent() {
    let (app, mei) = with_pets();
    let session = word_link(&mei, pets(), 30);
    let given = &session.game().answers().given;
    let missed =
        (0..5).filter(|&word| given.iter().any(|it| it.word == word && !it.correct)).count();
    assert!(missed > 0 && met_and_missed(&mei) == [0, 0]);

    let result = mei.post("/runs", json!(session.run())).expect(200).json;
    assert_eq!(met_and_missed(&mei), [5, missed as u64]);
    let reviews = mei.get("/reviews").expect(200).json;
    app.server.skip(Duration::from_secs(60));
    assert_eq!(mei.post("/runs", json!(session.run())).expect(200).json, result);
    assert_eq!(mei.get("/reviews").json, reviews);
    assert_eq!(words_of(&mei.post("/decks", json!({})).expect(200).json).len(), 5);
}

#[test]
fn a_saved_games_answers_count_at_once_and_not_again_in_any_order() {
    let (app, mei) = with_pets();
    let counted = || {
        let sum = app.sandbox.query("SELECT CAST(SUM(answers) AS TEXT) FROM practice_days");
        sum[0].parse::<u64>().unwrap()
    };
    let mut session: Session<WordLink> = begin_with_words(&mei, Options::default(), pets());
    let saves = [1, 2].map(|_| {
        let pair = session.game().open_pairs().next().unwrap();
        assert!(session.command(pair));
        json!(session.run())
    });
    for (save, answers) in [(0, 1), (0, 1), (1, 2), (0, 2), (1, 2)] {
        mei.post("/saves", saves[save].clone()).expect(204);
        assert_eq!((counted(), met_and_missed(&mei)), (answers, [answers, 0]));
    }
    bots::words::finish_link(&mut session, 100);
    let given =
        session.game().answers().given.iter().filter(|it| it.way != Way::Learn).count() as u64;
    mei.post("/runs", json!(session.run())).expect(200);
    mei.post("/saves", saves[1].clone()).expect(204);
    assert_eq!(counted(), given);

    let plain = Session::<blocks::Blocks>::new("plain".into(), Default::default(), 1).unwrap();
    mei.post("/saves", json!(plain.run())).expect(422);
    app.guest().post("/saves", saves[0].clone()).refused(401, "sign_in_needed");
}

#[test]
fn runs_with_words_stay_off_every_board_and_only_their_player_can_watch_them() {
    let (app, mei) = with_pets();
    let mut blocks: Session<WithWords<BlocksWords>> =
        begin_with_words(&mei, blocks::Config::default(), pets());
    bots::words::finish_blocks(&mut blocks, 100);
    let mut garden: Session<WithWords<GardenWords>> =
        begin_with_words(&mei, (&bots::campaign::levels()[1]).into(), pets());
    bots::words::finish_garden(&mut garden, 100);
    let runs = [
        ("blocks", "marathon", json!(blocks.run())),
        ("garden", "level-2", json!(garden.run())),
        ("link", "1", json!(word_link(&mei, pets(), 100).run())),
    ];
    for (game, mode, mut run) in runs {
        // With a ticket, a plain run would be ranked.
        run["id"] = app.ticket(&mei)["id"].clone();
        app.age_seeds();
        let result = mei.post("/runs", run).expect(200).json;
        assert!(result["ranked"] == false && result["mode"].as_str().unwrap().starts_with("words"));
        assert_eq!(
            mei.get(&format!("/leaderboards/{game}?mode={mode}")).expect(200).json["total"],
            0
        );
        mei.get(&format!("/runs/{}", result["run"])).expect(200);
        app.guest().get(&format!("/runs/{}", result["run"])).refused(403, "run_private");
    }
}

#[test]
fn a_run_that_was_given_up_counts_and_so_does_one_whose_list_has_gone() {
    let (app, mei) = with_pets();
    let mut session: Session<WordLink> = begin_with_words(&mei, Options::default(), pets());
    let pair = session.game().open_pairs().next().unwrap();
    session.command(pair);
    app.admin.delete("/lists/Pets").expect(204);
    mei.post("/runs", json!(session.run())).expect(200);
    assert_eq!(met_and_missed(&mei), [1, 0]);
}

#[test]
fn a_deck_that_was_tampered_with_is_refused_and_a_made_up_word_is_not_stored() {
    let (_app, mei) = with_pets();
    let mut run = json!(word_link(&mei, pets(), 100).run());
    run["config"]["words"]["words"][0]["foils"] = json!([250]);
    mei.post("/runs", run.clone()).expect(422);
    run["config"]["words"]["words"][0] =
        json!({ "word": "dog", "picture": "/api/v1/pictures/../backups/now" });
    mei.post("/runs", run.clone()).expect(422);
    run["config"]["words"]["words"][0] = json!({ "word": "zorble", "meaning": "小狗" });
    mei.post("/runs", run).expect(200);
    assert_eq!(met_and_missed(&mei), [4, 0]);
}

#[test]
fn a_room_races_at_word_link_and_the_answers_reach_the_account_and_the_report() {
    let room = Room::open(json!({ "game": "link", "with_words": true, "easy": true }));
    let mei = room.app.sign_up("mei", "player");
    let (mut socket, _rival) = (room.enter(&mei), room.seat(2, "Bob"));
    socket.send(json!({ "type": "join", "name": "Mei" }));
    socket.until("standings");
    room.host.post(&room.path("/round"), json!({})).expect(204);
    let setup: MatchSetup = serde_json::from_value(socket.until("arena")["setup"].take()).unwrap();
    room.app.skip_countdown();
    socket.until("logs");

    let mut session =
        Session::<WordLink>::new("race".into(), WordLink::config(&setup).unwrap(), setup.seed)
            .unwrap();
    let (game, mut log) = (session.game(), Log::default());
    let tiles = Vec::from_iter(game.sheet().board.tiles());
    let (place, tile) = *tiles.iter().find(|it| game.text(it.1).unwrap() == "otter").unwrap();
    let wrong = tiles.iter().find(|it| it.1.id % 2 == 1 && it.1.kind != tile.kind).unwrap().0;
    let right = game.open_pairs().find(|it| !it.contains(&place) && !it.contains(&wrong)).unwrap();
    for pair in [right, [place, wrong]] {
        assert!(session.command(pair));
        log.push(0, pair);
    }
    socket.send(json!({ "type": "play", "seed": setup.seed, "batch": { "n": 1, "taken": 0, "from": 0, "log": log, "to": 0 } }));
    socket.say("ping");
    socket.until("pong");
    room.host.delete(&room.path("/round")).expect(204);
    assert_eq!(final_standings(&mut socket).len(), 2);
    crate::support::eventually(|| met_and_missed(&mei) == [2, 1]);
    assert!(room.results().iter().any(|row| row.iter().any(|it| it.contains("otter"))));
}
