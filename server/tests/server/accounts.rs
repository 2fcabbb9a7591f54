//! Signing up, in and out, and one's own account.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{PASSWORD, Sandbox, TestApp, refusal};

fn form(username: &str) -> Value {
    json!({ "username": username, "nickname": "小明", "password": PASSWORD, "role": "player" })
}

#[test]
fn signing_up_signs_in_and_takes_the_username_in_every_case_and_width() {
    let app = TestApp::start();
    let reply = app.guest().post("/accounts", form("小明Li")).expect(201);
    let me = app.guest().with_cookies(&reply).get("/me").expect(200);
    assert_eq!(
        ["username", "nickname", "role"].map(|it| me.string(it)),
        ["小明Li", "小明", "player"]
    );
    for taken in ["小明ＬＩ", "Recess"] {
        app.guest().post("/accounts", form(taken)).refused(409, "username_taken");
    }
    app.sign_in(" 小明li", PASSWORD).get("/me").expect(200);
}

#[test]
fn each_fault_in_a_sign_up_is_named() {
    let app = TestApp::start();
    for (field, value, code) in [
        ("username", json!("a b"), "username_invalid"),
        ("nickname", json!(" "), "nickname_invalid"),
        ("password", json!("short"), "password_invalid"),
        ("role", json!("admin"), "role_invalid"),
        ("password", json!(12345678), "invalid"),
    ] {
        let mut form = form("mei");
        form[field] = value;
        let reply = app.guest().post("/accounts", form).refused(422, code);
        assert!(reply.string("detail").contains(field), "{}", reply.text);
    }
    app.guest()
        .post("/accounts", json!(["mei", "mei", PASSWORD, "player"]))
        .refused(422, "invalid");
    app.guest().send("POST", "/accounts", "username=mei").refused(400, "malformed");
    app.guest().send("POST", "/accounts", " ".repeat(100_001)).refused(413, "request_too_large");
    app.guest().delete("/accounts").refused(405, "method_not_allowed");
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_secure_only_behind_https() {
    let app = TestApp::start();
    app.sign_up("mei", "player");
    let cookie = |client: crate::support::Client| {
        client.sign_in("mei", PASSWORD).header("set-cookie").to_owned()
    };
    let plain = cookie(app.guest());
    assert!(
        plain.contains("HttpOnly") && plain.contains("SameSite=Lax") && !plain.contains("Secure")
    );
    assert!(cookie(app.guest().with("x-forwarded-proto", "https")).contains("; Secure"));
    let origin = format!("https://{}", app.server.address);
    assert!(cookie(app.guest().with("origin", &origin)).contains("; Secure"));
}

#[test]
fn another_site_cannot_write() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "setter");
    for (name, value) in
        [("origin", "http://elsewhere.test"), ("origin", "null"), ("sec-fetch-site", "same-site")]
    {
        mei.with(name, value).add("quokka").refused(403, "cross_site");
        mei.with(name, value).import("", "quokka").refused(403, "cross_site");
        app.guest().with(name, value).sign_in("mei", PASSWORD).refused(403, "cross_site");
    }
    mei.with("origin", &format!("http://{}", app.server.address)).add("quokka").expect(201);
}

#[test]
fn signing_out_ends_that_browser_only() {
    let app = TestApp::start();
    let (phone, laptop) = (app.sign_up("mei", "player"), app.sign_in("mei", PASSWORD));
    assert!(phone.delete("/session").expect(204).header("set-cookie").contains("Max-Age=0"));
    phone.get("/me").refused(401, "sign_in_needed");
    assert_eq!(phone.get("/session").expect(200).json["user"], Value::Null);
    assert_eq!(laptop.get("/session").json["user"]["username"], "mei");
}

#[test]
fn a_new_password_needs_the_old_one_and_ends_every_other_way_in() {
    let app = TestApp::start();
    let (phone, laptop) = (app.sign_up("mei", "player"), app.sign_in("mei", PASSWORD));
    let script =
        app.guest().with_token(phone.post("/tokens", json!({ "name": "x" })).string("token"));
    let change = |old| {
        phone.put("/me/password", json!({ "current_password": old, "password": "new secret" }))
    };
    change("a wrong guess").refused(403, "wrong_password");
    assert_eq!([&phone, &laptop, &script].map(|it| it.get("/me").status), [200, 200, 200]);
    change(PASSWORD).expect(204);
    assert_eq!([&phone, &laptop, &script].map(|it| it.get("/me").status), [200, 401, 401]);
    app.guest().sign_in("mei", PASSWORD).refused(401, "wrong_credentials");
    app.sign_in("mei", "new secret");
}

#[test]
fn a_request_held_open_does_not_outlive_its_sign_in() {
    let app = TestApp::start();
    for (name, path, body) in
        [("mei", "tokens", r#"{"name":"x"}"#), ("jun", "bank/import", "quokka")]
    {
        let token = app.sign_up(name, "setter").post("/tokens", json!({ "name": "x" }));
        let mut stream = TcpStream::connect(&app.server.address).unwrap();
        let head = format!(
            "POST /api/v1/{path} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {}\r\ncontent-length: {}\r\n\r\n",
            token.string("token"),
            body.len()
        );
        stream.write_all(head.as_bytes()).unwrap();
        app.admin.send("POST", &format!("/users/{name}/password"), "").expect(200);
        stream.write_all(body.as_bytes()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 401");
    }
}

#[test]
fn a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner_or_an_admin() {
    let app = TestApp::start();
    let (mei, jun) = (app.sign_up("mei", "player"), app.sign_up("jun", "player"));
    let made = mei.post("/tokens", json!({ "name": "homework" })).expect(201);
    let (script, path) =
        (app.guest().with_token(made.string("token")), format!("/tokens/{}", made.json["id"]));
    assert_eq!(script.get("/me").string("username"), "mei");
    assert_eq!(mei.column("/tokens", "token"), ["null"]);
    assert_eq!(app.admin.column("/tokens", "name"), ["homework", "tests"]);

    let files = ["recess.db", "recess.db-wal"].map(|it| app.sandbox.data().join(it));
    let stored: Vec<u8> = match app.sandbox.database_url() {
        Some(_) => {
            app.sandbox.query("SELECT tokens FROM tokens; SELECT users FROM users").concat().into()
        }
        None => files.iter().flat_map(|it| fs::read(it).unwrap()).collect(),
    };
    let stored = String::from_utf8_lossy(&stored);
    assert_eq!(
        ["homework", made.string("token"), PASSWORD].map(|it| stored.contains(it)),
        [true, false, false]
    );

    jun.delete(&path).refused(404, "token_not_found");
    mei.delete(&path).expect(204);
    script.get("/me").expect(401);
}

#[test]
fn an_export_has_the_accounts_work_and_deleting_frees_the_name() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "setter");
    mei.import("list=Week 1", "quokka 短尾矮袋鼠\nand 并且").expect(200);
    assert_eq!(mei.patch("/me", json!({ "nickname": "Ms Mei" })).string("nickname"), "Ms Mei");
    mei.patch("/me", json!({ "nickname": "x", "role": "admin" })).refused(422, "invalid");

    let export = mei.get("/me/export").expect(200);
    let found = ["/version", "/account/nickname", "/words/0/word", "/lists/0/words/1/meaning_zh"];
    assert_eq!(
        json!(found.map(|it| export.json.pointer(it))),
        json!([1, "Ms Mei", "quokka", "并且"])
    );
    assert!(
        export.header("content-disposition").starts_with("attachment")
            && !export.text.contains("argon")
    );

    let delete = |password| mei.send("DELETE", "/me", json!({ "password": password }).to_string());
    delete("a wrong guess").refused(403, "wrong_password");
    delete(PASSWORD).expect(204);
    let namesake = app.sign_up("mei", "setter");
    mei.get("/me").expect(401);
    assert_eq!(["/words/quokka", "/lists/Week 1"].map(|it| namesake.get(it).status), [404, 404]);
}

#[test]
fn forty_pupils_at_one_address_sign_up_mistype_and_sign_in_at_once() {
    let app = TestApp::start();
    thread::scope(|scope| {
        for pupil in (0..40).map(|number| format!("学生{number}")) {
            let app = &app;
            scope.spawn(move || {
                app.sign_up(&pupil, "player");
                app.guest().sign_in(&pupil, "a typo").expect(401);
                app.guest().sign_in(&format!("{pupil}x"), PASSWORD).expect(401);
                app.sign_in(&pupil, PASSWORD);
            });
        }
    });
    assert_eq!(app.guest().get("/users").json["total"], 40);
}

#[test]
fn guessing_is_throttled_but_not_for_the_owners_browser() {
    let app = TestApp::start();
    let [own_browser, shared_browser] =
        [app.sign_up("mei", "player"), app.sign_in("mei", PASSWORD)]
            .map(|it| app.guest().with_cookies(&it.delete("/session")));
    assert!((0..100).any(|_| shared_browser.sign_in("mei", "a wrong guess").status == 429));
    app.sign_up("jun", "player");
    let mut guesses = (0..100).map(|_| app.guest().sign_in("MEI", "a wrong guess"));
    let refusal = guesses.find(|it| it.status != 401).unwrap().refused(429, "too_many_attempts");
    assert!((1..=15).contains(&refusal.header("retry-after").parse().unwrap()));
    own_browser.sign_in("mei", PASSWORD).expect(200);
    app.sign_in("jun", PASSWORD);
}

#[test]
fn the_first_admin_link_works_once_and_a_token_does_not_use_it_up() {
    let mut app = TestApp::start();
    let (code, guest) = (app.server.setup_code(), app.guest());
    let set_up = |code: &str, username| {
        let form = json!({ "code": code, "username": username, "nickname": "T", "password": PASSWORD, "approval": true });
        guest.post("/setup", form)
    };
    set_up("a guess", "teacher").refused(403, "setup_expired");
    set_up(&code, "recess").refused(409, "username_taken");
    assert_eq!(set_up(&code, "teacher").expect(201).string("role"), "admin");
    set_up(&code, "second").refused(403, "setup_expired");
    assert_eq!(guest.get("/settings").json["approval"], true);
    guest.sign_in("recess", "").refused(401, "wrong_credentials");
    app.server.kill();
    assert!(!app.sandbox.start().stop().contains("setup"));
}

#[test]
fn the_command_line_makes_admins_resets_passwords_and_revokes_tokens_while_serving() {
    let app = TestApp::start();
    let run = |args: &[&str]| app.sandbox.output(args).trim().to_owned();
    let teacher = app.sign_in("王老师", &run(&["user", "create", "王老师"]));
    assert_eq!(teacher.get("/me").string("role"), "admin");
    app.sign_in("王老师", &run(&["user", "reset-password", "王老师"]));
    teacher.get("/me").expect(401);

    app.sandbox.write("password", "from a script\r\n");
    let mut create =
        app.sandbox.recess(&["user", "create", "mei", "--role", "setter", "--password-stdin"]);
    let input = fs::File::open(app.sandbox.data().with_file_name("password")).unwrap();
    assert!(create.stdin(input).status().unwrap().success());
    assert_eq!(app.sign_in("mei", "from a script").get("/me").string("role"), "setter");

    assert!(run(&["user", "list"]).contains("admin\t王老师\t王老师"));

    let script = app.guest().with_token(&run(&["token", "create", "nightly"]));
    assert_eq!(script.get("/me").string("role"), "admin");
    let listed = run(&["token", "list"]);
    run(&["token", "revoke", listed.split_once("\tnightly").unwrap().0]);
    script.get("/me").expect(401);
}

#[test]
fn the_command_line_refuses_in_one_line() {
    let sandbox = Sandbox::new();
    assert!(refusal(&mut sandbox.recess(&["user", "list"])).contains("no Recess database"));
    assert!(!sandbox.data().exists());
    for (args, cause) in [
        (["user", "create", "RECESS"], "is taken"),
        (["user", "reset-password", "nobody"], "no account called nobody"),
        (["user", "reset-password", "recess"], "built-in"),
        (["words", "export", "bank.XLSX"], "name it .csv"),
        (["token", "create", " "], "1 to 60"),
    ] {
        assert!(refusal(&mut sandbox.recess(&args)).contains(cause), "{cause}");
    }
}
