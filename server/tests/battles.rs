//! Battles over real sockets.

mod support;

use serde_json::{Value, json};
use support::{Client, PASSWORD, School, Socket};

fn matched(players: [&Client; 2]) -> [Socket; 2] {
    players.map(|player| {
        let mut socket = player.socket();
        socket.say("queue");
        socket
    })
}

fn summary(result: &Value) -> Value {
    json!([
        result["outcome"],
        result["xp"],
        result["you"]["correct"],
        result["opponent"]["correct"]
    ])
}

fn xp(client: &Client) -> Value {
    client.get("/me").json["xp"].clone()
}

#[test]
fn more_right_words_win_thirty_xp_from_a_loser_who_stops_at_zero() {
    let school = School::open();
    let (mei, jun) = (school.join("mei", "player"), school.join("jun", "player"));
    jun.clear(json!({}));
    let [mut one, mut other] = matched([&mei, &jun]);
    assert_eq!(one.next(), json!({ "type": "hello", "version": 1 }));
    assert_eq!(one.until("battle")["opponent"]["username"], "jun");

    let theirs = [other.play(9, true), other.play(1, false)].concat();
    assert_eq!(one.play(10, true), theirs);
    assert!(theirs.iter().all(|word| (5..=9).contains(&word.len())));
    let [won, lost] = [one.until("result"), other.until("result")];
    assert_eq!(
        [summary(&won), summary(&lost)],
        [json!(["win", 30, 10, 9]), json!(["lose", -5, 9, 10])]
    );
    assert_eq!(
        (&won["opponent"]["typed"][9], &won["words"][9]["word"]),
        (&json!("x"), &json!(theirs[9]))
    );
    assert_eq!([xp(&mei), xp(&jun)], [30, 0]);

    let record = school.guest().get("/users/jun/battles").json;
    assert_eq!(
        json!([record["wins"], record["losses"], record["items"][0]["opponent_username"]]),
        json!([0, 1, "mei"])
    );
    assert_eq!(jun.get("/me/export").json["battles"][0]["id"], won["id"]);
}

#[test]
fn time_breaks_a_tie_a_draw_moves_nothing_and_a_fourth_battle_is_for_no_xp() {
    let school = School::open();
    let (mei, jun) = (school.join("mei", "player"), school.join("jun", "player"));
    let [mut one, mut other] = matched([&mei, &jun]);
    for (is_draw, expected) in
        [(false, ("win", 30)), (true, ("draw", 0)), (false, ("win", 30)), (false, ("win", 0))]
    {
        other.until("word");
        other.say("give_up");
        one.play(if is_draw { 1 } else { 10 }, false);
        if is_draw {
            one.say("give_up");
        }
        assert_eq!(summary(&one.until("result")), json!([expected.0, expected.1, 0, 0]));
        other.until("result");
        one.say("rematch");
        assert_eq!(other.until("rematch")["offered"], true);
        other.say("rematch");
    }
    assert_eq!(xp(&mei), 60);
}

#[test]
fn a_cancel_that_races_a_match_leaves_both_in_it_or_neither() {
    let school = School::open();
    for delay in 0..8 {
        let players = ["a", "b"].map(|name| school.join(&format!("{name}{delay}"), "player"));
        let [mut one, mut other] = matched(players.each_ref());
        one.until("waiting");
        other.until("waiting");
        std::thread::sleep(std::time::Duration::from_millis(delay * 15));
        let fates = [&mut one, &mut other].map(|socket| {
            socket.say("cancel");
            socket.until("idle battle")["type"].clone()
        });
        assert_eq!(fates[0], fates[1]);
        if fates[0] == "battle" {
            assert_eq!(one.until("error")["code"], "in_battle");
        }
    }
}

#[test]
fn a_player_who_reconnects_carries_on_with_no_second_look_and_one_who_left_sees_the_result_once() {
    let school = School::open();
    let (mei, jun) = (school.join("mei", "player"), school.join("jun", "player"));
    let [mut one, mut other] = matched([&mei, &jun]);
    one.play(3, true);
    let fourth = one.until("word");
    one.send(json!({ "type": "dismiss", "index": 3 }));
    one.close();

    let mut one = mei.socket();
    assert_eq!(one.until("progress")["you"], json!([true, true, true]));
    assert_eq!(
        one.until("word"),
        json!({ "type": "word", "index": 3, "text": fourth["text"], "show_ms": 0 })
    );
    one.say("give_up");
    one.close();
    other.play(10, true);
    other.until("result");

    // The first socket speaks, and goes before it has read that the result has all arrived.
    let mut one = mei.socket();
    one.until("result");
    one.say("ping");
    drop(one);
    let mut one = mei.socket();
    assert_eq!(summary(&one.until("result")), json!(["lose", 0, 3, 10]));
    for _ in 0..2 {
        one.say("ping");
        one.until("pong");
    }
    one.close();
    // Jobs are done in order, so an old result would come before the next battle's.
    let mut one = mei.socket();
    one.until("idle");
    one.say("bot");
    assert_eq!(one.until("battle result")["type"], "battle");
}

#[test]
fn someone_alone_is_offered_the_bot_which_counts_for_nothing() {
    let school = School::open();
    let mei = school.join("mei", "player");
    let mut socket = mei.socket();
    socket.say("queue");
    assert_eq!([(); 2].map(|()| socket.until("waiting")["alone"].clone()), [false, true]);
    socket.say("bot");
    assert_eq!(socket.until("battle")["opponent"], Value::Null);
    socket.play(10, true);
    let result = socket.until("result");
    assert_eq!(
        json!([result["outcome"], result["bot"], result["for_xp"], xp(&mei)]),
        json!(["win", true, false, 0])
    );
    assert_eq!(mei.get("/users/mei/battles").json["total"], 0);
}

#[test]
fn a_second_place_is_told_so_and_may_take_over_a_battle() {
    let school = School::open();
    let mei = school.join("mei", "player");
    let mut phone = mei.try_socket("?tab=phone").unwrap();
    phone.say("bot");
    phone.until("battle");
    let mut laptop = mei.try_socket("?tab=laptop").unwrap();
    laptop.until("elsewhere");
    laptop.say("queue");
    assert_eq!(laptop.next()["type"], "elsewhere");

    laptop.say("take_over");
    laptop.until("battle");
    assert_eq!(phone.until("closed")["code"], 4001);
    // The same tab comes back unasked, though its old socket was never closed.
    let mut again = mei.try_socket("?tab=laptop").unwrap();
    again.until("battle");
    let mut waiting = mei.socket();
    waiting.until("elsewhere");
    // A reload keeps the battle from a tab that is merely waiting.
    again.close();
    let mut reloaded = mei.try_socket("?tab=laptop").unwrap();
    assert_eq!(reloaded.until("battle elsewhere")["type"], "battle");
    reloaded.say("give_up");
    reloaded.until("result");
    drop(reloaded);
    waiting.until("idle");
}

#[test]
fn a_sign_out_a_ban_or_an_admin_closes_the_socket() {
    let school = School::open();
    let players = ["mei", "jun", "al"].map(|name| school.join(name, "player"));
    let other_browser = school.enter("mei", PASSWORD);
    let online = |player: Client| {
        let mut socket = player.socket();
        socket.until("idle");
        (player, socket)
    };
    let [(mei, mut one), (_, mut two), (_, mut three)] = players.map(online);
    other_browser.delete("/session").expect(204);
    one.say("cancel");
    one.until("idle");
    mei.delete("/session").expect(204);
    school.admin.patch("/users/jun", json!({ "banned": true })).expect(200);
    school.admin.delete("/live/players/al").expect(204);
    assert_eq!(
        [&mut one, &mut two, &mut three].map(|it| it.until("closed")["code"].clone()),
        [4002, 4002, 4003]
    );
}

#[test]
fn an_admin_sees_the_queue_and_can_pause_it_and_a_dead_player_drops_out() {
    let school = School::open();
    let pause =
        |paused| school.admin.put("/live/matchmaking", json!({ "paused": paused })).expect(204);
    let overview = || {
        json!(
            ["online", "waiting", "battles"]
                .map(|it| school.admin.get("/live/overview").json[it].clone())
        )
    };
    let al = school.join("al", "player");
    pause(true);
    let [mut one, mut other] =
        matched([&school.join("mei", "player"), &school.join("jun", "player")]);
    assert_eq!(
        [one.until("waiting"), other.until("waiting")].map(|it| it["paused"].clone()),
        [true, true]
    );
    assert_eq!(overview(), json!([2, 2, 0]));

    // `other` reads no more, and so answers no ping.
    while overview() != json!([1, 1, 0]) {
        one.say("ping");
        one.until("pong");
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    let mut third = al.socket();
    third.say("queue");
    pause(false);
    assert_eq!(one.until("battle")["opponent"]["username"], "al");
    assert_eq!(school.admin.get("/live/overview").json["players"][0]["opponent"], "mei");
}

#[test]
fn a_bad_client_gets_an_error_or_a_close_code_and_harms_nobody() {
    let school = School::open();
    let mei = school.join("mei", "player");
    let refusals =
        [school.guest(), mei.with("origin", "http://elsewhere.test"), school.join("jun", "setter")];
    assert_eq!(refusals.map(|it| it.try_socket("").err()), [401, 403, 403].map(Some));

    let mut bystander = school
        .join("al", "player")
        .with("origin", &format!("http://{}", school.server.address))
        .socket();
    let mut socket = mei.socket();
    for (message, code) in [
        (json!("queue"), "malformed"),
        (json!({ "type": "dance" }), "malformed"),
        (json!({ "type": "answer", "index": -1, "text": "" }), "malformed"),
        (json!({ "type": "answer", "index": 0, "text": "", "later": 1 }), "not_in_battle"),
    ] {
        bystander.say("ping");
        socket.send(message);
        assert_eq!(socket.until("error")["code"], code);
    }
    socket.send(json!({ "type": "answer", "index": 0, "text": "a".repeat(2048) }));
    assert_eq!(socket.until("closed")["code"], 1009);

    let mut socket = mei.socket();
    (0..1000).for_each(|_| drop(socket.0.write(tungstenite::Message::text(r#"{"type":"ping"}"#))));
    socket.0.flush().unwrap();
    assert_eq!(socket.until("closed")["code"], 1008);
    bystander.say("bot");
    bystander.until("battle");
}

#[cfg(unix)]
#[test]
fn stopping_the_server_voids_a_battle_and_says_so() {
    let mut school = School::open();
    let (mei, jun) = (school.join("mei", "player"), school.join("jun", "player"));
    let [mut one, _other] = matched([&mei, &jun]);
    one.play(10, true);
    school.server.signal("INT");
    one.until("void");
    assert_eq!(one.next(), json!({ "type": "closed", "code": 1012 }));

    assert!(school.server.child.wait().unwrap().success());
    let server = school.machine.start();
    assert_eq!(xp(&mei.at(&server.address)), 0);
    assert_eq!(server.guest().get("/users/mei/battles").json["total"], 0);
}

/// It takes the battle's whole minute.
#[test]
fn time_running_out_ends_a_battle_in_which_one_side_has_stopped_reading() {
    let school = School::open();
    let (mei, jun) = (school.join("mei", "player"), school.join("jun", "player"));
    let [mut one, _asleep] = matched([&mei, &jun]);
    one.play(2, true);
    let result = one.until("result");
    assert_eq!(summary(&result), json!(["win", 30, 2, 0]));
    assert_eq!([&result["you"]["time_ms"], &result["opponent"]["time_ms"]], [60_000, 60_000]);
    assert_eq!(jun.socket().until("result")["outcome"], "lose");
}
