//! Homework, tests, marks from paper, and their reports.

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use serde_json::{Value, json};
use shared::games::link::words::{Options, WordLink};
use shared::run::Session;

use crate::support::class::{Class, DAY};
use crate::support::runs::{begin_with_words, bots, word_link};
use crate::support::{Client, TestApp, final_standings};

fn start() -> (TestApp, Class) {
    let app = TestApp::start();
    let class = app.class("wang");
    (app, class)
}

/// Whether it is started, done and late, and how many words are right.
fn standing(row: &Value) -> Value {
    json!([row["started"], row["done"], row["late"], row["right"]])
}

fn mistakes(pupil: &Client) -> u64 {
    pupil.get("/reviews").json["total"].as_u64().unwrap()
}

#[test]
fn by_default_each_word_must_be_right_in_two_rounds_and_typed_once() {
    let (_app, class) = start();
    let ([ann, bo, _], work) = (&class.pupils, class.set(json!({})));
    assert_eq!(standing(&class.row(work, 0)), json!([false, false, false, 0]));
    ann.do_round(work, "meaning", &[("horse", "hores")]);
    assert_eq!(
        class.row(work, 0)["marks"][0],
        json!({ "met": false, "rounds": 1, "misses": 1, "typed": ["hores"] })
    );
    assert_eq!(class.row(work, 0)["percent"], 66);
    ann.post("/runs", json!(word_link(ann, json!({ "homework": work }), 100).run())).expect(200);
    ann.do_round(work, "choose_word", &[]);
    assert_eq!(standing(&class.row(work, 0)), json!([true, true, false, 3]));

    for way in ["choose_word", "tiles", "flash", "learn"] {
        bo.do_round(work, way, &[]);
    }
    assert_eq!(standing(&class.row(work, 1)), json!([true, false, false, 0]));
    assert_eq!(
        [0, 1, 2].map(|it| class.row(work, it)["only_typing_left"] == true),
        [false, true, false]
    );
    let next = bo.attempt(json!({ "homework": work }));
    assert!(
        ["meaning", "ear"].contains(&next["question"]["way"].as_str().unwrap()),
        "what is left is asked"
    );
    let summary = class.teacher.get(&class.path("/assignments")).json["items"][0].take();
    assert_eq!([&summary["finished"], &summary["started"]], [1, 1]);
}

#[test]
fn a_saved_game_that_goes_on_after_another_round_is_still_one_round() {
    let (_app, class) = start();
    let (ann, work) = (&class.pupils[0], class.set(json!({ "rounds": 5 })));
    let mut session: Session<WordLink> =
        begin_with_words(ann, Options::default(), json!({ "homework": work }));
    let pair = session.game().open_pairs().next().unwrap();
    assert!(session.command(pair));
    ann.post("/saves", json!(session.run())).expect(204);
    assert_eq!(class.row(work, 0)["started"], true);
    ann.do_round(work, "meaning", &[]);
    bots::words::finish_link(&mut session, 100);
    ann.post("/runs", json!(session.run())).expect(200);
    let marks = class.row(work, 0)["marks"].take();
    assert_eq!(
        marks.as_array().unwrap().iter().map(|it| it["rounds"].as_u64()).max(),
        Some(Some(2))
    );
}

#[test]
fn only_the_game_that_the_teacher_chose_counts() {
    let (_app, class) = start();
    let (ann, work) = (&class.pupils[0], class.set(json!({ "game": "blocks", "rounds": 1 })));
    ann.do_round(work, "meaning", &[]);
    let mut link = begin_with_words(ann, Options::default(), json!({ "homework": work }));
    bots::words::finish_link(&mut link, 100);
    ann.post("/runs", json!(link.run())).expect(200);
    assert_eq!(class.row(work, 0)["started"], false);
    let mut blocks = begin_with_words(
        ann,
        shared::games::blocks::Config::default(),
        json!({ "homework": work }),
    );
    bots::words::finish_blocks(&mut blocks, 100);
    ann.post("/runs", json!(blocks.run())).expect(200);
    assert_eq!(class.row(work, 0)["done"], true);
}

#[test]
fn only_its_teacher_opens_a_room_on_an_assignment_and_never_on_an_open_test() {
    let (app, class) = start();
    let work = class.set(json!({ "title": "Week 1", "rounds": 1, "typed": false }));
    let test = class.set(json!({ "kind": "test" }));
    class.teacher.delete("/lists/wang").expect(204);
    for (host, id) in [(&class.pupils[0], work), (&app.teacher("li"), work), (&class.teacher, test)]
    {
        host.post("/live/rooms", json!({ "homework": id })).refused(404, "assignment_not_found");
    }

    let code = class.teacher.open_room(json!({ "homework": work }));
    let path = format!("/live/rooms/{code}");
    let mut rules = class.teacher.get(&path).json["rules"].take();
    assert_eq!((&rules["list"], &rules["homework"]), (&json!("Week 1"), &json!(work)));
    let mut socket = class.pupils[0].try_socket(&format!("?room={code}")).unwrap();
    crate::support::join(&mut socket, "Ann");
    app.start_round(&class.teacher, &code);
    let mut words = socket.play(3, true);
    words.sort();
    assert_eq!(words, ["duck", "horse", "sheep"]);
    final_standings(&mut socket);
    assert_eq!(class.row(work, 0)["done"], true);

    rules["homework"] = json!(test);
    class.teacher.put(&path, rules.clone()).refused(404, "assignment_not_found");
    class.teacher.delete(&format!("{path}/host")).expect(204);
    let heir = &class.pupils[0];
    app.start_round(heir, &code);
    assert_eq!(socket.play(3, true).len(), 3);
    (rules["homework"], rules["list"]) = (json!(work), json!("小学"));
    let rules = heir.put(&path, rules).expect(200).json["rules"].take();
    assert_eq!((&rules["list"], &rules["homework"]), (&json!("小学"), &Value::Null));
}

#[test]
fn a_rooms_answers_count() {
    let (app, class) = start();
    let work = class.set(json!({}));
    let code = class.teacher.open_room(json!({ "list": "wang", "words": 3 }));
    let mut socket = class.pupils[0].try_socket(&format!("?room={code}")).unwrap();
    socket.send(json!({ "type": "join", "name": "王芳" }));
    socket.until("standings");
    app.start_round(&class.teacher, &code);
    socket.play(3, true);
    final_standings(&mut socket);
    assert!(class.row(work, 0)["marks"].as_array().unwrap().iter().all(|it| it["rounds"] == 1));
}

#[test]
fn work_outlasts_its_list_and_is_marked_late_after_its_day() {
    let (app, class) = start();
    let today = class.teacher.get(&class.path("")).json["today"].take();
    let ([ann, bo, _], work) = (&class.pupils, class.set(json!({ "due": today, "rounds": 1 })));
    class.teacher.import("list=wang&replace=true", "horse,木马\nnumbat,袋食蚁兽").expect(200);
    class.teacher.delete("/lists/wang").expect(204);
    assert_eq!(ann.get(&format!("/assignments/{work}")).json["words"][0]["meaning_zh"], "马");
    ann.do_round(work, "meaning", &[]);
    app.server.skip(DAY);
    bo.do_round(work, "meaning", &[]);
    let expected = [
        json!([true, true, false, 3]),
        json!([true, true, true, 3]),
        json!([false, false, true, 0]),
    ];
    assert_eq!([0, 1, 2].map(|it| standing(&class.row(work, it))), expected);
}

#[test]
fn a_test_is_one_attempt_and_shows_nothing_until_it_closes() {
    let (app, class) = start();
    let ([ann, bo, cai], work) = (&class.pupils, class.set(json!({ "kind": "test" })));
    let (path, paper) = (format!("/assignments/{work}"), format!("/assignments/{work}/test"));
    assert_eq!(ann.get(&paper).expect(200).json["questions"][1]["prompt"]["meaning_zh"], "绵羊");
    ann.put(&paper, json!({ "answers": ["Horse ", "ship", "鸭子"], "hand_in": true })).expect(204);
    ann.put(&paper, json!({ "answers": ["horse", "sheep", "duck"] }))
        .refused(409, "test_handed_in");
    let marks = json!({ "items": [{ "username": class.usernames[2], "missed": [1] }] });
    class.teacher.put(&format!("{path}/marks"), marks).expect(204);
    assert_eq!(mistakes(cai), 0);
    bo.put(&paper, json!({ "answers": ["horse", "", ""] })).expect(204);
    for reply in [
        bo.get(&paper),
        ann.get(&path),
        ann.get("/me/classes"),
        ann.get("/me/export"),
        ann.post("/attempts", json!({ "homework": work })),
    ] {
        assert!(
            !reply.text.contains("sheep") && !reply.text.contains("\"right\":1"),
            "{}",
            reply.text
        );
    }
    assert_eq!(class.row(work, 0)["right"], 1);

    app.server.skip(8 * DAY);
    assert_eq!(ann.get("/me/classes").json["items"][0]["work"][0]["outcome"]["right"], 1);
    assert_eq!(ann.get(&path).json["marks"][1]["typed"], json!(["ship"]));
    assert_eq!((mistakes(ann), standing(&class.row(work, 1))), (2, json!([true, true, false, 1])));
    assert_eq!(mistakes(cai), 1);
    bo.put(&paper, json!({ "answers": ["horse", "sheep", "duck"] })).refused(409, "test_handed_in");
    class
        .teacher
        .patch(&path, json!({ "due": class.teacher.get(&class.path("")).json["today"] }))
        .refused(409, "assignment_closed");
}

#[test]
fn marks_from_paper_are_the_teachers_and_reach_the_review_list_once() {
    let (_app, class) = start();
    let work = class.set(json!({ "kind": "paper" }));
    let [ann, bo, cai] = &class.usernames;
    let mark =
        |items| class.teacher.put(&format!("/assignments/{work}/marks"), json!({ "items": items }));
    let marks = json!([{ "username": ann, "missed": [1] }, { "username": bo, "score": 1 }, { "username": cai, "absent": true }]);
    for items in [&marks, &json!([{ "username": ann, "absent": true }]), &marks] {
        mark(items.clone()).expect(204);
    }
    let expected = [
        json!([true, true, false, 2]),
        json!([true, true, false, 1]),
        json!([false, false, false, 0]),
    ];
    assert_eq!([0, 1, 2].map(|it| standing(&class.row(work, it))), expected);
    assert_eq!(class.row(work, 0)["marked_by"], "wang");
    let review = class.pupils[0].get("/reviews").json;
    assert_eq!(
        json!([review["total"], review["items"][0]["card"]["word"], review["items"][0]["misses"]]),
        json!([1, "sheep", 1])
    );

    mark(json!([{ "username": ann }, { "username": bo, "score": 4 }])).refused(422, "out_of_range");
    assert_eq!(class.row(work, 0)["right"], 2, "a refusal changes nothing");
    let again = class.set(json!({ "missed_in": work }));
    assert_eq!(
        class.teacher.get(&format!("/assignments/{again}")).json["words"][0]["word"],
        "sheep"
    );
    let weeks = class.teacher.get(&class.pupil_path(0, "")).expect(200).json["weeks"].take();
    assert_eq!(weeks[11][1], json!({ "answers": 3, "right": 2, "played": 0, "seconds": 0 }));
}

#[test]
fn a_pupil_who_has_moved_can_still_be_marked_and_exports_the_work_of_their_old_class() {
    let (_app, class) = start();
    let work = class.set(json!({ "kind": "paper" }));
    let mark = |score: u32| {
        let items = json!([{ "username": class.usernames[0], "score": score }]);
        class.teacher.put(&format!("/assignments/{work}/marks"), json!({ "items": items }))
    };
    mark(1).expect(204);
    let other = class.teacher.post("/classes", json!({ "name": "3B" })).json["id"].take();
    class.teacher.patch(&class.pupil_path(0, ""), json!({ "class": other })).expect(204);
    mark(2).expect(204);
    let export = class.pupils[0].get("/me/export").expect(200).json;
    assert_eq!(export["work"][0]["work"]["outcome"]["right"], 2, "{}", export["work"]);
}

#[test]
fn a_report_downloads_in_the_teachers_language_and_no_cell_is_a_formula() {
    let (_app, class) = start();
    let work = class.set(json!({ "rounds": 1 }));
    class.teacher.patch(&class.pupil_path(1, ""), json!({ "name": "=1+1" })).expect(204);
    class.pupils[1].do_round(work, "meaning", &[("duck", "dack")]);
    let path = format!("/assignments/{work}/report?format=");
    let csv = class
        .teacher
        .with("accept-language", "zh-CN")
        .get(&format!("{path}csv"))
        .expect(200)
        .text
        .replace('"', "");
    let expected = [
        "\u{feff}学号,姓名,状态,逾期,掌握,单词数,批改人,horse,sheep,duck",
        "9,'=1+1,已完成,,3,3,,✓,✓,✓ ✗ dack",
        "10,王芳,未开始,,,3,,,,",
    ];
    assert_eq!(Vec::from_iter(csv.lines().take(3)), expected);

    let mut workbook =
        Xlsx::new(Cursor::new(class.teacher.get(&format!("{path}xlsx")).expect(200).bytes))
            .unwrap();
    let mut row = |sheet| {
        Vec::from_iter(
            workbook
                .worksheet_range(sheet)
                .unwrap()
                .rows()
                .nth(1)
                .unwrap()
                .iter()
                .map(ToString::to_string),
        )
    };
    assert_eq!(row("Pupils")[..5], ["9", "=1+1", "Finished", "", "3"]);
    assert_eq!(row("Missed words"), ["duck", "鸭子", "1", "dack"]);
}

#[test]
fn a_stopped_setters_words_leave_the_homework_that_has_them() {
    let (app, class) = start();
    app.setter("sam").import("list=Rude", "zorble,坏话\nquibbet,脏话").expect(200);
    let work = class.set(json!({ "list": "Rude" }));
    app.admin.patch("/users/sam", json!({ "banned": true })).expect(200);
    assert_eq!(class.pupils[0].get("/me/classes").json["items"][0]["work"], json!([]));
    class.pupils[0]
        .post("/attempts", json!({ "homework": work }))
        .refused(404, "assignment_not_found");
    assert!(
        !class
            .teacher
            .get(&format!("/assignments/{work}/report"))
            .expect(200)
            .text
            .contains("zorble")
    );
}

#[test]
fn work_that_cannot_be_done_is_refused_with_its_cause() {
    let (_app, class) = start();
    class.teacher.import("list=Odd", "zorble\nhorse").expect(200);
    for (new, code) in [
        (json!({ "list": "wang", "due": "next Friday" }), "due_invalid"),
        (json!({ "list": "wang", "due": "1999-01-01" }), "due_invalid"),
        (json!({ "list": "wang", "game": "link", "typed": true }), "invalid"),
        (json!({ "list": "小学", "unit": 1, "units": 11 }), "too_many_assigned"),
        (json!({ "list": "Odd", "game": "link" }), "too_few_words"),
        (json!({ "list": "Odd", "kind": "test" }), "test_needs_meanings"),
        (json!({ "missed_in": class.set(json!({})) }), "nothing_missed"),
    ] {
        class.teacher.post(&class.path("/assignments"), new).refused(422, code);
    }
}
