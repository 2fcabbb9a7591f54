//! Rooms over real sockets.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Room, Socket, TestApp, final_standings, join};

#[test]
fn a_class_of_forty_plays_a_round_and_its_host_gets_who_missed_what() {
    let room = Room::open(json!({ "words": 4 }));
    let mut pupils: Vec<_> = (0..40).map(|n| room.seat(n, &format!("=Pupil {n}"))).collect();
    room.start();
    // The host's page loads only now, as after a reload.
    let mut screen = room.enter(&room.host);
    assert_eq!(screen.until("room")["room"]["players"], 40);

    let right = |n: usize| n % 5;
    let words: Vec<_> = std::thread::scope(|scope| {
        let play = |(n, it): (usize, &mut Socket)| {
            [it.play(right(n), true), it.play(4 - right(n), false)].concat()
        };
        let all: Vec<_> =
            pupils.iter_mut().enumerate().map(|it| scope.spawn(move || play(it))).collect();
        all.into_iter().map(|it| it.join().unwrap()).collect()
    });
    let sorted = |words: &Vec<String>| BTreeSet::from_iter(words.clone());
    assert!(
        words.iter().all(|it| sorted(it) == sorted(&words[0]))
            && words[0].contains(&"ice cream".into())
    );
    assert!(words.iter().any(|it| *it != words[0]));

    let standings = final_standings(&mut screen);
    let figure = |it: &Value, name: &str| it[name].as_i64().unwrap();
    let merits: Vec<_> =
        standings.iter().map(|it| (-figure(it, "correct"), figure(it, "time_ms"))).collect();
    assert!(merits.len() == 40 && merits.is_sorted());
    let recap = screen.until("recap");
    for word in recap["words"].as_array().unwrap() {
        let has_missed =
            |n: &usize| words[*n][right(*n)..].iter().any(|it| word["card"]["word"] == *it);
        assert_eq!(word["misses"], (0..40).filter(has_missed).count());
    }
    assert_eq!(final_standings(&mut pupils[3]), standings);
    let last = &pupils[3].until("recap")["words"][3];
    assert_eq!([&last["typed"], &last["card"]["word"]], ["x", &words[3][3]]);

    let rows = room.results();
    assert_eq!(rows.len(), 40);
    for row in rows {
        let n: usize = row[3].strip_prefix("'=Pupil ").unwrap().parse().unwrap();
        let missed = BTreeSet::from_iter(words[n][right(n)..].iter().map(|it| format!("{it} (x)")));
        assert_eq!([&row[1], &row[5]], ["Unit 1", &right(n).to_string()]);
        assert_eq!(BTreeSet::from_iter(row[8].split_terminator("; ").map(String::from)), missed);
    }
}

#[test]
fn a_clue_gives_no_word_away_an_account_gains_no_xp_and_the_next_round_has_new_words() {
    let room = Room::open(json!({ "words": 2, "mode": "meaning" }));
    let mei = room.app.sign_up("mei", "player");
    let mut socket = room.enter(&mei);
    join(&mut socket, "Mei");
    let mut outlines = Vec::new();
    for _ in 0..2 {
        room.start();
        for _ in 0..2 {
            let clue = socket.until("clue word");
            let words = ["otter", "ice cream", "badger", "heron"];
            assert!(!words.iter().any(|it| clue.to_string().contains(it)), "{clue}");
            let outline = clue["outline"].as_str().unwrap().to_owned();
            let word = words.iter().find(|it| it[..1] == outline[..1]);
            socket.send(json!({ "type": "answer", "index": clue["index"], "text": word }));
            outlines.push(outline);
        }
        assert_eq!(final_standings(&mut socket)[0]["correct"], 2);
    }
    outlines.sort();
    assert_eq!(outlines, ["b_____", "h____", "i__ _____", "o____"]);
    assert_eq!(
        room.results().iter().map(|it| it[0].clone() + &it[4]).collect::<Vec<_>>(),
        ["1mei", "2mei"]
    );
    assert_eq!(mei.get("/me").json["xp"], 0);
}

#[test]
fn a_clue_has_its_words_picture() {
    let room = Room::open(json!({}));
    room.app.admin.import("list=Stable", "horse").expect(200);
    room.host.put(&room.path(""), json!({ "list": "Stable", "mode": "meaning" })).expect(200);
    let mut mei = room.seat(0, "Mei");
    room.start();
    let picture = &room.host.get("/words/horse").expect(200).json["picture"];
    assert!(picture.is_string() && mei.until("clue")["picture"] == *picture);
}

#[test]
fn players_come_late_and_come_back_and_time_runs_out_on_one_who_reads_nothing() {
    let room = Room::open(json!({ "words": 4, "seconds": 600, "look_seconds": 10 }));
    let (mut mei, _asleep) = (room.seat(0, "Mei"), room.seat(1, "Asleep"));
    room.start();
    room.host.post(&room.path("/round"), json!({})).refused(409, "round_running");
    let first = mei.play(1, true);
    mei.until("word");
    mei.send(json!({ "type": "dismiss", "index": 1 }));
    mei.close();
    let word = room.visit(0, "reloaded").until("word");
    assert_eq!(json!([word["index"], word["show_ms"]]), json!([1, 0]));

    let mut late = room.seat(2, "Late");
    assert!(late.play(4, true).contains(&first[0]));
    // The reply to a ping shows that the answers before it have been judged.
    late.say("ping");
    late.until("pong");
    room.app.server.skip(Duration::from_mins(10));
    let standings = final_standings(&mut late);
    let brief =
        |it: &Value| json!([it["name"], it["rank"], it["correct"], it["time_ms"] == 600_000]);
    assert_eq!(
        json!(standings.iter().map(brief).collect::<Vec<_>>()),
        json!([["Late", 1, 4, false], ["Mei", 2, 1, true], ["Asleep", 3, 0, true]])
    );
    let rows = room.results();
    assert_eq!(rows[1][9].split("; ").count(), 3);
    let rank_and_is_timed: Vec<_> = rows.iter().map(|it| (&*it[2], !it[7].is_empty())).collect();
    assert_eq!(rank_and_is_timed, [("1", true), ("2", false), ("", false)]);
    assert_eq!(Vec::from_iter(rows.iter().map(|it| &it[10])), ["late", "", ""]);
}

#[test]
fn a_seat_is_played_from_one_socket_and_a_host_may_watch_from_another() {
    let room = Room::open(json!({}));
    let mut first = room.seat(0, "Mei");
    let mut second = room.visit(0, "second");
    second.until("elsewhere");
    second.say("take_over");
    assert_eq!(second.until("standings")["seat"], 1);
    assert_eq!(first.until("closed")["code"], 4001);

    let on_phone = || room.host.try_socket(&format!("?room={}&tab=phone", room.code)).unwrap();
    let (mut online, mut screen, mut phone) =
        (room.host.socket(), room.enter(&room.host), on_phone());
    online.until("idle");
    phone.send(json!({ "type": "join", "name": "Teacher" }));
    while screen.until("standings")["players"][1]["name"] != "Teacher" {}
    room.start();
    phone.close();
    let mut screen = room.enter(&room.host);
    let mut phone = on_phone();
    phone.play(4, true);
    second.play(4, true);
    assert_eq!(screen.until("word recap")["type"], "recap");

    room.host.delete("/session").expect(204);
    assert_eq!(screen.until("closed")["code"], 4002);
}

#[test]
fn a_room_refuses_a_taken_name_a_removed_player_a_newcomer_when_locked_and_a_sixty_first_player() {
    let room = Room::open(json!({}));
    let (mut mei, mut other) = (room.seat(0, "Mei Li"), room.visit(1, ""));
    let refusals = [" ｍｅｉ  LI", "\u{3164}", &"a".repeat(33)].map(|name| join(&mut other, name));
    assert_eq!(refusals, ["name_taken", "name_invalid", "name_invalid"]);
    for (kind, code) in [("give_up", "not_seated"), ("queue", "wrong_socket")] {
        other.say(kind);
        assert_eq!(other.next()["code"], code);
    }

    room.host.delete(&room.path("/seats/1")).expect(204);
    assert_eq!(mei.until("closed")["code"], 4003);
    assert_eq!(join(&mut room.visit(0, ""), "Somebody else"), "removed_from_room");
    room.host.post(&room.path("/round"), json!({})).refused(409, "room_empty");

    let lock = |locked| {
        room.host.put(&room.path(""), json!({ "list": "Unit 1", "locked": locked })).expect(200)
    };
    lock(true);
    assert_eq!(other.until("error")["code"], "room_locked");
    assert_eq!(join(&mut other, "Mei Li"), "room_locked");
    lock(false);
    let mut all: Vec<_> = (2..62).map(|n| room.seat(n, &n.to_string())).collect();
    let mut last = room.visit(62, "");
    assert_eq!(last.until("error")["code"], "room_full");
    assert_eq!(join(&mut last, "Mei Li"), "room_full");
    all[59].say("leave");
    all[59].until("room");
    assert_eq!(join(&mut last, "Mei Li"), "standings");
}

#[test]
fn only_its_host_or_an_admin_manages_a_room_within_the_limits() {
    let room = Room::open(json!({}));
    let (stranger, rules) = (room.app.sign_up("jun", "setter"), json!({ "list": "Unit 1" }));
    for route in
        ["PUT ", "DELETE ", "POST /round", "DELETE /round", "DELETE /seats/1", "GET /results"]
    {
        let (method, route) = route.split_once(' ').unwrap();
        let body = if method == "PUT" { rules.to_string() } else { String::new() };
        stranger.send(method, &room.path(route), body).refused(403, "not_yours");
    }
    assert_eq!(stranger.get("/live/rooms").json["total"], 0);

    let open = |rules| room.host.post("/live/rooms", rules);
    for (name, value) in [("words", 0), ("words", 51), ("seconds", 1801), ("look_seconds", 0)] {
        open(json!({ "list": "Unit 1", name: value })).refused(422, "out_of_range");
    }
    open(json!({ "list": "Unit 2" })).refused(404, "list_not_found");
    (1..5).for_each(|_| drop(open(rules.clone()).expect(201)));
    open(rules).refused(409, "too_many_rooms");
    assert_eq!(room.app.admin.get("/live/overview").json["rooms"][4]["host"], "teacher");

    let mut mei = room.seat(0, "Mei");
    room.app.admin.delete(&room.path("")).expect(204);
    assert_eq!(
        [mei.until("closed"), room.visit(0, "").until("closed")].map(|it| it["code"].clone()),
        [4004, 4004]
    );
    room.app.guest().get(&room.path("")).refused(404, "room_not_found");
    let refusals =
        ["", "&guest=short"].map(|it| room.app.guest().try_socket(&format!("?room=1{it}")).err());
    assert_eq!(refusals, [401, 422].map(Some));
}

#[test]
fn an_admin_disconnects_a_player_from_a_room_and_a_ban_closes_its_host_s_rooms() {
    let room = Room::open(json!({}));
    let (mut mei, mut guest) =
        (room.enter(&room.app.sign_up("mei", "player")), room.seat(0, "Jun"));
    join(&mut mei, "Mei");
    room.app.admin.delete("/live/players/mei").expect(204);
    assert_eq!(mei.until("closed")["code"], 4003);
    room.app.admin.patch("/users/teacher", json!({ "banned": true })).expect(200);
    assert_eq!(guest.until("closed")["code"], 4004);
}

#[test]
fn a_word_that_an_account_misses_joins_its_review_list_with_the_lists_meaning() {
    let room = Room::open(json!({ "words": 4 }));
    let mei = room.app.sign_up("mei", "player");
    let mut socket = room.enter(&mei);
    join(&mut socket, "Mei");
    room.start();
    for _ in 0..4 {
        let word = socket.until("word");
        socket.answer(&word, word["text"] != "heron");
    }
    crate::support::eventually(|| mei.get("/reviews").json["total"] == 1);
    assert_eq!(mei.get("/reviews").json["items"][0]["card"]["meaning_zh"], "鹭");
}

#[test]
fn everyone_in_a_room_gets_the_same_four_choices_and_is_not_told_which_is_right() {
    let room = Room::open(json!({ "words": 1, "mode": "choose_word" }));
    let mut pupils = [room.seat(1, "Ann"), room.seat(2, "Bob")];
    room.start();
    let asked = pupils.each_mut().map(|it| it.until("question"));
    let Value::Array(choices) = &asked[0]["question"]["input"]["choose"]["choices"] else {
        panic!("{}", asked[0])
    };
    assert_eq!(
        (&asked[1], choices.len(), &asked[0]["question"]["prompt"]["word"]),
        (&asked[0], 4, &Value::Null)
    );

    pupils[0].send(json!({ "type": "answer", "index": 0, "text": "" }));
    let word = pupils[0].until("verdict")["card"]["word"].clone();
    pupils[1].send(json!({ "type": "answer", "index": 0, "text": word }));
    assert_eq!(pupils[1].until("verdict")["correct"], true);
    room.host
        .post("/live/rooms", json!({ "list": "Unit 1", "mode": "learn" }))
        .refused(422, "invalid");
}

#[test]
fn a_racing_player_is_sent_a_words_sound_ahead_only_when_it_is_the_question() {
    for (mode, is_sent) in [("meaning", false), ("choose_word", false), ("ear", true)] {
        let room = Room::open(json!({ "mode": mode }));
        room.app.admin.import("list=Unit 1&replace=true", "dog\ncat").expect(200);
        let mut pupil = room.seat(1, "Ann");
        room.start();
        let round = std::iter::repeat_with(|| pupil.until("standings")["round"].clone())
            .find(Value::is_object);
        assert_eq!(round.unwrap()["media"].to_string().contains(".mp3"), is_sent, "{mode}");
    }
}

#[test]
fn a_guest_hosts_within_limits_until_an_admin_switches_that_off() {
    let app = TestApp::start_with(&["--limit", "rooms=12"]);
    let open = |device: u32| {
        app.guest().post(&format!("/live/rooms?guest={device:016}"), json!({ "game": "link" }))
    };
    let code = open(1).expect(201).string("code").to_owned();
    let visit =
        |device: u32| app.guest().try_socket(&format!("?room={code}&guest={device:016}")).unwrap();
    let mut host = visit(1);
    assert_eq!(host.until("room")["hosting"], true);
    app.guest().delete(&format!("/live/rooms/{code}?guest={:016}", 2)).refused(403, "not_yours");
    let _players = Vec::from_iter(
        (2..18).map(visit).zip(2..).map(|(mut it, n)| (join(&mut it, &n.to_string()), it)),
    );
    assert_eq!(visit(18).until("error")["args"], json!(["16"]));

    open(1).expect(201);
    open(1).refused(409, "too_many_rooms");
    open(2).expect(201);
    // One address has had its quarter of the rooms.
    open(3).refused(503, "no_room_left");
    app.sign_up("teacher", "player").post("/live/rooms", json!({ "game": "blocks" })).expect(201);

    app.admin.patch("/settings", json!({ "guest_hosts": false })).expect(200);
    assert_eq!(host.until("closed")["code"], 4004);
    open(4).refused(403, "guest_hosts_off");
    assert_eq!(app.admin.get("/live/overview").json["rooms"].as_array().unwrap().len(), 1);
}

#[test]
fn a_guest_who_hosts_keeps_the_room_on_signing_in() {
    let (app, guest) = (TestApp::start(), format!("guest={:016}", 1));
    let code = app
        .guest()
        .post(&format!("/live/rooms?{guest}"), json!({ "game": "link" }))
        .string("code")
        .to_owned();
    let query = format!("?room={code}&{guest}&tab=one");
    let mut socket = app.guest().try_socket(&query).unwrap();
    socket.send(json!({ "type": "join", "name": "Mum" }));
    while socket.until("standings")["seat"].is_null() {}
    let path = |route: &str| format!("/live/rooms/{code}/{route}?{guest}");
    app.guest().post(&path("seats"), json!({ "level": 1 })).expect(201);
    app.guest().post(&path("round"), json!({})).expect(204);
    app.skip_countdown();
    socket.until("logs");
    app.guest().delete(&path("round")).expect(204);

    let mum = app.sign_up("mum", "player");
    let greeting = mum.try_socket(&query).unwrap().until("room");
    assert_eq!(json!([greeting["hosting"], greeting["seat"]]), json!([true, 1]));
    assert_eq!(mum.get("/matches").json["items"][0]["hosted"], true);
    assert_eq!(
        app.sandbox.query("SELECT CAST((expires_at - ended_at) / 86400000 AS TEXT) FROM matches"),
        ["180"]
    );
}

#[test]
fn a_host_who_leaves_passes_the_room_on_but_not_its_earlier_results() {
    let room = Room::open(json!({ "words": 1 }));
    let [mut first, mut second] = [room.seat(1, "Ann"), room.seat(2, "Bob")];
    room.start();
    room.host.delete(&room.path("/round")).expect(204);
    room.host.delete(&room.path("/host")).expect(204);
    while first.until("room")["hosting"] != true {}
    while second.until("room")["room"]["host"] != "Ann" {}
    room.host.get(&room.path("/results")).refused(403, "not_yours");
    let as_ann = |route| room.path(&format!("{route}?guest={:016}", 1));
    assert_eq!(room.app.guest().get(&as_ann("/results")).expect(200).text.lines().count(), 1);

    second.close();
    while first.until("standings")["players"][1]["online"] != false {}
    room.app.guest().delete(&as_ann("/host")).expect(204);
    assert_eq!(first.until("closed")["code"], 4004);
}

#[test]
fn a_player_who_is_removed_without_a_ban_may_return_and_past_rounds_keep_them() {
    let room = Room::open(json!({ "words": 1 }));
    let mut mei = room.seat(0, "Mei");
    room.start();
    mei.play(1, true);
    final_standings(&mut mei);
    room.host.delete(&room.path("/seats/1?ban=false")).expect(204);
    assert_eq!(mei.until("closed")["code"], 4003);
    assert_eq!(room.results()[0][2..4], ["1", "Mei"]);
    room.seat(0, "Mei");
}

#[test]
fn a_guest_gets_their_seat_back_in_another_browser_only_with_the_hosts_consent() {
    let room = Room::open(json!({ "words": 4 }));
    let (mut old, mut screen) = (room.seat(0, "Mei"), room.enter(&room.host));
    room.start();
    old.play(1, true);
    old.until("word");
    let mut new = room.enter(&room.app.sign_up("mei2", "player"));
    assert_eq!(join(&mut new, "mei"), "name_taken");
    let mut ask = |is_granted| {
        new.send(json!({ "type": "claim", "name": "mei" }));
        while screen.until("standings")["players"][0]["claimed"] != true {}
        let mut rival = room.visit(5, "");
        rival.send(json!({ "type": "claim", "name": "Mei" }));
        assert_eq!(rival.until("error")["code"], "nothing_to_claim");
        room.host.patch(&room.path("/seats/1"), json!({ "grant_claim": is_granted })).expect(204);
        while screen.until("standings")["players"][0]["claimed"] == true {}
        new.until("error word")
    };
    assert_eq!(ask(false)["code"], "claim_refused");
    assert_eq!(ask(true)["index"], 1);
    assert_eq!(old.until("closed")["code"], 4001);
}

#[test]
fn an_emote_reaches_the_room_at_most_every_two_seconds_and_nothing_else_can_be_said() {
    let room = Room::open(json!({}));
    let [mut ann, mut bob] = [room.seat(1, "Ann"), room.seat(2, "Bob")];
    ["wow", "oops", "you smell"]
        .iter()
        .for_each(|it| ann.send(json!({ "type": "emote", "emote": it })));
    assert_eq!(ann.until("error")["code"], "malformed");
    bob.send(json!({ "type": "emote", "emote": "hello" }));
    let mut heard = [(); 2].map(|()| bob.until("emote")["emote"].to_string());
    heard.sort();
    assert_eq!(heard, [r#""hello""#, r#""wow""#]);
}

#[test]
fn a_seat_that_an_unlisted_account_claims_keeps_its_name_and_so_gives_away_no_alias() {
    let room = Room::open(json!({ "words": 1 }));
    let (_old, mut screen) = (room.seat(0, "Mia Lund"), room.enter(&room.host));
    let [mia] = room.app.roster(["Mia Lund"], "player");
    let mut new = room.enter(&mia);
    new.send(json!({ "type": "claim", "name": "Mia Lund" }));
    while screen.until("standings")["players"][0]["claimed"] != true {}
    room.host.patch(&room.path("/seats/1"), json!({ "grant_claim": true })).expect(204);
    room.start();
    new.play(1, true);
    assert_eq!(final_standings(&mut screen)[0]["name"], "Mia Lund");
    assert_eq!(room.host.get("/matches").json["items"][0]["players"][0]["name"], "Mia Lund");
}
