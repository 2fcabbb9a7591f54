//! Teachers, their classes, cards and families: who gets in, and who sees what.

use serde_json::{Value, json};

use crate::support::class::{DAY, ROSTER};
use crate::support::walk::{KnownValues, leaks};
use crate::support::{Client, TestApp};

fn column(of: &Value, field: &str) -> Vec<String> {
    of.as_array().unwrap().iter().map(|it| it[field].as_str().unwrap().into()).collect()
}

fn is_signed_in(client: &Client) -> bool {
    client.get("/me").status == 200
}

#[test]
fn an_invitation_makes_one_teacher_within_a_week_and_nothing_else_does() {
    let app = TestApp::start();
    app.guest().sign_up("sly", "teacher").refused(422, "role_invalid");
    let invite = || app.admin.post("/invitations", json!({})).expect(200).json;
    let (mei, [first, second]) = (app.sign_up("mei", "player").by_token(), [invite(), invite()]);
    mei.get("/classes").refused(403, "teachers_only");
    assert_eq!(mei.post("/teachers", first.clone()).expect(200).json["role"], "teacher");
    assert_eq!(mei.get("/classes").expect(200).json["total"], 0);

    let ann = app.sign_up("ann", "player").by_token();
    ann.post("/teachers", first).refused(422, "invitation_spent");
    app.server.skip(8 * DAY);
    ann.post("/teachers", second).refused(422, "invitation_spent");
}

#[test]
fn an_invited_parent_joins_the_admins_family_and_an_invited_teacher_joins_nothing() {
    let app = TestApp::start();
    app.class("wang");
    app.admin.post("/classes", json!({ "name": "Home", "names": "Mia" })).expect(201);
    let invite = || app.admin.post("/invitations", json!({})).expect(200).json["code"].take();
    let classes_of = |username: &str, has_account: bool| {
        let form = json!({ "code": invite(), "username": username, "nickname": username, "password": "open sesame" });
        let client =
            if has_account { app.sign_up(username, "player").by_token() } else { app.guest() };
        let reply = client.post("/teachers", form).expect(200);
        let client = if has_account { client } else { client.with_cookies(&reply) };
        column(&client.get("/classes").expect(200).json["items"], "name")
    };
    assert_eq!(classes_of("zhao", false), [""; 0]);
    app.admin.patch("/settings", json!({ "family": true })).expect(200);
    assert_eq!([classes_of("dad", false), classes_of("gran", true)], [["Home"], ["Home"]]);
}

#[test]
fn namesakes_are_different_people_numbers_give_the_order_and_a_roster_can_be_sent_again() {
    let app = TestApp::start();
    let [one, other] = ["wang", "zhao"].map(|it| app.class(it));
    assert_eq!(
        [one.usernames.join(" "), other.usernames.join(" ")],
        ["王芳 李明 王芳2", "王芳3 李明2 王芳4"]
    );
    let again = one
        .teacher
        .post(&one.path("/pupils"), json!({ "names": format!("{ROSTER}\n02,王芳") }))
        .expect(200)
        .json;
    assert_eq!(column(&again["created"], "username"), ["王芳5"]);
    let pupils = one.teacher.get(&one.path("")).json["pupils"].take();
    assert_eq!(column(&pupils, "number"), ["02", "9", "10", "11"]);
    assert_eq!(column(&pupils, "name"), ["王芳", "李明", "王芳", "王芳"]);
}

#[test]
fn another_classs_teacher_and_pupil_learn_nothing_and_change_nothing_by_any_route() {
    let app = TestApp::start();
    let (other, teacher) = (app.class("zhao"), app.teacher("wang"));
    let made = teacher
        .post("/classes", json!({ "name": "Secret class", "names": ["Quentin Quill"] }))
        .expect(201)
        .json;
    let (id, username) = (&made["id"], made["created"][0]["username"].as_str().unwrap());
    let new = json!({ "list": "小学", "title": "Secret work" });
    let work =
        teacher.post(&format!("/classes/{id}/assignments"), new.clone()).expect(201).json["id"]
            .take();
    let card =
        teacher.post(&format!("/classes/{id}/cards"), json!({})).json["items"][0]["code"].take();
    let marks = json!({ "items": [{ "username": username, "missed": [0] }] });
    teacher.put(&format!("/assignments/{work}/marks"), marks.clone()).expect(204);
    let export = || teacher.get(&format!("/classes/{id}/export")).expect(200).json;
    let before = export();
    assert_eq!(before["reports"][0]["items"][0]["right"], 9);

    let known = KnownValues {
        usernames: vec![username.into(), "wang".into()],
        ids: vec![id.to_string()],
        lists: vec!["none".into()],
        words: vec!["none".into()],
        rooms: vec!["1".into()],
    };
    let known = [KnownValues { ids: vec![work.to_string()], ..known.clone() }, known];
    for client in [&other.teacher, &other.pupils[0]] {
        for (method, path, body) in [
            ("PATCH", format!("/classes/{id}"), json!({ "archived": true })),
            ("POST", format!("/classes/{id}/pupils"), json!({ "names": "Spy" })),
            ("POST", format!("/classes/{id}/teachers"), json!({ "username": "zhao" })),
            ("POST", format!("/classes/{id}/assignments"), new.clone()),
            ("PUT", format!("/assignments/{work}/marks"), marks.clone()),
            ("PUT", format!("/assignments/{work}/test"), json!({ "answers": [] })),
            ("POST", "/attempts".into(), json!({ "homework": work })),
            ("POST", "/decks".into(), json!({ "homework": work })),
            ("POST", other.path("/assignments"), json!({ "missed_in": work })),
            ("POST", other.path("/pupils"), json!({ "usernames": [username] })),
            ("PATCH", other.pupil_path(1, ""), json!({ "class": id })),
        ] {
            let reply = client.send(method, &path, body.to_string());
            assert!(
                [403, 404].contains(&reply.status) || reply.json["code"] == "not_a_pupil",
                "{method} {path}: {}",
                reply.text
            );
        }
    }
    for client in [&other.pupils[0], &other.teacher] {
        let steps = Vec::from_iter(known.iter().flat_map(|it| it.walk(client)));
        assert_eq!(
            leaks(&steps, &["Secret class", "Secret work", "Quentin", card.as_str().unwrap()]),
            [""; 0]
        );
    }
    assert_eq!(export(), before);
}

#[test]
fn classmates_know_each_others_names_until_they_part_and_never_see_each_others_marks() {
    let app = TestApp::start();
    let class = app.class("wang");
    let ([ann, bo, _], work) = (&class.pupils, class.set(json!({})));
    bo.do_round(work, "meaning", &[("horse", "hoarse")]);
    let finds_bo = |client: &Client| {
        client.get("/users?q=李明").json["total"] == 1 && client.get("/users/李明").status == 200
    };
    assert_eq!([ann, &class.teacher, &app.guest()].map(finds_bo), [true, true, false]);
    ann.get(&format!("/assignments/{work}/report")).refused(403, "teachers_only");
    let mine = || ann.get("/me/classes").expect(200).json["items"][0].take();
    assert_eq!(
        [&mine()["classmates"], &mine()["leaderboard"]],
        [&json!(["李明", "王芳", "王芳"]), &Value::Null]
    );
    assert!(!ann.get(&format!("/assignments/{work}")).expect(200).text.contains("hoarse"));
    class.change(json!({ "leaderboard": true }));
    let marks = json!({ "items": [{ "username": "王芳", "missed": [0] }] });
    class
        .teacher
        .put(&format!("/assignments/{}/marks", class.set(json!({ "kind": "paper" }))), marks)
        .expect(204);
    assert_eq!(mine()["leaderboard"], json!([["李明", 3]]));

    let second =
        class.teacher.post("/classes", json!({ "name": "3B" })).expect(201).json["id"].take();
    class.teacher.patch(&class.pupil_path(1, ""), json!({ "class": second })).expect(204);
    assert_eq!([ann, &class.teacher].map(finds_bo), [false, true]);
    assert_eq!(bo.get("/me/classes").json["items"][0]["name"], "3B");
    assert_eq!(class.row(work, 1)["started"], true, "their marks stay in the class that they left");
}

#[test]
fn a_card_signs_in_however_it_is_typed_cannot_change_the_account_and_can_be_revoked() {
    let app = TestApp::start();
    let class = app.class("wang");
    let code = class.card(0);
    assert_eq!(class.card(0), code, "printing again changes nothing");
    let tablet = app.guest().with_cookies(
        &app.by_card(&format!(" {}－{} ", &code[..5], code[5..].to_lowercase())).expect(200),
    );
    assert_eq!(tablet.get("/me").json["username"], "王芳");
    for (method, path) in [
        ("PATCH", "/me"),
        ("PUT", "/me/password"),
        ("DELETE", "/me"),
        ("GET", "/me/export"),
        ("POST", "/tokens"),
    ] {
        tablet.send(method, path, "").refused(403, "password_needed");
    }

    let next = app
        .guest()
        .with_cookies(&tablet.post("/session/card", json!({ "code": class.card(1) })).expect(200));
    assert_eq!([&tablet, &next].map(is_signed_in), [false, true]);
    let revoked = class.card(1);
    class.teacher.delete(&class.pupil_path(1, "/card")).expect(204);
    app.by_card(&revoked).refused(422, "code_wrong");
    assert!(!is_signed_in(&next) && is_signed_in(&class.pupils[1]) && class.card(1) != revoked);
    app.by_card("").refused(422, "code_wrong");
}

#[test]
fn a_card_ends_when_its_pupil_is_promoted_and_rests_while_the_class_is_archived() {
    let app = TestApp::start();
    let class = app.class("wang");
    let codes = [0, 1].map(|it| class.card(it));
    let phones = codes.each_ref().map(|it| app.guest().with_cookies(&app.by_card(it).expect(200)));
    app.admin.patch("/users/王芳", json!({ "role": "admin" })).expect(200);
    class.change(json!({ "archived": true }));
    assert_eq!(phones.each_ref().map(is_signed_in), [false, false]);
    assert_eq!(class.pupils[1].get("/me/classes").json["total"], 0);
    app.by_card(&codes[1]).refused(422, "code_wrong");
    class.change(json!({ "archived": false }));
    assert_eq!(codes.map(|it| app.by_card(&it).status), [422, 200]);
}

#[test]
fn a_classs_cards_end_when_one_of_its_teachers_is_removed_demoted_or_deleted() {
    let app = TestApp::start();
    let class = app.class("wang");
    let partings: [&dyn Fn(&str) -> u16; 3] = [
        &|name| class.teacher.delete(&class.path(&format!("/teachers/{name}"))).status,
        &|name| app.admin.patch(&format!("/users/{name}"), json!({ "role": "player" })).status,
        &|name| app.admin.delete(&format!("/users/{name}")).status,
    ];
    for (name, part) in ["zhao", "qian", "sun"].into_iter().zip(partings) {
        app.teacher(name);
        class.teacher.post(&class.path("/teachers"), json!({ "username": name })).expect(204);
        let code = class.card(0);
        let phone = app.guest().with_cookies(&app.by_card(&code).expect(200));
        assert!(part(name) < 300);
        assert_eq!((app.by_card(&code).status, is_signed_in(&phone)), (422, false), "{name}");
    }
}

#[test]
fn a_teacher_sees_nothing_of_what_a_pupil_did_while_waiting_to_be_let_in() {
    let app = TestApp::start();
    let (class, mei) = (app.class("wang"), app.sign_up("mei", "player").by_token());
    let code = class.change(json!({ "joinable": true }))["join_code"].take();
    mei.post("/me/classes", json!({ "code": code, "name": "林梅" })).expect(204);
    mei.pass_attempt(json!({}));
    app.server.skip(2 * DAY);
    class.teacher.patch(&class.path("/pupils/mei"), json!({ "approved": true })).expect(204);
    mei.pass_attempt(json!({}));
    let weeks = class.teacher.get(&class.path("/pupils/mei")).expect(200).json["weeks"].take();
    let answers = weeks.as_array().unwrap().iter().map(|it| it[1]["answers"].as_u64().unwrap());
    assert_eq!(answers.sum::<u64>(), 1);
}

#[test]
fn guessing_codes_runs_into_a_limit() {
    let app = TestApp::start_with(&["--limit", "codes-per-hour=3"]);
    assert_eq!(["A", "B", "C", "D"].map(|it| app.by_card(it).status), [422, 422, 422, 429]);
}

#[test]
fn one_who_joins_by_the_code_sees_nothing_until_the_teacher_lets_them_in() {
    let app = TestApp::start();
    let class = app.class("wang");
    let (work, code) =
        (class.set(json!({})), class.change(json!({ "joinable": true }))["join_code"].take());
    let ask =
        |client: &Client, name| client.post("/me/classes", json!({ "code": code, "name": name }));
    let (guest, mei) = (
        app.guest().with_cookies(&ask(&app.guest(), "陈晨").expect(204)),
        app.sign_up("mei", "player"),
    );
    ask(&mei, "林梅").expect(204);
    let mine = guest.get("/me/classes").json["items"][0].take();
    assert_eq!(json!([mine["approved"], mine["classmates"], mine["work"]]), json!([false, [], []]));
    guest.get(&format!("/assignments/{work}")).refused(404, "assignment_not_found");

    class.change(json!({ "games": "words_only" }));
    assert_eq!(guest.get("/allowance").json["bar"], "words_only");
    ask(&app.guest(), "管理员").refused(422, "nickname_refused");

    class.teacher.patch(&class.path("/pupils/陈晨"), json!({ "approved": true })).expect(204);
    class.teacher.delete(&class.path("/pupils/mei")).expect(204);
    guest.get(&format!("/assignments/{work}")).expect(200);
    assert_eq!(mei.get("/me/classes").expect(200).json["total"], 0);
    class.change(json!({ "joinable": false }));
    ask(&mei, "林梅").refused(422, "code_wrong");
}

#[test]
fn a_class_has_several_teachers_and_erasing_it_deletes_only_the_accounts_that_it_made() {
    let app = TestApp::start();
    let (class, second, mei) =
        (app.class("wang"), app.teacher("zhao"), app.sign_up("mei", "player"));
    class
        .teacher
        .post(&class.path("/teachers"), json!({ "username": "mei" }))
        .refused(422, "not_a_teacher");
    class.teacher.post(&class.path("/teachers"), json!({ "username": "Zhao" })).expect(204);
    second.delete(&class.path("/teachers/wang")).expect(204);
    class.teacher.get(&class.path("")).refused(404, "class_not_found");
    second.delete(&class.path("/teachers/zhao")).refused(409, "last_teacher");

    app.admin.post(&class.path("/pupils"), json!({ "usernames": ["mei"] })).expect(200);
    let kept = second.post("/classes", json!({ "name": "Club" })).json["id"].take();
    second.post(&format!("/classes/{kept}/pupils"), json!({ "usernames": ["李明"] })).expect(200);
    second.delete(&class.path("")).expect(204);
    assert_eq!([&class.pupils[0], &class.pupils[1], &mei].map(is_signed_in), [false, true, true]);
}

#[test]
fn a_familys_children_sign_in_by_their_pictures_only_on_an_approved_device() {
    let app = TestApp::start();
    let class = app.class("mum");
    class.teacher.post(&class.path("/devices"), json!({})).refused(403, "families_only");
    app.admin.patch("/settings", json!({ "family": true, "guest_play": false })).expect(200);
    let tablet = app
        .guest()
        .with_cookies(&class.teacher.post(&class.path("/devices"), json!({})).expect(204));
    assert_eq!([&tablet, &app.guest()].map(|it| it.get("/children").json["total"].take()), [3, 0]);
    let tap = |client: &Client, name| client.post("/session/child", json!({ "username": name }));
    assert_eq!([tap(&app.guest(), "李明"), tap(&tablet, "mum")].map(|it| it.status), [422, 422]);
    let child = app.guest().with_cookies(&tap(&tablet, "李明").expect(200));
    app.admin.patch("/users/王芳", json!({ "banned": true })).expect(200);
    tap(&tablet, "王芳").refused(422, "code_wrong");

    assert_eq!(
        [&child, &tablet].map(|it| it.get("/allowance").json["bar"].take()),
        [Value::Null, json!("sign_in")]
    );
    tablet.post("/attempts", json!({})).refused(403, "guest_play_off");
    class.teacher.delete(&class.path("/devices")).expect(204);
    assert!(!is_signed_in(&child) && tap(&tablet, "李明").status == 422);
}

#[test]
fn no_two_children_have_one_picture_while_another_is_free() {
    let app = TestApp::start();
    let class = app.class("mum");
    let pictures = || {
        let pupils = class.teacher.get(&class.path("")).json["pupils"].take();
        Vec::from_iter(pupils.as_array().unwrap().iter().map(|it| it["picture"].as_u64().unwrap()))
    };
    let give = |it| class.teacher.patch(&class.path("/pupils/李明"), json!({ "picture": it }));
    let before = pictures();
    give(before[2]).refused(422, "picture_taken");
    // It is the one that the next child would get.
    give((before[2] + 1) % 12).expect(204);

    let roster = "Ada\nBen\nCy\nDi\nEd\nFay\nGus\nHal\nIvy";
    class.teacher.post(&class.path("/pupils"), json!({ "names": roster })).expect(200);
    let mut all = pictures();
    all.sort_unstable();
    assert_eq!(all, Vec::from_iter(0..12));
}

#[test]
fn games_open_after_homework_and_words_and_close_when_the_days_minutes_are_used() {
    let app = TestApp::start();
    let class = app.class("wang");
    let (ann, work) = (&class.pupils[0], class.set(json!({ "rounds": 1 })));
    let bar =
        || ann.get("/allowance").expect(200).json["bar"].as_str().unwrap_or("none").to_owned();
    let under = |games| (class.change(json!({ "games": games })), bar()).1;
    let rules = ["all", "words_only", "after_homework", "after_words"];
    assert_eq!(rules.map(under), ["none", "words_only", "homework_first", "homework_first"]);
    ann.do_round(work, "meaning", &[]);
    assert_eq!(rules.map(under), ["none", "words_only", "none", "words_first"]);
    (0..6).for_each(|_| ann.do_round(work, "meaning", &[]));
    assert_eq!(bar(), "none");

    class.change(json!({ "games": "all", "daily_minutes": 1 }));
    let reports =
        [(); 6].map(|()| ann.post("/allowance", json!({})).expect(200).json["minutes_left"].take());
    assert_eq!((json!(reports), bar()), (json!([1, 1, 1, 1, 1, 0]), "time_up".into()));
    app.server.skip(DAY);
    assert_eq!(bar(), "none");
    let week = class.teacher.get(&class.path("/week")).json;
    assert_eq!(
        week["items"][1]["days"][5],
        json!({ "answers": 21, "right": 21, "played": 21, "seconds": 60 })
    );
}
