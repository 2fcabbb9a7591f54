//! What an admin does about other people.

mod support;

use serde_json::{Value, json};
use support::{PASSWORD, School};

#[test]
fn others_see_no_admin_no_banned_account_and_nothing_private() {
    let school = School::open();
    let mei = school.join("mei", "setter");
    school.join("Jun", "player").patch("/me", json!({ "nickname": "100%小军" })).expect(200);
    school.join("troll", "player");
    school.admin.patch("/users/troll", json!({ "banned": true })).expect(200);

    assert_eq!(school.guest().column("/users?sort=username", "username"), ["Jun", "mei"]);
    assert_eq!(school.guest().column("/users", "standing"), ["null", "null"]);
    assert_eq!(
        school.admin.column("/users?sort=joined", "username"),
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
    let school = School::open();
    let mei = school.join("mei", "player");
    let ban = |banned| school.admin.patch("/users/mei", json!({ "banned": banned })).expect(200);
    ban(true);
    school.guest().sign_in("mei", PASSWORD).refused(403, "banned");
    ban(false);
    mei.get("/me").expect(401);

    let mei = school.enter("mei", PASSWORD);
    let reset = school.admin.send("POST", "/users/mei/password", "").expect(200);
    mei.get("/me").expect(401);
    school.enter("mei", reset.string("password"));
}

#[test]
fn renaming_keeps_the_sign_in_and_the_words() {
    let school = School::open();
    let mei = school.join("mei", "setter");
    school.join("jun", "player");
    mei.add("quokka").expect(201);
    school.admin.patch("/users/mei", json!({ "username": "JUN" })).refused(409, "username_taken");
    school.admin.patch("/users/mei", json!({ "username": "小梅", "nickname": "梅" })).expect(200);
    assert_eq!(mei.get("/me").string("nickname"), "梅");
    assert_eq!(mei.get("/words/quokka").string("author"), "小梅");
}

#[test]
fn there_is_always_an_admin_left() {
    let school = School::open();
    let password = school.machine.output(&["user", "create", "teacher"]);
    let (teacher, ban) = (school.enter("teacher", password.trim()), || json!({ "banned": true }));
    teacher.patch("/users/teacher", ban()).refused(409, "own_account");
    teacher.send("POST", "/users/teacher/password", "").refused(409, "own_account");
    teacher.patch("/users/recess", ban()).refused(409, "built_in_account");
    teacher.delete("/users/recess").refused(409, "built_in_account");
    school.admin.patch("/users/teacher", ban()).refused(409, "last_admin");
    school.admin.delete("/users/teacher").refused(409, "last_admin");
    school.machine.output(&["user", "create", "deputy"]);
    school.admin.delete("/users/teacher").expect(204);
}

#[test]
fn a_roster_makes_accounts_once_even_with_sign_up_closed() {
    let school = School::open();
    school.admin.patch("/settings", json!({ "sign_up_open": false })).expect(200);
    let form = json!({ "username": "x", "nickname": "x", "password": PASSWORD, "role": "player" });
    school.guest().post("/accounts", form).refused(403, "sign_up_closed");

    let send = |dry_run| {
        let roster = json!({ "names": "姓名\n张伟\nAnn Lee\n张伟", "dry_run": dry_run });
        school.admin.post("/users", roster).expect(200).json
    };
    assert_eq!(
        send(true)["created"][2],
        json!({ "username": "张伟2", "nickname": "张伟", "password": null })
    );
    assert_eq!(school.guest().get("/users").json["total"], 0);
    for pupil in send(false)["created"].as_array().unwrap() {
        let [username, password] = ["username", "password"].map(|it| pupil[it].as_str().unwrap());
        assert_eq!(school.enter(username, password).get("/me").string("role"), "player");
    }
    school.enter(
        "ann lee",
        school.admin.send("POST", "/users/AnnLee/password", "").string("password"),
    );
    let again = send(false);
    assert_eq!(
        (&again["created"], &again["skipped"][3]["code"]),
        (&json!([]), &json!("roster_name_taken"))
    );
    assert_eq!(school.guest().get("/users").json["total"], 3);
}

#[test]
fn under_approval_a_setters_words_reach_only_their_own_games() {
    let school = School::open();
    let (mei, jun) = (school.join("mei", "setter"), school.join("jun", "player"));
    mei.add("zzq").expect(201);
    school.drop_built_in_words();
    let meets =
        |client: &support::Client| client.get("/bank/random").json["items"][0]["word"] == "zzq";
    assert!(meets(&jun));

    school.admin.patch("/settings", json!({ "approval": true })).expect(200);
    assert_eq!([&mei, &jun, &school.guest()].map(meets), [true, false, false]);
    assert_eq!(jun.get("/words/zzq").json["pending"], true);
    school.admin.import("list=Week 1", "zzq").expect(200);
    mei.patch("/words/zzq", json!({ "meaning_zh": "乱写" })).expect(200);
    assert_eq!(jun.attempt(json!({ "list": "Week 1" }))["card"]["meaning_zh"], Value::Null);
    assert_eq!(school.admin.column("/users?role=setter&approved=false", "username"), ["mei"]);

    school.admin.patch("/users/mei", json!({ "approved": true })).expect(200);
    assert!(meets(&jun));
}

#[test]
fn leaving_does_not_slip_unapproved_words_or_lists_in() {
    let school = School::open();
    school.admin.patch("/settings", json!({ "approval": true })).expect(200);
    let mei = school.join("mei", "setter");
    mei.import("list=junk", "zzq").expect(200);
    mei.send("DELETE", "/me", json!({ "password": PASSWORD }).to_string()).expect(204);
    assert_eq!(["/words/zzq", "/lists/junk"].map(|it| school.guest().get(it).status), [404, 404]);
}

#[test]
fn removing_an_accounts_words_spares_only_what_a_teachers_list_needs() {
    let school = School::open();
    let (mei, jun) = (school.join("mei", "setter"), school.join("jun", "setter"));
    mei.import("list=junk", "zzq 乱写\nzzx 乱写\nquokka 乱写\nand 乱写").expect(200);
    jun.import("list=accomplice", "zzx\nzzy").expect(200);
    school.admin.patch("/settings", json!({ "approval": true })).expect(200);
    school.admin.import("list=Week 1", "quokka 短尾矮袋鼠").expect(200);

    assert_eq!(school.admin.delete("/users/mei/words").json, json!({ "removed": 2, "kept": 1 }));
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
    assert_eq!([&mei, &school.admin].map(|it| it.get("/me").json["words"].clone()), [0, 1]);

    // With approval off, every setter's list is trusted.
    school.admin.patch("/settings", json!({ "approval": false })).expect(200);
    mei.import("list=junk", "zzy").expect(200);
    assert_eq!(school.admin.delete("/users/jun/words").json, json!({ "removed": 0, "kept": 1 }));
    assert_eq!(school.admin.delete("/users/mei/words").json, json!({ "removed": 0, "kept": 1 }));
    school.admin.patch("/users/mei", json!({ "banned": true })).expect(200);
    assert_eq!(school.admin.delete("/users/jun/words").json, json!({ "removed": 1, "kept": 0 }));
}
