//! Each limit, just under and just over, on a server whose memory is capped.

#![cfg(unix)]

use std::time::Duration;

use serde_json::json;
use shared::games::blocks::Mode;

use crate::support::{Client, PASSWORD, TestApp, eventually, runs};

/// It believes `X-Forwarded-For` only if a test says so.
fn start_behind(limits: &str, proxy: &str) -> TestApp {
    TestApp::start_by(|sandbox| {
        let mut serve = sandbox.serve_after("ulimit -d 500000");
        serve.env("TOKIO_WORKER_THREADS", "2").env("RECESS_TRUSTED_PROXY", proxy);
        serve.env("RECESS_LIMIT", limits).env("RECESS_LOG", "error");
        serve
    })
}

fn start(limits: &str) -> TestApp {
    start_behind(limits, "127.0.0.1")
}

fn from(client: &Client, host: u8) -> Client {
    client.with("x-forwarded-for", &format!("192.0.2.{host}"))
}

#[test]
fn a_body_may_reach_its_routes_limit_and_a_larger_one_is_refused_before_it_is_sent() {
    let app = start("rooms=1");
    let run = runs::blocks(&json!({ "id": "a", "seed": 1 }), Mode::Marathon, 0, 1).0.to_string();
    for (path, start, most, wrapping) in [
        ("/seeds", "{}", 100_000, 0),
        ("/runs", run.as_str(), 3_000_000, 0),
        ("/bank/import", "[\"quokka\"]", 20_000_000, 100_000),
    ] {
        let body = |bytes: usize| start.to_owned() + &" ".repeat(bytes - start.len());
        app.admin.send("POST", path, body(most)).expect(200);
        app.admin.send("POST", path, body(most + 1)).expect(413);

        let (route, past) = (format!("POST /api/v1{path}"), most + wrapping + 1);
        let mut declared = app.admin.begin(&route, &format!("content-length: {past}\r\n"));
        assert_eq!(declared.status(), Some(413));
        let mut endless = app.admin.begin(&route, "transfer-encoding: chunked\r\n");
        endless.send(format!("{past:x}\r\n{}", body(past)));
        assert_eq!(endless.status(), Some(413));
    }
}

#[test]
fn headers_are_limited_in_size_and_in_number() {
    let app = start("rooms=1");
    let status = |headers: String| app.guest().begin("GET /healthz", &headers).status();
    let long = |bytes| format!("cookie: {}\r\n", "a".repeat(bytes));
    assert_eq!([31_900, 32_100].map(long).map(status), [Some(200), Some(431)]);
    assert_eq!([99, 100].map(|it| "a: b\r\n".repeat(it)).map(status), [Some(200), Some(431)]);
}

#[test]
fn a_client_that_stalls_is_dropped_unless_its_limit_allows_the_wait() {
    for (limits, is_patient) in [("wait-seconds=5,upload-seconds=5", false), ("rooms=1", true)] {
        let TestApp { admin, .. } = &start(limits);
        let (mut head, mut idle) = (admin.raw(), admin.begin("GET /healthz", ""));
        head.send("GET /healthz HTTP/1.1\r\n");
        assert_eq!(idle.status(), Some(200));
        let mut bodies = [("/seeds", "{}  "), ("/bank/import", "zebu")]
            .map(|(path, body)| (admin.announce(&format!("POST /api/v1{path}"), 4), body));
        if is_patient {
            std::thread::sleep(Duration::from_secs(6));
            assert!(head.send("\r\n") && head.status() == Some(200));
            assert!(idle.send("GET /healthz HTTP/1.0\r\n\r\n") && idle.rest().contains("200 OK"));
            bodies.iter_mut().for_each(|(raw, body)| _ = raw.send(body));
        } else {
            assert_eq!([head.rest(), idle.rest()], ["", r#"{"status":"ok"}"#]);
        }
        assert_eq!(
            bodies.map(|mut it| it.0.status()),
            [Some(if is_patient { 200 } else { 408 }); 2]
        );
    }
}

#[test]
fn large_uploads_share_a_buffer_and_a_full_one_holds_up_nothing_else() {
    let TestApp { admin, .. } = &start("buffer-megabytes=1");
    let held = [0; 2].map(|_| admin.announce("POST /api/v1/bank/import", 500_000));
    let large = format!("zebu{}", "\n".repeat(20_000));
    admin.import("", &large).refused(503, "server_busy");
    admin.import("", "quokka").expect(200);
    admin.send("POST", "/seeds", format!("{{}}{}", " ".repeat(20_000))).expect(200);
    drop(held);
    eventually(|| admin.import("", &large).status == 200);
}

#[test]
fn an_account_sends_one_run_at_a_time_and_so_cannot_fill_the_buffer() {
    let app = start("buffer-megabytes=7");
    let [mei, jun] = ["mei", "jun"].map(|name| app.sign_up(name, "player"));
    let _stalled = mei.announce("POST /api/v1/runs", 3_000_000);
    assert_eq!(mei.begin("POST /api/v1/runs", "content-length: 3000000\r\n").status(), Some(503));
    jun.announce("POST /api/v1/runs", 3_000_000);
}

#[test]
fn a_download_that_is_not_read_holds_its_buffer_until_it_is_dropped() {
    for (seconds, hangs_up) in [(300, true), (2, false)] {
        let limits = format!("buffer-megabytes=1,wait-seconds={seconds},exports-per-hour=99999");
        let app = start(&limits);
        // More than the system's own buffers take.
        app.sandbox.query(&format!(
            "UPDATE words SET meaning_en = '{}', meaning_zh = '{}'",
            "a".repeat(1000),
            "b".repeat(999)
        ));
        let mut unread = app.guest().begin("GET /api/v1/bank/export", "");
        assert_eq!(unread.status(), Some(200));
        let page = |words| app.guest().get(&format!("/words?limit={words}")).status;
        if hangs_up {
            assert_eq!([1, 200].map(page), [200, 503]);
            drop(unread);
            eventually(|| page(200) == 200);
        } else {
            eventually(|| page(200) == 200);
            assert!(unread.rest().len() < 20_000_000);
        }
    }
}

#[test]
fn connections_are_limited_in_all_and_by_address_but_not_a_proxys() {
    for (proxy, most) in [("192.0.2.1", 3), ("127.0.0.1", 5)] {
        let app = start_behind("connections=5,connections-per-address=3", proxy);
        let open = || {
            let mut raw = app.guest().begin("GET /healthz", "");
            raw.status().map(|_| raw)
        };
        let mut held = Vec::from_iter((0..most).map(|_| open().unwrap()));
        assert!(open().is_none());
        held.pop();
        eventually(|| open().is_some());
    }
}

#[test]
fn sockets_are_limited_by_address_and_count_as_connections() {
    let app = start("sockets-per-address=2");
    let mei = app.sign_up("mei", "player");
    let [first, _second] = [0; 2].map(|_| from(&mei, 1).socket());
    assert_eq!(from(&mei, 1).try_socket("").err(), Some(503));
    let _third = from(&mei, 2).socket();
    let metrics = || app.admin.try_send("GET", "/metrics", "").unwrap().text;
    eventually(|| metrics().contains("recess_connections 4\n"));
    first.close();
    eventually(|| from(&mei, 1).try_socket("").is_ok());
}

#[test]
#[cfg(target_os = "linux")]
fn the_limit_on_open_files_is_raised_or_else_fewer_connections_are_taken() {
    for (ulimit, taken) in [("ulimit -Sn 120", 200), ("ulimit -n 120", 20)] {
        let app =
            TestApp::start_by(|it| it.serve_after(&format!("{ulimit} && export RECESS_LOG=error")));
        let mut connections =
            Vec::from_iter((0..200).map(|_| app.guest().begin("GET /api/v1/settings", "")));
        assert_eq!(connections.iter_mut().filter_map(|it| it.status()).count(), taken);
    }
}

#[test]
fn each_rate_allows_its_number_to_an_address_and_then_says_how_long_to_wait() {
    type Ask = fn(&Client, u8) -> crate::support::Reply;
    let rates: [(&str, Ask); 6] = [
        ("requests-per-minute", |it, _| it.get("/settings")),
        ("passwords-per-minute", |it, _| it.sign_in("nobody", PASSWORD)),
        ("sign-ups-per-hour", |it, n| it.sign_up(&format!("pupil{n}"), "player")),
        ("rounds-per-hour", |it, _| it.post("/attempts", json!({}))),
        ("room-entries-per-hour", |it, _| it.get("/live/rooms/123456")),
        ("exports-per-hour", |it, _| it.get("/bank/export")),
    ];
    for (name, ask) in rates {
        let app = start(&format!("{name}=2"));
        let [one, other] = [1, 2].map(|host| from(&app.guest(), host));
        let replies = [ask(&one, 1), ask(&one, 2), ask(&other, 3)];
        assert!(replies.iter().all(|it| it.status < 405), "{name}");
        let refusal = ask(&one, 4).refused(429, "too_many_requests");
        assert!((1..=1801).contains(&refusal.header("retry-after").parse().unwrap()));
    }
}

#[test]
fn an_address_cannot_be_forged_and_an_account_has_its_own_allowance() {
    let app =
        start_behind("rounds-per-hour=1,room-entries-per-hour=1,exports-per-hour=1", "192.0.2.9");
    let start = |client: &Client| client.post("/attempts", json!({})).status;
    assert_eq!([1, 2].map(|host| start(&from(&app.guest(), host))), [200, 429]);
    let mei = app.sign_up("mei", "player");
    assert_eq!([&mei; 2].map(start), [200, 429]);
    assert_eq!([0; 2].map(|_| mei.get("/me/export").status), [200, 429]);
    assert_eq!([0; 2].map(|_| mei.try_socket("?room=123456").err()), [None, Some(429)]);
}

#[test]
fn the_server_takes_only_so_many_rooms() {
    let TestApp { admin, .. } = &start("rooms=2");
    let rules = json!({ "list": admin.column("/lists", "name")[0] });
    let code = [0; 2].map(|_| admin.post("/live/rooms", rules.clone()).expect(201))[0]
        .string("code")
        .to_owned();
    admin.post("/live/rooms", rules.clone()).refused(503, "no_room_left");
    admin.delete(&format!("/live/rooms/{code}")).expect(204);
    admin.post("/live/rooms", rules).expect(201);
}

#[test]
fn the_guests_of_one_ipv6_network_share_one_allowance_of_rooms() {
    let app = start("rooms=4");
    let open = |device: u8, address: &str| {
        let guest = app.guest().with("x-forwarded-for", address);
        guest.post(&format!("/live/rooms?guest={device:016}"), json!({ "game": "link" }))
    };
    open(1, "2001:db8:0:1::1").expect(201);
    open(2, "2001:db8:0:1::2").refused(503, "no_room_left");
    open(2, "2001:db8:1:1::2").expect(201);
}

#[test]
fn an_accounts_words_and_lists_are_limited_by_every_way_in_and_a_refusal_changes_nothing() {
    let app = start("words=2,lists=2,list-words=3");
    let mei = app.sign_up("mei", "setter");
    mei.import("list=a", "quokka\nzebu\nokapi").refused(409, "too_many_words");
    mei.get("/lists/a").expect(404);
    mei.import("list=a", "quokka\nzebu").expect(200);
    mei.add("okapi").refused(409, "too_many_words");
    mei.put("/lists/a/words/okapi", json!({})).refused(409, "too_many_words");

    mei.import("list=b", "cat\ndog").refused(409, "too_many_list_words");
    mei.import("list=b", "cat").expect(200);
    mei.put("/lists/b/words/dog", json!({})).refused(409, "too_many_list_words");
    mei.post("/lists", json!({ "name": "c" })).refused(409, "too_many_lists");
    mei.delete("/words/zebu").expect(204);
    mei.put("/lists/b/words/okapi", json!({})).expect(200);
    app.admin.import("list=c", "dhole\ngaur\nkudu\nsaola").expect(200);
}

#[test]
fn an_accounts_runs_are_limited_and_one_that_is_kept_can_still_be_sent_again() {
    let app = start("run-kilobytes=2");
    let run = |id| runs::blocks(&json!({ "id": id, "seed": 1 }), Mode::Marathon, 0, 1).0;
    let mei = app.sign_up("mei", "player");
    assert_eq!(["a", "b", "b"].map(|id| mei.post("/runs", run(id)).status), [200; 3]);
    mei.post("/runs", run("c")).refused(409, "too_many_runs");
    assert_eq!(mei.get("/me/export").json["runs"].as_array().unwrap().len(), 2);
    app.sign_up("jun", "player").post("/runs", run("c")).expect(200);
}

#[test]
fn a_saved_game_counts_once_towards_the_limit_on_runs_and_only_its_player_can_send_it() {
    let app = start("run-kilobytes=2");
    let mei = app.sign_up("mei", "player");
    let mut run = json!(runs::word_link(&mei, json!({ "list": "小学" }), 100).run());
    let statuses = ["a", "b", "b", "c", "999.d"].map(|id| {
        run["id"] = json!(id);
        mei.post("/saves", run.clone()).status
    });
    assert_eq!(statuses, [204, 204, 204, 409, 403]);
}

#[test]
fn a_browser_that_an_account_knows_signs_in_when_its_address_has_no_tries_left() {
    let app = start("passwords-per-minute=1");
    let known = app.guest().with_cookies(&app.sign_up("mei", "player").delete("/session"));
    eventually(|| app.guest().sign_in("mei", PASSWORD).status == 429);
    known.sign_in("mei", PASSWORD).expect(200);
}
