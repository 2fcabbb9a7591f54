//! Nodes that are killed, stopped or frozen, and a database that goes away.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::Site;
use crate::crashes::{self, EXPECTS_OUTAGE, Load, NO_QUOTAS};
use crate::support::postgres::OwnPostgres;
use crate::support::{Client, Sandbox, Socket, TestApp, eventually, final_standings, join};

fn visit(node: &TestApp, code: &str, device: usize) -> Socket {
    // As a page does, it tries again if the wait for the room's new node was too long.
    let mut socket = None;
    eventually(|| {
        socket = node.guest().try_socket(&format!("?room={code}&guest={device:016}&tab=a")).ok();
        socket.is_some()
    });
    socket.unwrap()
}

/// A word race on this node, with Mei in it by way of the other.
fn race_on(site: &Site, node: usize, host: &[Client; 2]) -> (String, Socket) {
    let code = host[node].open_room(json!({ "list": "中考", "words": 3, "seconds": 1800 }));
    let mut socket = visit(&site.0[1 - node], &code, node);
    assert_eq!(join(&mut socket, "Mei"), "standings");
    site.0[node].start_round(&host[node], &code);
    (code, socket)
}

#[test]
fn killing_the_leader_voids_only_its_own_matches_and_its_rooms_and_queues_go_on() {
    let mut site = Site::start();
    let [host, jun] = ["wang", "jun"].map(|it| site.sign_up(it, "player"));
    let (lost, mut in_lost) = race_on(&site, 0, &host);
    in_lost.play(3, true);
    let points = final_standings(&mut in_lost)[0]["points"].clone();
    site.0[0].start_round(&host[0], &lost);
    in_lost.play(1, true);
    let (kept, mut in_kept) = race_on(&site, 1, &host);
    in_kept.play(1, true);
    in_kept.until("word");
    site.0[0].server.kill();

    // Her socket came by way of the dead node, and her round did not.
    let survivor = &site.0[1];
    let mut in_kept = visit(survivor, &kept, 1);
    in_kept.play(2, true);
    assert_eq!(final_standings(&mut in_kept)[0]["correct"], 3);

    let mut in_lost = visit(survivor, &lost, 0);
    let standings = in_lost.until("standings");
    assert_eq!(
        json!([standings["round"], standings["seat"], standings["players"][0]["points"]]),
        json!([null, 1, points])
    );
    assert_eq!(host[1].get(&format!("/live/rooms/{lost}")).json["rounds"], 1);
    in_lost.until("void");
    assert_eq!(in_lost.next()["code"], "round_lost");
    survivor.start_round(&host[1], &lost);
    in_lost.play(3, true);
    final_standings(&mut in_lost);
    assert_eq!(host[1].get(&format!("/live/rooms/{lost}/results")).text.lines().count(), 3);
    survivor.start_battle([&host[1], &jun[1]]);
}

#[test]
fn a_node_that_is_stopped_hands_over_its_rooms_without_those_of_a_host_banned_meanwhile() {
    let mut site = Site::start();
    let hosts = ["wang", "jun"].map(|it| site.sign_up(it, "player"));
    let codes = hosts.each_ref().map(|it| it[0].open_room(json!({ "game": "link" })));
    site.0[0].server.signal("TERM");
    assert!(site.0[0].server.child.wait().unwrap().success());
    assert_eq!(site.query("SELECT COUNT(*) FROM nodes"), ["1"]);
    site.admin()[1].patch("/users/jun", json!({ "banned": true })).expect(200);
    assert_eq!(hosts[0][1].column("/live/rooms", "code"), [&*codes[0]]);
    assert_eq!(
        codes.map(|it| site.guest()[1].get(&format!("/live/rooms/{it}")).status),
        [200, 404]
    );
}

#[test]
fn a_room_that_is_handed_over_keeps_its_assignment() {
    let mut site = Site::start();
    let class = site.0[0].class("wang");
    let work = class.set(json!({ "title": "Week 1" }));
    let code = class.teacher.open_room(json!({ "homework": work }));
    site.0[0].server.signal("TERM");
    assert!(site.0[0].server.child.wait().unwrap().success());
    let rules = site.guest()[1].get(&format!("/live/rooms/{code}")).json["rules"].take();
    assert_eq!((&rules["list"], &rules["homework"]), (&json!("Week 1"), &json!(work)));
}

#[test]
fn a_node_that_was_frozen_gives_up_its_rooms_and_queues_and_joins_again() {
    let site = Site::start_with(&["--log", "off"]);
    let [mei, jun] = ["mei", "jun"].map(|it| site.sign_up(it, "player"));
    let code = mei[0].open_room(json!({ "game": "link" }));
    let mut stale = [visit(&site.0[0], &code, 0), jun[0].socket()];
    stale.iter_mut().for_each(|it| _ = it.until("room idle"));
    site.0[0].server.signal("STOP");
    // This is passed on to the frozen node, and waits out the takeover.
    eventually(|| mei[1].get(&format!("/live/rooms/{code}")).status == 200);
    mei[1].put(&format!("/live/rooms/{code}"), json!({ "game": "blocks" })).expect(200);
    site.0[0].server.signal("CONT");

    assert_eq!(stale.each_mut().map(|it| it.until("closed")["code"].take()), [1012, 1012]);
    eventually(|| mei[0].get(&format!("/live/rooms/{code}")).json["rules"]["game"] == "blocks");
    site.0[1].start_battle([&mei[0], &jun[1]]);
}

fn on_own_postgres(postgres: &OwnPostgres) -> Site {
    let mut first = TestApp::start_on({
        let sandbox = Sandbox::on(postgres.database());
        sandbox.output(&["token", "create", "first"]);
        sandbox.without_daily_backup()
    });
    let options = [&NO_QUOTAS[..], &["--log", "off"]].concat();
    first.restart(&options);
    let second = first.another_node(&options);
    Site([first, second])
}

#[test]
fn while_the_database_is_away_requests_get_503_and_matches_go_on_and_service_returns_by_itself() {
    let mut postgres = OwnPostgres::new();
    let site = on_own_postgres(&postgres);
    let host = site.sign_up("wang", "player");
    let (_, mut socket) = race_on(&site, 1, &host);
    let nodes = site.query("SELECT id FROM nodes ORDER BY id");

    postgres.crash();
    for (node, host) in site.0.iter().zip(&host) {
        host.get("/me").refused(503, "database_unavailable");
        node.guest().post("/attempts", json!({})).refused(503, "database_unavailable");
        assert_eq!(node.server.get("/healthz").status(), 503);
        assert_eq!(node.server.get("/").status(), 200);
    }
    socket.play(2, true);
    // For longer than a lease.
    thread::sleep(Duration::from_secs(6));
    postgres.start();
    site.0.iter().for_each(|node| eventually(|| node.server.get("/healthz").status() == 200));
    socket.play(1, true);
    assert_eq!(final_standings(&mut socket)[0]["correct"], 3);
    assert_eq!(host[0].get("/matches").json["total"], 1);
    assert_eq!(site.query("SELECT id FROM nodes ORDER BY id"), nodes);
}

#[test]
fn kills_of_nodes_and_of_the_database_under_load_lose_nothing_acknowledged() {
    let mut postgres = OwnPostgres::new();
    let mut site = on_own_postgres(&postgres);
    let people = [("teacher", "setter"), ("mei", "player"), ("jun", "player")];
    let people =
        people.map(|(name, role)| site.0[0].sign_up(name, role).with(EXPECTS_OUTAGE, "yes"));
    let addresses = site.0.each_ref().map(|it| Mutex::new(it.server.address.clone()));
    let at_either_node = |number: u32| {
        let address = addresses[number as usize % 2].lock().unwrap();
        people.each_ref().map(|it| it.at(&address))
    };
    let load = Load::default();
    load.during(at_either_node, || {
        for round in 0..9 {
            load.wait_for_one_of_each();
            match site.0.get_mut(round % 3) {
                Some(node) => {
                    let mut address = addresses[round % 3].lock().unwrap();
                    node.restart(&[&NO_QUOTAS[..], &["--log", "off"]].concat());
                    address.clone_from(&node.server.address);
                }
                None => (postgres.crash(), postgres.start()).1,
            }
        }
        load.wait_for_one_of_each();
    });
    crashes::check(&site.0[0].sandbox, &load.so_far());
}
