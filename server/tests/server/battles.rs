//! Battles over real sockets.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, Socket, TestApp, eventually};

/// Skips heartbeats, which only this socket answers, until the server has dropped every other player.
fn outlast_silent_sockets(app: &TestApp, socket: &mut Socket) {
    eventually(|| {
        app.server.skip(Duration::from_secs(4));
        socket.say("ping");
        socket.until("pong");
        app.admin.get("/live/overview").json["online"] == 1
    });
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
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    jun.pass_attempt(json!({}));
    let [mut one, mut other] = [&mei, &jun].map(Client::queue);
    assert_eq!(one.next(), json!({ "type": "hello", "version": 1 }));
    assert_eq!(one.until("battle")["opponent"]["username"], "jun");
    app.skip_countdown();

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

    let record = app.guest().get("/users/jun/battles").json;
    assert_eq!(
        json!([record["wins"], record["losses"], record["items"][0]["opponent_username"]]),
        json!([0, 1, "mei"])
    );
    assert_eq!(jun.get("/me/export").json["battles"][0]["id"], won["id"]);
}

#[test]
fn time_breaks_a_tie_a_draw_moves_nothing_and_a_fourth_battle_is_for_no_xp() {
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let [mut one, mut other] = app.start_battle([&mei, &jun]);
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
        other.until("battle");
        app.skip_countdown();
    }
    assert_eq!(xp(&mei), 60);
}

#[test]
fn a_cancel_that_races_a_match_leaves_both_in_it_or_neither() {
    let app = TestApp::start();
    for delay in 0..8 {
        let players = ["a", "b"].map(|name| app.sign_up(&format!("{name}{delay}"), "player"));
        let [mut one, mut other] = players.each_ref().map(Client::queue);
        one.until("waiting");
        other.until("waiting");
        std::thread::sleep(Duration::from_millis(delay * 15));
        let replies = [&mut one, &mut other].map(|socket| {
            socket.say("cancel");
            socket.until("idle battle")["type"].clone()
        });
        assert_eq!(replies[0], replies[1]);
        if replies[0] == "battle" {
            assert_eq!(one.until("error")["code"], "in_battle");
        }
    }
}

#[test]
fn a_player_who_reconnects_carries_on_with_no_second_look_and_one_who_left_sees_the_result_once() {
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let [mut one, mut other] = app.start_battle([&mei, &jun]);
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

    // This socket closes before it answers the ping that confirms the result, so the result is sent
    // again.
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
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    let mut socket = mei.socket();
    socket.say("queue");
    assert_eq!(socket.until("waiting")["alone"], false);
    app.server.skip(Duration::from_secs(3));
    assert_eq!(socket.until("waiting")["alone"], true);
    socket.say("bot");
    assert_eq!(socket.until("battle")["opponent"], Value::Null);
    app.skip_countdown();
    socket.play(10, true);
    let result = socket.until("result");
    assert_eq!(
        json!([result["outcome"], result["bot"], result["for_xp"], xp(&mei)]),
        json!(["win", true, false, 0])
    );
    assert_eq!(mei.get("/users/mei/battles").json["total"], 0);
}

#[test]
fn a_second_socket_is_told_to_wait_and_may_take_over_a_battle() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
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
    let app = TestApp::start();
    let players = ["mei", "jun", "al"].map(|name| app.sign_up(name, "player"));
    let other_browser = app.sign_in("mei", PASSWORD);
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
    app.admin.patch("/users/jun", json!({ "banned": true })).expect(200);
    app.admin.delete("/live/players/al").expect(204);
    assert_eq!(
        [&mut one, &mut two, &mut three].map(|it| it.until("closed")["code"].clone()),
        [4002, 4002, 4003]
    );
}

#[test]
fn an_admin_sees_the_queue_and_can_pause_it_and_a_dead_player_drops_out() {
    let app = TestApp::start();
    let pause =
        |paused| app.admin.put("/live/matchmaking", json!({ "paused": paused })).expect(204);
    let overview = || {
        json!(
            ["online", "waiting", "battles"]
                .map(|it| app.admin.get("/live/overview").json[it].clone())
        )
    };
    let al = app.sign_up("al", "player");
    pause(true);
    let [mut one, mut other] =
        [&app.sign_up("mei", "player"), &app.sign_up("jun", "player")].map(Client::queue);
    assert_eq!(
        [one.until("waiting"), other.until("waiting")].map(|it| it["paused"].clone()),
        [true, true]
    );
    assert_eq!(overview(), json!([2, 2, 0]));

    other.fall_silent();
    outlast_silent_sockets(&app, &mut one);
    assert_eq!(overview(), json!([1, 1, 0]));
    let mut third = al.socket();
    third.say("queue");
    pause(false);
    assert_eq!(one.until("battle")["opponent"]["username"], "al");
    assert_eq!(app.admin.get("/live/overview").json["players"][0]["opponent"], "mei");
}

#[test]
fn a_bad_client_gets_an_error_or_a_close_code_and_harms_nobody() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    let refusals =
        [app.guest(), mei.with("origin", "http://elsewhere.test"), app.sign_up("jun", "setter")];
    assert_eq!(refusals.map(|it| it.try_socket("").err()), [401, 403, 403].map(Some));

    let mut bystander = app
        .sign_up("al", "player")
        .with("origin", &format!("http://{}", app.server.address))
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
    (0..1000)
        .for_each(|_| drop(socket.raw.write(tungstenite::Message::text(r#"{"type":"ping"}"#))));
    socket.raw.flush().unwrap();
    assert_eq!(socket.until("closed")["code"], 1008);
    bystander.say("bot");
    bystander.until("battle");
}

#[cfg(unix)]
#[test]
fn stopping_the_server_voids_a_battle_and_says_so() {
    let mut app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let [mut one, _other] = app.start_battle([&mei, &jun]);
    one.play(10, true);
    app.server.signal("INT");
    one.until("void");
    assert_eq!(one.next(), json!({ "type": "closed", "code": 1012 }));

    assert!(app.server.child.wait().unwrap().success());
    let server = app.sandbox.start();
    assert_eq!(xp(&mei.at(&server.address)), 0);
    assert_eq!(server.guest().get("/users/mei/battles").json["total"], 0);
}

#[test]
fn time_running_out_ends_a_battle_in_which_one_side_has_stopped_reading() {
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let [mut one, mut asleep] = app.start_battle([&mei, &jun]);
    asleep.fall_silent();
    one.play(2, true);
    // The third word shows that both answers have been judged.
    one.until("word");
    outlast_silent_sockets(&app, &mut one);
    app.server.skip(Duration::from_mins(1));
    let result = one.until("result");
    assert_eq!(summary(&result), json!(["win", 30, 2, 0]));
    assert_eq!([&result["you"]["time_ms"], &result["opponent"]["time_ms"]], [60_000, 60_000]);
    assert_eq!(jun.socket().until("result")["outcome"], "lose");
}

#[test]
fn giving_up_is_told_to_both_and_a_rematch_outlasts_a_reload_and_meets_a_search() {
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let [mut one, mut other] = app.start_battle([&mei, &jun]);
    one.until("word");
    one.say("give_up");
    assert_eq!(one.until("progress")["gave_up"], true);
    assert_eq!(other.until("opponent")["state"], "gave_up");
    other.say("give_up");
    [&mut one, &mut other].into_iter().for_each(|it| drop(it.until("result")));

    one.say("rematch");
    other.until("rematch");
    other.close();
    assert_eq!(one.until("opponent")["state"], "away");
    let mut other = jun.socket();
    assert_eq!(other.until("rematch")["offered"], true);
    other.say("queue");
    assert_eq!(one.until("battle")["opponent"]["username"], "jun");
    assert_eq!(mei.get("/matches").json["total"], 1);
}

#[test]
fn a_player_who_waits_for_a_rematch_is_told_when_the_opponent_has_gone_for_good() {
    let app = TestApp::start();
    let [mut one, mut other] =
        app.start_battle([&app.sign_up("mei", "player"), &app.sign_up("jun", "player")]);
    [&mut one, &mut other].into_iter().for_each(|it| it.say("give_up"));
    one.until("result");
    one.say("rematch");
    one.until("waiting");
    other.close();
    one.until("opponent");
    app.server.skip(Duration::from_secs(10));
    assert_eq!(
        [&one.until("opponent")["state"], &one.until("error")["code"]],
        ["left", "opponent_left"]
    );
}
