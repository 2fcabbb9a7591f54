//! Rooms over real sockets.

mod support;

use serde_json::{Value, json};
use support::{Client, School, Socket};

struct Room {
    school: School,
    host: Client,
    code: String,
}

impl Room {
    fn open(mut rules: Value) -> Self {
        let school = School::open();
        let words = "otter,水獭\nice cream,冰淇淋 (ice cream)\nbadger,獾\nheron,鹭";
        school.admin.import("list=Unit%201", words).expect(200);
        let host = school.join("teacher", "player");
        rules["list"] = json!("unit 1");
        let code = host.post("/live/rooms", rules).expect(201).string("code").into();
        Self { school, host, code }
    }

    fn path(&self, route: &str) -> String {
        format!("/live/rooms/{}{route}", self.code)
    }

    /// A guest's socket, on the device of this number.
    fn visit(&self, device: usize, tab: &str) -> Socket {
        let query = format!("?room={}&guest={device:016}&tab={tab}", self.code);
        self.school.guest().try_socket(&query).unwrap()
    }

    fn enter(&self, account: &Client) -> Socket {
        account.try_socket(&format!("?room={}", self.code)).unwrap()
    }

    fn seat(&self, device: usize, name: &str) -> Socket {
        let mut socket = self.visit(device, "first");
        assert_eq!(join(&mut socket, name), "standings");
        socket
    }

    fn start(&self) {
        self.host.post(&self.path("/round"), json!({})).expect(204);
    }

    fn results(&self) -> Vec<Vec<String>> {
        let file = self.host.get(&self.path("/results")).expect(200).text;
        let rows = csv::Reader::from_reader(file.as_bytes()).into_deserialize();
        rows.map(Result::unwrap).collect()
    }
}

/// Gives `standings`, or the refusal's code.
fn join(socket: &mut Socket, name: &str) -> String {
    socket.send(json!({ "type": "join", "name": name }));
    let reply = socket.until("standings error");
    reply["code"].as_str().or(reply["type"].as_str()).unwrap().into()
}

fn final_standings(socket: &mut Socket) -> Vec<Value> {
    loop {
        let standings = socket.until("standings");
        if standings["round"]["over"] == true {
            return standings["players"].as_array().unwrap().clone();
        }
    }
}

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
    assert!(words.iter().all(|it| *it == words[0]) && words[0].contains(&"ice cream".into()));

    let standings = final_standings(&mut screen);
    let figure = |it: &Value, name: &str| it[name].as_i64().unwrap();
    let merits: Vec<_> =
        standings.iter().map(|it| (-figure(it, "correct"), figure(it, "time_ms"))).collect();
    assert!(merits.len() == 40 && merits.is_sorted());
    let recap = screen.until("recap");
    assert_eq!([0, 3].map(|it| figure(&recap["words"][it], "misses")), [8, 32]);
    assert_eq!(final_standings(&mut pupils[3]), standings);
    assert_eq!(pupils[3].until("recap")["words"][3]["typed"], "x");

    let rows = room.results();
    assert_eq!(rows.len(), 40);
    for row in rows {
        let n = row[3].strip_prefix("'=Pupil ").unwrap().parse().unwrap();
        let missed: Vec<_> = words[0][right(n)..].iter().map(|it| format!("{it} (x)")).collect();
        assert_eq!(
            [&row[1], &row[5], &row[8]],
            ["Unit 1", &right(n).to_string(), &missed.join("; ")]
        );
    }
}

#[test]
fn a_clue_gives_no_word_away_an_account_gains_no_xp_and_the_next_round_has_new_words() {
    let room = Room::open(json!({ "words": 2, "mode": "meaning" }));
    let mei = room.school.join("mei", "player");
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
fn players_come_late_and_come_back_and_time_runs_out_on_one_who_reads_nothing() {
    let room = Room::open(json!({ "words": 4, "seconds": 5, "look_seconds": 10 }));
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
    assert_eq!(late.play(4, true)[0], first[0]);
    let standings = final_standings(&mut late);
    let brief = |it: &Value| json!([it["name"], it["rank"], it["correct"], it["time_ms"] == 5000]);
    assert_eq!(
        json!(standings.iter().map(brief).collect::<Vec<_>>()),
        json!([["Late", 1, 4, false], ["Mei", 2, 1, true], ["Asleep", 3, 0, true]])
    );
    let rows = room.results();
    assert_eq!(rows[1][9].split("; ").count(), 3);
    let rank_and_is_timed: Vec<_> = rows.iter().map(|it| (&*it[2], !it[7].is_empty())).collect();
    assert_eq!(rank_and_is_timed, [("1", true), ("2", false), ("", false)]);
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
fn the_door_turns_away_a_taken_name_a_removed_player_a_newcomer_when_locked_and_a_sixty_first() {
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
    let (stranger, rules) = (room.school.join("jun", "setter"), json!({ "list": "Unit 1" }));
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
    assert_eq!(room.school.admin.get("/live/overview").json["rooms"][4]["host"], "teacher");

    let mut mei = room.seat(0, "Mei");
    room.school.admin.delete(&room.path("")).expect(204);
    assert_eq!(
        [mei.until("closed"), room.visit(0, "").until("closed")].map(|it| it["code"].clone()),
        [4004, 4004]
    );
    room.school.guest().get(&room.path("")).refused(404, "room_not_found");
    let refusals = ["", "&guest=short"]
        .map(|it| room.school.guest().try_socket(&format!("?room=1{it}")).err());
    assert_eq!(refusals, [401, 422].map(Some));
}

#[test]
fn an_admin_disconnects_a_player_from_a_room_and_a_ban_closes_its_host_s_rooms() {
    let room = Room::open(json!({}));
    let (mut mei, mut guest) =
        (room.enter(&room.school.join("mei", "player")), room.seat(0, "Jun"));
    join(&mut mei, "Mei");
    room.school.admin.delete("/live/players/mei").expect(204);
    assert_eq!(mei.until("closed")["code"], 4003);
    room.school.admin.patch("/users/teacher", json!({ "banned": true })).expect(200);
    assert_eq!(guest.until("closed")["code"], 4004);
}
