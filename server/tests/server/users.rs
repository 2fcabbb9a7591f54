//! What an admin does about other people.

use serde_json::{Value, json};

use crate::support::{PASSWORD, TestApp};

#[test]
fn others_see_no_admin_no_banned_account_and_nothing_private() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "setter");
    app.sign_up("Jun", "player").patch("/me", json!({ "nickname": "100%小军" })).expect(200);
    app.sign_up("troll", "player");
    app.admin.patch("/users/troll", json!({ "banned": true })).expect(200);

    assert_eq!(app.guest().column("/users?sort=username", "username"), ["Jun", "mei"]);
    assert_eq!(app.guest().column("/users", "standing"), ["null", "null"]);
    assert_eq!(
        app.admin.column("/users?sort=joined", "username"),
        ["troll", "Jun", "mei", "recess"]
    );
    for (query, found) in
        [("q=%25", "Jun"), ("q=小军", "Jun"), ("q=ＭＥ", "mei"), ("role=Setter&q=", "mei")]
    {
        assert_eq!(mei.column(&format!("/users?{query}"), "username"), [found]);
    }
    assert_eq!(
        ["jun", "troll", "recess"].map(|it| mei.get(&format!("/users/{it}")).status),
        [200, 404, 404]
    );
    assert_eq!(mei.get("/users/jun").json["standing"], Value::Null);
}

#[test]
fn a_ban_or_a_reset_ends_every_sign_in() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "player");
    let ban = |banned| app.admin.patch("/users/mei", json!({ "banned": banned })).expect(200);
    ban(true);
    app.guest().sign_in("mei", PASSWORD).refused(403, "banned");
    ban(false);
    mei.get("/me").expect(401);

    let mei = app.sign_in("mei", PASSWORD);
    let reset = app.admin.send("POST", "/users/mei/password", "").expect(200);
    mei.get("/me").expect(401);
    app.sign_in("mei", reset.string("password"));
}

#[test]
fn renaming_keeps_the_sign_in_and_the_words() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "setter");
    app.sign_up("jun", "player");
    mei.add("quokka").expect(201);
    app.admin.patch("/users/mei", json!({ "username": "JUN" })).refused(409, "username_taken");
    app.admin.patch("/users/mei", json!({ "username": "小梅", "nickname": "梅" })).expect(200);
    assert_eq!(mei.get("/me").string("nickname"), "梅");
    assert_eq!(mei.get("/words/quokka").string("author"), "小梅");
}

#[test]
fn there_is_always_an_admin_left() {
    let app = TestApp::start();
    let password = app.sandbox.output(&["user", "create", "teacher"]);
    let (teacher, ban) = (app.sign_in("teacher", password.trim()), || json!({ "banned": true }));
    teacher.patch("/users/teacher", ban()).refused(409, "own_account");
    teacher.send("POST", "/users/teacher/password", "").refused(409, "own_account");
    teacher.patch("/users/recess", ban()).refused(409, "built_in_account");
    teacher.delete("/users/recess").refused(409, "built_in_account");
    app.admin.patch("/users/teacher", ban()).refused(409, "last_admin");
    app.admin.delete("/users/teacher").refused(409, "last_admin");
    app.sandbox.output(&["user", "create", "deputy"]);
    app.admin.delete("/users/teacher").expect(204);
}

#[test]
fn a_roster_makes_accounts_once_even_with_sign_up_closed() {
    let app = TestApp::start();
    app.admin.patch("/settings", json!({ "sign_up_open": false })).expect(200);
    let form = json!({ "username": "x", "nickname": "x", "password": PASSWORD, "role": "player" });
    app.guest().post("/accounts", form).refused(403, "sign_up_closed");

    let send = |dry_run| {
        let roster = json!({ "names": "姓名\n张伟\nAnn Lee\n张伟", "dry_run": dry_run });
        app.admin.post("/users", roster).expect(200).json
    };
    assert_eq!(
        send(true)["created"][2],
        json!({ "username": "张伟2", "nickname": "张伟", "password": null })
    );
    assert_eq!(app.guest().get("/users").json["total"], 0);
    for pupil in send(false)["created"].as_array().unwrap() {
        let [username, password] = ["username", "password"].map(|it| pupil[it].as_str().unwrap());
        assert_eq!(app.sign_in(username, password).get("/me").string("role"), "player");
    }
    app.sign_in("ann lee", app.admin.send("POST", "/users/AnnLee/password", "").string("password"));
    let again = send(false);
    assert_eq!(
        (&again["created"], &again["skipped"][3]["code"]),
        (&json!([]), &json!("roster_name_taken"))
    );
    assert_eq!(app.guest().get("/users").json["total"], 3);
}

#[test]
fn removing_an_accounts_words_spares_only_what_a_teachers_list_needs() {
    let app = TestApp::start();
    let (mei, jun) = (app.setter("mei"), app.sign_up("jun", "setter"));
    mei.import("list=junk", "zzq 乱写\nzzx 乱写\nquokka 乱写\nand 乱写").expect(200);
    jun.import("list=accomplice", "zzx\nzzy").expect(200);
    app.admin.import("list=Week 1", "quokka 短尾矮袋鼠").expect(200);

    let remove = |name| {
        let removal = app.admin.delete(&format!("/users/{name}/words")).json;
        ["removed", "kept", "lists"].map(|it| removal[it].clone())
    };
    assert_eq!(remove("mei"), [2, 1, 1]);
    assert_eq!(jun.column("/words?q=zz&max_length=3&author=jun", "word"), ["zzy"]);
    assert_eq!(
        ["zzq", "zzx", "and"].map(|it| jun.get(&format!("/words/{it}")).status),
        [404, 404, 200]
    );
    let quokka = jun.get("/words/quokka").json;
    assert_eq!(
        (&quokka["author"], &quokka["meaning_zh"]),
        (&json!("recess"), &json!("短尾矮袋鼠"))
    );
    assert_eq!([&mei, &app.admin].map(|it| it.get("/me").json["words"].clone()), [0, 1]);

    // With approval off, every setter's list is trusted.
    app.admin.patch("/settings", json!({ "approval": false })).expect(200);
    mei.import("list=junk", "zzy").expect(200);
    assert_eq!(remove("jun"), [0, 1, 1]);
    jun.import("list=accomplice", "zzy").expect(200);
    app.admin.patch("/users/jun", json!({ "banned": true })).expect(200);
    assert_eq!(remove("mei"), [1, 0, 1]);
}

#[test]
fn one_request_replaces_the_slips_that_nobody_has_used_and_a_changed_password_voids_its_slip() {
    let app = TestApp::start();
    let made =
        app.admin.post("/users", json!({ "names": "Ann\nBob\nCal\nDee" })).json["created"].take();
    let sign_in = |pupil: &Value| {
        let [username, password] = ["username", "password"].map(|it| pupil[it].as_str().unwrap());
        app.guest().sign_in(username, password).status
    };
    let path = format!("/slips/{}", made[0]["batch"]);
    sign_in(&made[0]);
    app.admin.send("POST", "/users/Bob/password", "").expect(200);
    assert_eq!(app.admin.get(&path).json["items"], json!(["Ann", "Cal", "Dee"]));
    let unused = app.admin.get("/slips").json["items"].take();
    assert_eq!(
        unused,
        json!([{ "batch": made[0]["batch"], "count": 2, "nicknames": ["Cal", "Dee"] }])
    );

    let issued = app.admin.send("POST", &path, "").expect(200).json["items"].take();
    assert_eq!([&made[0], &made[2], &issued[0], &issued[1]].map(sign_in), [200, 401, 200, 200]);
    assert_eq!(app.admin.get(&path).json["items"], json!(["Ann"]));
    assert_eq!(app.admin.get("/slips").json["total"], 0);
}
