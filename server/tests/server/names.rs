//! The names that other people see are checked. `names/abuse.rs` has the cases.

use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, Reply, TestApp};

fn sign_up(client: &Client, username: &str, nickname: &str) -> Reply {
    client.post("/accounts", json!({ "username": username, "nickname": nickname, "password": PASSWORD, "role": "setter" }))
}

/// The name that a refusal offers.
#[track_caller]
fn offer(reply: Reply, code: &str) -> String {
    reply.refused(422, code).json["args"][0].as_str().unwrap().into()
}

/// Gives the reply to asking for a seat in a new room.
fn join(app: &TestApp, client: &Client, name: &str) -> Value {
    let code = app.admin.open_room(json!({ "list": "中考" }));
    let mut socket = client.try_socket(&format!("?room={code}&guest={:016}", 1)).unwrap();
    socket.send(json!({ "type": "join", "name": name }));
    socket.until("standings error")
}

#[test]
fn abuse_is_refused_in_every_kind_of_name_with_an_offer_that_is_accepted() {
    let app = TestApp::start();
    let guest = app.guest().with("accept-language", "zh");
    let username = offer(sign_up(&guest, "sh1thead", "Tom"), "username_refused");
    let nickname = offer(sign_up(&guest, &username, "傻 逼"), "nickname_refused");
    assert!(nickname.contains('的'));
    let tom = app.guest().with_cookies(&sign_up(&guest, &username, &nickname).expect(201));
    tom.patch("/me", json!({ "nickname": "nmsl" })).refused(422, "nickname_refused");

    let list = offer(tom.post("/lists", json!({ "name": "f*ck school" })), "list_name_refused");
    tom.post("/lists", json!({ "name": list })).expect(201);
    tom.patch(&format!("/lists/{list}"), json!({ "name": "老师去死" }))
        .refused(422, "list_name_refused");
    for name in ["2B", "5B 8 Jan", "Unit 3 SB", "Year 8 Sex Ed"] {
        tom.post("/lists", json!({ "name": name })).expect(201);
    }
    tom.import("list=fuuuck", "numbat").refused(422, "list_name_refused");

    let refusal = join(&app, &guest, "草泥马");
    assert_eq!(refusal["code"], "name_refused");
    assert_eq!(join(&app, &guest, refusal["args"][0].as_str().unwrap())["type"], "standings");
}

#[test]
fn nobody_can_take_an_admins_name_or_one_that_looks_like_it() {
    let app = TestApp::start();
    app.sandbox.output(&["user", "create", "head", "--nickname", "Ms Lee"]);
    let mei = app.sign_up("mei", "player");
    // Refusing a private username would give it away.
    mei.patch("/me", json!({ "nickname": "HEAD" })).expect(200);
    app.admin.patch("/users/head", json!({ "listed": true })).expect(200);
    for copy in ["Ms Lee", "ms.lee", "Ms Lее", "Head", "管理员"] {
        sign_up(&app.guest(), "tom", copy).refused(422, "nickname_refused");
        mei.patch("/me", json!({ "nickname": copy })).refused(422, "nickname_refused");
        assert_eq!(join(&app, &app.guest(), copy)["code"], "name_refused");
    }
    sign_up(&app.guest(), "Ms_Lee", "Tom").refused(422, "username_refused");
    mei.patch("/me", json!({ "nickname": "Lee" })).expect(200);
}

#[test]
fn a_name_that_an_admin_gave_is_never_refused_and_is_checked_only_if_its_owner_would_show_it() {
    let app = TestApp::start();
    let [pupil] = app.roster(["Niu Bi"], "player");
    assert_eq!(join(&app, &pupil, "Niu Bi")["type"], "standings");
    pupil.patch("/me", json!({ "nickname": "Niu Bi", "listed": false })).expect(200);
    pupil.patch("/me", json!({ "listed": true })).refused(422, "nickname_refused");
    app.admin.patch("/users/NiuBi", json!({ "listed": true })).expect(200);
    assert_eq!(app.guest().column("/users", "nickname"), ["Niu Bi"]);
}
