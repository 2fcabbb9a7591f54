//! People on different nodes are on one site.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use super::Site;
use crate::support::{PASSWORD, Sandbox, Server, eventually, final_standings, join, refusal};

#[test]
fn players_on_different_nodes_meet_in_one_queue() {
    let site = Site::start();
    let [mei, jun] = ["mei", "jun"].map(|it| site.sign_up(it, "player"));
    let mut sockets = site.0[0].start_battle([&mei[0], &jun[1]]);
    assert_eq!(site.admin()[1].get("/live/overview").json["battles"], 1);
    sockets[1].play(1, true);
    sockets.iter_mut().for_each(|it| it.say("give_up"));
    assert_eq!(sockets[1].until("result")["outcome"], "win");

    let mut seekers = [&mei[1], &jun[0]].map(|it| it.try_socket("?quick=blocks").unwrap());
    let [one, other] = seekers.each_mut().map(|it| it.until("matched")["code"].take());
    assert_eq!(one, other);
    let mut seated = [&mei[1], &jun[1]]
        .map(|it| it.try_socket(&format!("?room={}", one.as_str().unwrap())).unwrap());
    seated.iter_mut().for_each(|it| _ = it.until("arena"));
}

#[test]
fn a_room_is_joined_managed_listed_and_counted_from_either_node() {
    let site = Site::start();
    let host = site.sign_up("wang", "player");
    let code = host[1].open_room(json!({ "list": "中考", "words": 3 }));
    let mut sockets = [0, 1].map(|node| {
        let mut socket =
            site.guest()[node].try_socket(&format!("?room={code}&guest={node:016}")).unwrap();
        assert_eq!(join(&mut socket, ["Mei", "Jun"][node]), "standings");
        socket
    });
    site.0[1].start_round(&host[0], &code);
    sockets.iter_mut().for_each(|it| _ = it.play(3, true));
    assert_eq!(final_standings(&mut sockets[0]).len(), 2);
    assert_eq!(
        host[0].get(&format!("/live/rooms/{code}/results")).expect(200).text.lines().count(),
        3
    );

    (0..4).for_each(|it| drop(host[it % 2].open_room(json!({ "game": "link" }))));
    host[0].post("/live/rooms", json!({ "game": "link" })).refused(409, "too_many_rooms");
    assert_eq!(host[0].get("/live/rooms").json, host[1].get("/live/rooms").json);
    host[0].delete(&format!("/live/rooms/{code}")).expect(204);
    assert_eq!(sockets[0].until("closed")["code"], 4004);
    for host in &host {
        assert_eq!(host.get("/live/rooms").json["total"], 4);
        host.get(&format!("/live/rooms/{code}")).refused(404, "room_not_found");
    }
}

#[test]
fn a_sign_out_a_ban_and_a_stopped_setter_reach_the_other_nodes_sockets() {
    let site = Site::start();
    site.0[0].setter("lan").import("list=Birds", "heron,鹭\negret,白鹭\nowl,猫头鹰").expect(200);
    let [mei, jun] = ["mei", "jun"].map(|it| site.sign_up(it, "player"));
    let code = jun[1].open_room(json!({ "list": "Birds" }));
    let mut sockets = [&mei[1], &jun[1]].map(|it| it.try_socket(&format!("?room={code}")).unwrap());
    sockets.iter_mut().for_each(|it| _ = it.until("room"));

    mei[0].delete("/session").expect(204);
    mei[1].get("/me").expect(401);
    assert_eq!(sockets[0].until("closed")["code"], 4002);
    site.admin()[0].patch("/users/lan", json!({ "approved": false })).expect(200);
    assert_eq!(sockets[1].until("room")["room"]["rules"]["list"], "");
    site.admin()[0].patch("/users/jun", json!({ "banned": true })).expect(200);
    jun[1].get("/me").expect(401);
    sockets[1].until("closed");
    eventually(|| site.guest()[0].get(&format!("/live/rooms/{code}")).status == 404);
}

#[test]
fn wrong_passwords_are_counted_over_all_nodes() {
    let site = Site::start();
    site.sign_up("mei", "player");
    let guest = site.guest();
    (0..10).for_each(|it| drop(guest[it % 2].sign_in("mei", "wrong guess").expect(401)));
    // The allowance refills as time passes, which it must not while this looks.
    site.query("UPDATE guesses SET refilled_at = refilled_at + 60000");
    guest.iter().for_each(|it| drop(it.sign_in("mei", PASSWORD).refused(429, "too_many_attempts")));
}

#[test]
fn a_passed_on_request_keeps_its_clients_address_and_a_client_cannot_pass_for_a_node() {
    let site =
        Site::start_with(&["--trusted-proxy", "127.0.0.1", "--limit", "room-entries-per-hour=2"]);
    let path = format!("/live/rooms/{}", site.admin()[1].open_room(json!({ "game": "link" })));
    let from = |node: usize, address| site.guest()[node].with("x-forwarded-for", address);
    assert_eq!([0, 1, 0].map(|node| from(node, "192.0.2.1").get(&path).status), [200, 200, 429]);
    from(0, "192.0.2.2").get(&path).expect(200);
    from(1, "192.0.2.1")
        .with("recess-node", "guess")
        .with("recess-client", "192.0.2.3")
        .get(&path)
        .expect(421);
}

#[test]
fn nodes_that_start_together_migrate_once_and_only_one_keeps_house() {
    let first = Sandbox::new();
    let sandboxes = [first.for_another_node(), first.for_another_node(), first];
    let servers = std::thread::scope(|scope| {
        sandboxes.each_ref().map(|it| scope.spawn(|| it.start())).map(|it| it.join().unwrap())
    });
    assert_eq!(servers[2].guest().get("/words").json["total"], crate::support::BUILT_IN_WORDS);
    let backups = |it: &Sandbox| {
        fs::read_dir(it.data().join("backups"))
            .unwrap()
            .flatten()
            .filter(|it| it.path().is_file())
            .count()
    };
    eventually(|| sandboxes.iter().any(|it| backups(it) > 0));
    assert_eq!(sandboxes.iter().map(backups).sum::<usize>(), 1);
}

#[test]
fn a_node_that_would_disagree_or_cannot_connect_says_why_and_shows_no_password() {
    let sandbox = Sandbox::seeded();
    let _first =
        Server::start(sandbox.serve().args(["--time-zone", "Asia/Shanghai"]).stderr(Stdio::null()));
    let other = sandbox.for_another_node();
    assert!(refusal(other.serve().args(["--time-zone", "UTC"])).contains("--time-zone"));
    let nowhere = format!("postgres://a:hunter2@/b?host={}", other.path("none").display());
    for (url, cause) in
        [(&*nowhere, "cannot open"), ("postgres://a:hunter2@b:c/d", "expected an address")]
    {
        let message = refusal(other.serve().args(["--database-url", url]));
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
    }
    let foreign = Sandbox::new();
    foreign.query("CREATE TABLE invoices (id INTEGER)");
    assert!(refusal(&mut foreign.serve()).contains("another program's"));
}
