//! Blocks, Link and Garden over real sockets. `shared`'s tests have the faults that need no socket.

use std::time::Duration;

use serde_json::{Value, json};
use shared::games::blocks::{Blocks, Command};
use shared::run::{Game, Log, Replay};
use shared::versus::Versus;

use crate::support::{Client, Room, Socket, TestApp, eventually, final_standings, join};

/// Waits for the match to start, and gives its seed.
fn seed_of(app: &TestApp, socket: &mut Socket) -> Value {
    let seed = socket.until("arena")["setup"]["seed"].clone();
    app.skip_countdown();
    socket.until("logs");
    seed
}

fn drop_pieces(socket: &mut Socket, seed: &Value, number: u32, pieces: usize) {
    let mut log = Log::default();
    (0..pieces).for_each(|_| log.push(0, Command::HardDrop));
    socket.send(json!({ "type": "play", "seed": seed, "batch": { "n": number, "taken": 0, "from": 0, "log": log, "to": 0 } }));
}

/// Tops out, and gives the final standings. The winner says nothing, and is stepped by the server.
fn lose(app: &TestApp, socket: &mut Socket) -> Vec<Value> {
    let seed = seed_of(app, socket);
    drop_pieces(socket, &seed, 1, 20);
    while !socket.until("standings")["players"]
        .as_array()
        .unwrap()
        .iter()
        .any(|it| it["out"] == true)
    {}
    app.server.skip(Duration::from_secs(3));
    socket.say("take_over");
    final_standings(socket)
}

/// Gives each one's socket in the room that quick match makes for them.
fn quick_match(players: [&Client; 2]) -> [Socket; 2] {
    let mut queues = players.map(|it| it.try_socket("?quick=blocks").unwrap());
    let codes =
        queues.each_mut().map(|it| it.until("matched")["code"].as_str().unwrap().to_owned());
    [0, 1].map(|side| players[side].try_socket(&format!("?room={}", codes[side])).unwrap())
}

#[test]
fn a_room_goes_from_blocks_to_words_with_one_tally_and_the_stored_logs_replay() {
    let room = Room::open(json!({ "game": "blocks", "words": 1 }));
    let mut ann = room.seat(1, "Ann");
    room.host.post(&room.path("/round"), json!({})).refused(409, "rival_needed");
    let mut bob = room.seat(2, "Bob");
    room.host.post(&room.path("/round"), json!({})).expect(204);
    let mut late = room.seat(3, "Late");
    assert_eq!(late.until("arena")["deliveries"], Value::Null);
    assert_eq!(lose(&room.app, &mut ann)[0]["name"], "Bob");

    let id = room.host.get("/matches").json["items"][0]["id"].as_str().unwrap().to_owned();
    let finished: shared::api::FinishedMatch =
        serde_json::from_value(room.host.get(&format!("/matches/{id}")).json).unwrap();
    let detail = finished.detail.unwrap();
    let has_lost = |play: &shared::api::SeatPlay| {
        let run =
            Blocks::run(detail.setup.as_ref().unwrap(), play.inputs.clone(), play.ticks).unwrap();
        (play.seat, Replay::<Blocks>::new(run).unwrap().finish().unwrap().game().is_over())
    };
    assert!(detail.plays.iter().map(has_lost).eq([(2, false), (1, true)]));

    room.host.put(&room.path(""), json!({ "list": "Unit 1", "words": 1 })).expect(200);
    room.start();
    [(&mut ann, false), (&mut late, false), (&mut bob, true)]
        .into_iter()
        .for_each(|(it, is_right)| drop(it.play(1, is_right)));
    assert_eq!(final_standings(&mut bob)[0]["points"], 1 + 2);

    // Once the replays are too large, the oldest goes, and its result stays.
    room.app.sandbox.query("UPDATE matches SET replay_bytes = 500000001");
    let stored = || room.app.admin.get(&format!("/matches/{id}")).json;
    eventually(|| {
        room.app.server.skip(Duration::from_mins(10));
        stored()["detail"]["setup"].is_null()
    });
    assert_eq!(
        json!([stored()["detail"]["plays"], stored()["players"][0]["name"]]),
        json!([[], "Bob"])
    );
}

#[test]
fn a_reload_gets_the_same_seat_and_position_and_a_flood_closes_only_its_own_socket() {
    let room = Room::open(json!({ "game": "blocks" }));
    let [mut ann, mut bob] = [room.seat(1, "Ann"), room.seat(2, "Bob")];
    room.host.patch(&room.path("/seats/2"), json!({ "handicap": 4 })).refused(422, "out_of_range");
    room.host.post(&room.path("/round"), json!({})).expect(204);
    let seed = seed_of(&room.app, &mut ann);
    drop_pieces(&mut ann, &seed, 1, 3);
    drop_pieces(&mut ann, &json!(seed.as_u64().unwrap() ^ 1), 2, 3);
    ann.close();

    let mut ann = room.visit(1, "first");
    let own = &ann.until("arena")["seats"][0];
    let log: Log = serde_json::from_value(own[2].clone()).unwrap();
    assert_eq!((&own[0], log.entries::<Command>().count(), &own[4]), (&json!(1), 3, &json!(1)));

    // Just over twice the limit, since a heartbeat partway through starts the count again.
    (0..401)
        .for_each(|_| drop(ann.raw.write(tungstenite::Message::text(r#"{"type":"give_up_not"}"#))));
    ann.raw.flush().unwrap();
    assert_eq!(
        std::iter::repeat_with(|| ann.next()).find(|it| it["type"] == "closed").unwrap()["code"],
        1008
    );
    drop_pieces(&mut bob, &seed, 1, 1);
    while !bob.until("logs")["seats"].as_array().unwrap().iter().any(|it| it[0] == 2 && it[4] == 1)
    {
    }
}

#[test]
fn a_bot_takes_a_seat_and_a_player_who_stays_away_loses_to_it() {
    let room = Room::open(json!({ "game": "link" }));
    room.host.post(&room.path("/seats"), json!({ "level": 6 })).refused(422, "out_of_range");
    assert_eq!(
        room.host.post(&room.path("/seats"), json!({ "level": 1 })).expect(201).json["bot"],
        1
    );
    let mut mei = room.seat(1, "Mei");
    room.start();
    mei.until("logs");
    room.app.server.skip(Duration::from_secs(31));
    let players = final_standings(&mut mei);
    assert_eq!(json!([players[0]["bot"], players[1]["quit"]]), json!([1, true]));
    assert!(players[0]["figures"]["score"].as_u64() >= Some(3));
}

#[test]
fn quick_match_offers_a_bot_in_three_seconds_and_never_pairs_someone_with_themselves() {
    let app = TestApp::start();
    let seek = |game: &str| app.guest().try_socket(&format!("?quick={game}&guest={:016}", 1));
    assert_eq!(seek("garden").err(), Some(422));
    let mut first = seek("link").unwrap();
    first.until("waiting");
    let mut second = seek("link").unwrap();
    assert_eq!(
        (&second.until("waiting")["alone"], &first.until("closed")["code"]),
        (&json!(false), &json!(4001))
    );
    app.server.skip(Duration::from_secs(3));
    assert_eq!(second.until("waiting matched")["alone"], true);
}

#[test]
fn a_quick_match_is_rated_but_one_pair_counts_five_times_a_day_and_stays_provisional() {
    let app = TestApp::start();
    let ([mei], jun) = (app.roster(["Mei Li"], "player"), app.sign_up("jun", "player"));
    let [mut winner, mut loser] = quick_match([&mei, &jun]);
    let mut changes = Vec::new();
    for _ in 0..6 {
        let players = lose(&app, &mut loser);
        assert_ne!(players[0]["name"], "Mei Li");
        assert_eq!(players[0]["rating"], Value::Null, "it would lead to her alias");
        changes.push(final_standings(&mut winner)[0]["rating"]["change"].as_i64());
        [&mut winner, &mut loser].into_iter().for_each(|it| it.say("ready"));
        winner.until("arena");
    }
    assert!(
        changes[..5].is_sorted_by(|one, next| one > next)
            && changes[4] > Some(0)
            && changes[5].is_none(),
        "{changes:?}"
    );

    let board = app.guest().get("/ratings/blocks").expect(200).json;
    let [first, second] = [0, 1].map(|it| &board["items"][it]);
    assert_eq!(first["rating"], 1500 + changes.iter().flatten().sum::<i64>());
    assert_eq!(
        json!([first["provisional"], first["matches"], second["nickname"]]),
        json!([true, 5, "jun"])
    );
    assert!(
        !board.to_string().contains("Mei Li")
            && app.guest().get("/ratings/link").json["total"] == 0
    );
    assert_eq!(jun.get("/me/export").json["ratings"]["blocks"]["rating"], second["rating"]);

    // On another day she is still five wins ahead, so only his win counts.
    app.sandbox.query("UPDATE rated_opponents SET day = day - 1");
    assert_eq!(lose(&app, &mut loser)[1]["rating"], Value::Null);
    final_standings(&mut winner);
    [&mut winner, &mut loser].into_iter().for_each(|it| it.say("ready"));
    assert!(lose(&app, &mut winner)[0]["rating"]["change"].as_i64() > Some(0));
}

#[test]
fn a_quick_matchs_room_takes_no_stranger_and_tells_of_an_opponent_who_has_left() {
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let [mut one, mut other] = quick_match([&mei, &jun]);
    let code = one.until("room")["room"]["code"].as_str().unwrap().to_owned();
    let mut stranger = app.guest().try_socket(&format!("?room={code}&guest={:016}", 1)).unwrap();
    assert_eq!(join(&mut stranger, "Eve"), "room_locked");
    app.admin.delete(&format!("/live/rooms/{code}")).refused(403, "not_yours");
    lose(&app, &mut other);
    other.say("leave");
    while one.until("standings")["players"][1]["left"] != true {}
}

#[cfg(unix)]
#[test]
fn stopping_the_server_voids_a_match_at_no_cost_and_says_so() {
    let mut app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let [mut one, _other] = quick_match([&mei, &jun]);
    seed_of(&app, &mut one);
    app.server.signal("INT");
    one.until("void");
    assert_eq!(one.next(), json!({ "type": "closed", "code": 1012 }));
    assert!(app.server.child.wait().unwrap().success());
    let server = app.sandbox.start();
    assert_eq!(
        [mei.at(&server.address).get("/matches"), server.guest().get("/ratings/blocks")]
            .map(|it| it.json["total"].clone()),
        [0, 0]
    );
}

#[test]
fn a_host_who_comes_back_in_a_new_tab_can_take_their_seat_again() {
    let room = Room::open(json!({ "game": "blocks" }));
    let tab =
        |name: &str| room.host.try_socket(&format!("?room={}&tab={name}", room.code)).unwrap();
    let (mut first, _rival) = (tab("one"), room.seat(1, "Bob"));
    first.send(json!({ "type": "join", "name": "Host" }));
    while first.until("standings")["seat"].is_null() {}
    room.start();
    first.close();
    let mut second = tab("two");
    second.until("elsewhere");
    second.say("take_over");
    assert!(second.until("arena")["deliveries"].is_string());
}
