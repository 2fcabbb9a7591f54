//! A server left to itself: a full disk, a dead database, sweeping, stopping, logs and metrics.

#![cfg(unix)]

mod support;

use std::fs::{self, File};

use serde_json::{Value, json};
use support::{Machine, PASSWORD, School, Server, eventually};

fn health(school: &School) -> u16 {
    school.server.get("/healthz").status().into()
}

/// A limit on the size of files fails writes as a full disk does, and needs no privileges.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_writes_clearly_while_reads_go_on_and_needs_no_restart() {
    let school = School::open_by(|it| it.serve_after("trap '' XFSZ && export RECESS_LOG=off"));
    let (mei, pid) = (school.join("mei", "setter"), school.server.child.id() as i32);
    let allow = |bytes| {
        rlimit::prlimit(pid, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None)
            .unwrap()
    };
    eventually(|| school.admin.column("/backups", "name").len() == 1);
    allow(0);
    for _ in 0..3 {
        mei.add("quokka").refused(507, "disk_full");
        mei.import("list=a", "zebu\nokapi").refused(507, "disk_full");
        school.guest().sign_up("jun", "player").refused(507, "disk_full");
        school.admin.get("/backups/now").refused(507, "disk_full");
        mei.get("/words/cat").expect(200);
        mei.get("/words/quokka").expect(404);
    }
    eventually(|| health(&school) == 507);

    allow(rlimit::INFINITY);
    mei.add("quokka").expect(201);
    assert_eq!(mei.import("list=a", "zebu\nokapi").expect(200).json["added"], 2);
    eventually(|| health(&school) == 200);
    assert_eq!(fs::read_dir(school.machine.data().join("backups")).unwrap().count(), 1);
}

#[test]
fn healthz_notices_a_database_that_is_deleted_or_overwritten() {
    let harms: [fn(_); 2] =
        [|it| fs::remove_file(it).unwrap(), |it| fs::write(it, [7; 9000]).unwrap()];
    for harm in harms {
        let school = School::open_by(|it| it.serve_after("export RECESS_LOG=off"));
        assert_eq!(health(&school), 200);
        harm(school.machine.data().join("recess.db"));
        eventually(|| health(&school) == 503);
    }
}

#[test]
fn what_has_expired_is_swept_and_what_has_not_is_kept() {
    let mut school = School::open();
    let [old, new] = ["old", "new"].map(|name| school.join(name, "player"));
    let visit = |school: &School, player| {
        school.ticket(player);
        player.attempt(json!({}));
        school.guest().attempt(json!({}));
    };
    let left = |school: &School| {
        school.machine.query(
            "SELECT (SELECT COUNT(expires_at) FROM tokens) || ' sign-ins, '
                || (SELECT COUNT(*) FROM tickets WHERE save = '') || ' unused, '
                || (SELECT COUNT(*) FROM tickets WHERE save <> '') || ' begun, '
                || (SELECT COUNT(*) FROM attempts) || ' rounds'",
        )
    };
    let age = "UPDATE tokens SET expires_at = expires_at - 86400000 * 91 WHERE user_id IN (SELECT user_id FROM tickets);
        UPDATE tickets SET issued_at = issued_at - 86400000 * 91, asked_at = asked_at - 86400000 * 91;
        UPDATE attempts SET created_at = created_at - 86400000 * 3";
    visit(&school, &old);
    school.machine.query(age);
    visit(&school, &new);
    assert_eq!(left(&school), ["2 sign-ins, 10 unused, 2 begun, 4 rounds"]);
    school.restart(&[]);
    eventually(|| left(&school) == ["1 sign-ins, 5 unused, 2 begun, 3 rounds"]);

    (0..10).for_each(|_| drop(school.machine.query(age)));
    school.restart(&[]);
    eventually(|| left(&school) == ["0 sign-ins, 0 unused, 0 begun, 0 rounds"]);
    school.admin.get("/me").expect(200);
}

#[test]
fn a_stop_signal_finishes_requests_in_hand_and_does_not_wait_for_ever() {
    let mut school = School::open_by(|it| it.serve_after("export RECESS_LOG=error"));
    let import = || school.admin.announce("POST /api/v1/bank/import", 6);
    let (mut finishing, mut stalled) = (import(), import());
    school.server.signal("TERM");
    eventually(|| school.guest().try_send("GET", "/healthz", "").is_err());
    assert!(finishing.send("quokka") && finishing.status() == Some(200));
    // Left alone it would be answered, with 408.
    assert_eq!(stalled.status(), None);
    assert!(school.server.child.wait().unwrap().success());
    school.machine.start().guest().get("/words/quokka").expect(200);
}

#[test]
fn the_log_is_json_with_each_replys_id_and_holds_no_secret() {
    let machine = Machine::new();
    let (token, log) = (machine.output(&["token", "create", "x"]), machine.path("log"));
    let mut serve = machine.serve();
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
    let line = lines.iter().find(|it| it["span"]["id"] == reply.header("x-request-id")).unwrap();
    assert_eq!(
        json!(["client", "method", "route", "status", "code"].map(|it| &line[it])),
        json!(["127.0.0.1", "POST", "/api/v1/attempts/{id}/answers", 422, "invalid"])
    );
}

#[test]
fn metrics_are_for_admins_and_count_by_route_and_by_refusal() {
    let school = School::open();
    let mei = school.join("mei", "player");
    let _socket = mei.socket();
    assert_eq!(
        ["cat", "dog", "zzz"].map(|it| mei.get(&format!("/words/{it}")).status),
        [200, 200, 404]
    );
    let [guest, player, admin] = [&school.guest(), &mei, &school.admin]
        .map(|it| it.try_send("GET", "/metrics", "").unwrap());
    assert_eq!([guest.status, player.status, admin.status], [401, 403, 200]);
    for line in [
        r#"recess_request_seconds_count{method="GET",route="/api/v1/words/{word}",status="200"} 2"#,
        r#"recess_refusals_total{code="word_not_found"} 1"#,
        "recess_sockets 1",
    ] {
        assert!(admin.text.lines().any(|it| it == line), "{line}\n{}", admin.text);
    }
}
