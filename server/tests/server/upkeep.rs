//! A server left to itself: sweeping, stopping, logs and metrics.

#![cfg(unix)]

use std::fs::{self, File};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{PASSWORD, Sandbox, Server, TestApp, eventually};

#[test]
fn what_has_expired_is_swept_and_what_has_not_is_kept() {
    let mut app = TestApp::start();
    let [old, new] = ["old", "new"].map(|name| app.sign_up(name, "player"));
    let visit = |app: &TestApp, player| {
        app.ticket(player);
        player.attempt(json!({}));
        app.guest().attempt(json!({}));
    };
    let left = |app: &TestApp| {
        app.sandbox.query(
            "SELECT (SELECT COUNT(expires_at) FROM tokens) || ' sign-ins, '
                || (SELECT COUNT(*) FROM tickets WHERE save = '') || ' unused, '
                || (SELECT COUNT(*) FROM tickets WHERE save <> '') || ' begun, '
                || (SELECT COUNT(*) FROM attempts) || ' rounds'",
        )
    };
    let age = "UPDATE tokens SET expires_at = expires_at - 7862400000 WHERE user_id IN (SELECT user_id FROM tickets);
        UPDATE tickets SET issued_at = issued_at - 7862400000, asked_at = asked_at - 7862400000;
        UPDATE attempts SET created_at = created_at - 86400000 * 3";
    visit(&app, &old);
    app.sandbox.query(age);
    visit(&app, &new);
    assert_eq!(left(&app), ["2 sign-ins, 10 unused, 2 begun, 4 rounds"]);
    app.restart(&[]);
    eventually(|| left(&app) == ["1 sign-ins, 5 unused, 2 begun, 3 rounds"]);

    (0..10).for_each(|_| drop(app.sandbox.query(age)));
    app.restart(&[]);
    eventually(|| left(&app) == ["0 sign-ins, 0 unused, 0 begun, 0 rounds"]);
    app.admin.get("/me").expect(200);
}

#[test]
fn a_stop_signal_finishes_requests_in_hand_and_does_not_wait_for_ever() {
    let mut app = TestApp::start_by(|it| it.serve_after("export RECESS_LOG=error"));
    let import = || app.admin.announce("POST /api/v1/bank/import", 6);
    let (mut finishing, mut stalled) = (import(), import());
    app.server.signal("TERM");
    eventually(|| app.guest().try_send("GET", "/healthz", "").is_err());
    assert!(finishing.send("quokka") && finishing.status() == Some(200));
    app.server.skip(Duration::from_secs(80));
    // If the server had not stopped, this request would be answered with 408.
    assert_eq!(stalled.status(), None);
    assert!(app.server.child.wait().unwrap().success());
    app.sandbox.start().guest().get("/words/quokka").expect(200);
}

#[test]
fn the_log_is_json_with_each_replys_id_and_holds_no_secret() {
    let sandbox = Sandbox::seeded();
    let (token, log) = (sandbox.output(&["token", "create", "x"]), sandbox.path("log"));
    let mut serve = sandbox.serve();
    let mut server =
        Server::start(serve.env("RECESS_LOG", "trace").stderr(File::create(&log).unwrap()));
    let (guest, code) = (server.guest(), server.setup_code());
    let form = json!({ "code": code, "username": "mei", "nickname": "mei", "password": PASSWORD, "approval": false });
    let cookie = guest.post("/setup", form).expect(201).header("set-cookie")[15..45].to_owned();
    guest.try_socket("?room=123456&guest=a-secret-of-a-guest").unwrap().close();
    let attempt = guest.attempt(json!({}))["id"].as_str().unwrap().to_owned();
    let reply = guest
        .with_token(token.trim())
        .post(&format!("/attempts/{attempt}/answers"), json!(PASSWORD));
    server.signal("TERM");
    server.child.wait().unwrap();

    let log = fs::read_to_string(log).unwrap();
    for secret in [token.trim(), &code, &cookie, PASSWORD, &attempt, "a-secret"] {
        assert!(!log.contains(secret), "{secret}");
    }
    let lines = Vec::from_iter(log.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    let line = lines.iter().rfind(|it| it["span"]["id"] == reply.header("x-request-id")).unwrap();
    assert_eq!(
        json!(["client", "method", "route", "status", "code"].map(|it| &line[it])),
        json!(["127.0.0.1", "POST", "/api/v1/attempts/{id}/answers", 422, "invalid"])
    );
}

#[test]
fn metrics_are_for_admins_and_count_by_route_and_by_refusal() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    let _socket = mei.socket();
    assert_eq!(
        ["cat", "dog", "zzz"].map(|it| mei.get(&format!("/words/{it}")).status),
        [200, 200, 404]
    );
    let [guest, player, admin] =
        [&app.guest(), &mei, &app.admin].map(|it| it.try_send("GET", "/metrics", "").unwrap());
    assert_eq!([guest.status, player.status, admin.status], [401, 403, 200]);
    for line in [
        r#"recess_request_seconds_count{method="GET",route="/api/v1/words/{word}",status="200"} 2"#,
        r#"recess_refusals_total{code="word_not_found"} 1"#,
        "recess_sockets 1",
    ] {
        assert!(admin.text.lines().any(|it| it == line), "{line}\n{}", admin.text);
    }
}
