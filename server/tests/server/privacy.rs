//! An unlisted account's names reach only that person and admins.

use serde_json::{Value, json};

use crate::support::walk::{KnownValues, leaks};
use crate::support::{Client, PASSWORD, Socket, TestApp};

/// Each pupil's name on the roster, and their username.
const SECRETS: [&str; 5] = ["Quillon Zarvik", "QuillonZarvik", "欧阳璟", "Brontesk", "quillon"];

struct Class {
    app: TestApp,
    /// Has a ranked run.
    quillon: Client,
    ouyang: Client,
    /// A setter, with a word and a list.
    brontesk: Client,
}

impl Class {
    fn open() -> Self {
        let app = TestApp::start();
        let [quillon, ouyang] = app.roster(["Quillon Zarvik", "欧阳璟"], "player");
        let [brontesk] = app.roster(["Brontesk"], "setter");
        brontesk.import("list=Week 1", "numbat 袋食蚁兽").expect(200);
        app.marathon(&quillon, 2);
        Self { app, quillon, ouyang, brontesk }
    }

    /// Both accounts battle, and hear the result.
    fn battle(app: &TestApp, players: [&Client; 2]) -> [Socket; 2] {
        let mut sockets = app.start_battle(players);
        for socket in &mut sockets {
            socket.play(1, true);
            socket.say("give_up");
        }
        sockets.iter_mut().for_each(|it| _ = it.until("result"));
        sockets
    }
}

fn seat(client: &Client, query: &str, name: &str) -> Socket {
    let mut socket = client.try_socket(query).unwrap();
    socket.send(json!({ "type": "join", "name": name }));
    while socket.until("standings")["seat"].is_null() {}
    socket
}

fn names_in(standings: &Value) -> Vec<&str> {
    standings["players"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn no_route_and_no_socket_message_gives_a_stranger_a_pupils_name() {
    let Class { app, quillon, ouyang, brontesk } = Class::open();
    let (player, setter) = (app.sign_up("stranger", "player"), app.setter("outsider"));
    let [mut received, _] = Class::battle(&app, [&player, &quillon]).map(|it| it.received);
    Class::battle(&app, [&ouyang, &quillon]);

    // One room is a pupil's, and the other a stranger's, who can download its results.
    let open = |host: &Client| host.open_room(json!({ "list": "Week 1" }));
    let rooms = [open(&brontesk), open(&player)];
    for (code, host) in rooms.iter().zip([&brontesk, &player]) {
        let room = format!("?room={code}");
        let mut pupils = [(&quillon, "Quillon Zarvik"), (&ouyang, "我是欧阳璟")]
            .map(|(it, name)| seat(it, &room, name));
        let guest = seat(&app.guest(), &format!("{room}&guest={:016}", 1), "Kim");
        let mut strangers = [guest, seat(&player, &room, "Sam")];
        app.start_round(host, code);
        pupils.iter_mut().chain(&mut strangers).for_each(|it| _ = it.play(1, true));
        for mut socket in strangers {
            socket.until("recap");
            received.append(&mut socket.received);
        }
    }
    for kind in ["battle", "result", "room", "standings", "recap"] {
        assert!(received.iter().any(|it| it.contains(&format!(r#""type":"{kind}""#))), "{kind}");
    }
    assert_eq!(received.iter().find(|message| SECRETS.iter().any(|it| message.contains(it))), None);

    let mut usernames = app.guest().column("/users", "username");
    usernames.extend(SECRETS.map(String::from));
    let (lists, words) = (vec!["Week 1".into()], vec!["numbat".into()]);
    let mut ids = player.column("/matches", "id");
    assert!(ids.len() >= 2);
    ids.push("1".into());
    let known_values = KnownValues { usernames, lists, words, ids, rooms: rooms.into() };
    for stranger in [app.guest(), player.by_token(), setter.by_token()] {
        let steps = known_values.walk(&stranger);
        assert_eq!(leaks(&steps, &SECRETS), [""; 0]);
        // Asking for a name finds no alias either.
        for step in steps.iter().filter(|step| SECRETS.iter().any(|it| step.request.contains(it))) {
            assert!(step.reply.status >= 400 || step.reply.json["total"] == 0, "{}", step.request);
        }
    }

    // The same walk finds a name wherever one is shown, once they are listed.
    for name in ["QuillonZarvik", "欧阳璟", "Brontesk"] {
        app.admin.patch(&format!("/users/{name}"), json!({ "listed": true })).expect(200);
    }
    let found = leaks(&known_values.walk(&app.guest()), &SECRETS);
    for route in [
        "/users ",
        "/leaderboards/blocks ",
        "/runs/1 ",
        "/users/stranger/battles ",
        "/words/numbat ",
        "/lists ",
        "/live/rooms/",
    ] {
        assert!(found.iter().any(|it| it.starts_with(&format!("GET {route}"))), "{route}");
    }
}

#[test]
fn an_alias_is_stable_in_the_readers_language_and_leads_to_the_same_profile_everywhere() {
    let Class { mut app, quillon, .. } = Class::open();
    let row = app.guest().get("/leaderboards/blocks").json["items"][0].take();
    let (handle, alias) = (row["username"].as_str().unwrap(), row["nickname"].as_str().unwrap());
    assert_eq!(alias.split(' ').count(), 2);
    assert_eq!(quillon.get("/me").json["standing"]["alias"], alias);
    let run = app.guest().get("/runs/1").json;
    assert_eq!(json!([run["username"], run["nickname"]]), json!([handle, alias]));
    assert!(!run["run"]["id"].as_str().unwrap().contains('.'));

    app.admin.patch("/users/QuillonZarvik", json!({ "nickname": "Q" })).expect(200);
    app.restart(&[]);
    let profile = |client: Client| client.get(&format!("/users/{handle}"));
    assert_eq!(profile(app.guest()).string("nickname"), alias);
    let chinese = profile(app.guest().with("accept-language", "zh-CN,en;q=0.8"));
    assert!(chinese.string("nickname").contains('的'));
    for name in [alias, chinese.string("nickname")] {
        assert_eq!(app.guest().column(&format!("/users?q={name}"), "username"), [handle]);
    }
    assert_eq!(app.guest().get(&format!("/users/{handle}/stats")).json["games"][0]["runs"], 1);

    // Otherwise the old handle would lead to the name.
    quillon.at(&app.server.address).patch("/me", json!({ "listed": true })).expect(200);
    profile(app.guest()).refused(404, "user_not_found");
}

#[test]
fn the_person_and_an_admin_see_and_find_the_real_names() {
    let Class { app, quillon, brontesk, .. } = Class::open();
    for client in [&quillon, &app.admin] {
        assert_eq!(client.column("/users?q=zarvik", "nickname"), ["Quillon Zarvik"]);
        assert_eq!(client.column("/leaderboards/blocks", "username"), ["QuillonZarvik"]);
        assert_eq!(client.get("/users/quillonzarvik").json["listed"], false);
    }
    for client in [&brontesk, &app.admin] {
        assert_eq!(client.column("/words?author=brontesk", "author"), ["Brontesk"]);
    }
}

#[test]
fn no_order_that_a_stranger_can_ask_for_follows_the_names_or_the_roster() {
    let app = TestApp::start();
    let names = ["Ann", "Bob", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal"];
    app.admin.post("/users", json!({ "names": names.join("\n") })).expect(200);
    for order in ["", "sort=username", "sort=nickname", "sort=level", "sort=joined&order=asc"] {
        let handles = app.guest().column(&format!("/users?{order}"), "username");
        assert!(
            handles.len() == 8 && handles.is_sorted_by_key(|it| it[1..].parse::<u32>().unwrap()),
            "{order}"
        );
    }
}

#[test]
fn signing_up_lists_an_account_unless_it_declines_and_an_admin_makes_none_that_is_listed() {
    let app = TestApp::start();
    app.sign_up("mei", "player");
    let form = json!({ "username": "jun", "nickname": "小军", "password": PASSWORD, "role": "player", "listed": false });
    let jun = app.guest().with_cookies(&app.guest().post("/accounts", form).expect(201));
    app.sandbox.output(&["user", "create", "ann", "--role", "player"]);
    let found = || ["mei", "jun", "ann"].map(|it| app.guest().get(&format!("/users/{it}")).status);
    assert_eq!(found(), [200, 404, 404]);
    assert_eq!(jun.patch("/me", json!({ "listed": true })).string("nickname"), "小军");
    app.admin.patch("/users/mei", json!({ "listed": false })).expect(200);
    assert_eq!(found(), [404, 200, 404]);
}

#[test]
fn in_a_room_a_private_name_shows_only_to_its_owner_and_an_admin_and_does_not_count_as_taken() {
    let Class { app, quillon, ouyang, .. } = Class::open();
    let code = app.admin.open_room(json!({ "list": "Week 1" }));
    let room = format!("?room={code}");
    let (_quillon, _ouyang) =
        (seat(&quillon, &room, "quillon zarvik"), seat(&ouyang, &room, "Comet"));
    let mut guest = app.guest().try_socket(&format!("{room}&guest={:016}&lang=zh", 1)).unwrap();
    guest.send(json!({ "type": "join", "name": quillon.get("/me").json["standing"]["alias"] }));
    assert_eq!(guest.until("error standings")["code"], "name_taken");
    guest.send(json!({ "type": "join", "name": "Quillon Zarvik" }));
    let alias = quillon.with("accept-language", "zh").get("/me").json["standing"]["alias"].take();
    assert_eq!(
        names_in(&guest.until("standings")),
        [alias.as_str().unwrap(), "Comet", "Quillon Zarvik"]
    );
    let mut host = app.admin.try_socket(&room).unwrap();
    assert_eq!(names_in(&host.until("standings"))[0], "Quillon Zarvik");

    // Going unlisted takes effect in a room that is open.
    let mei = app.sign_up("Meilin", "player");
    let _mei = seat(&mei, &room, "Meilin");
    while names_in(&guest.until("standings")).last() != Some(&"Meilin") {}
    mei.patch("/me", json!({ "listed": false })).expect(200);
    while !names_in(&guest.until("standings"))[3].contains('的') {}

    // A name that a pupil made up is not tied to their alias, and nobody can take a pupil's handle.
    let host = app.sign_up("host", "player");
    let code = host.open_room(json!({ "list": "Week 1" }));
    let room = format!("?room={code}");
    let mut comet = seat(&ouyang, &room, "Comet");
    let mut guest = app.guest().try_socket(&format!("{room}&guest={:016}", 1)).unwrap();
    guest.send(json!({ "type": "join", "name": "~958" }));
    assert_eq!(guest.until("error standings")["code"], "name_refused");
    app.start_round(&host, &code);
    comet.play(1, true);
    comet.until("recap");
    assert!(host.get(&format!("/live/rooms/{code}/results")).text.contains(r#""Comet","","#));
}
