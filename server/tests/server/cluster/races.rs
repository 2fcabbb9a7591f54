//! Each rule that reads before it writes, raced from two nodes.

use std::collections::BTreeSet;
use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};
use shared::games::blocks::Mode;

use super::Site;
use crate::support::{Client, PASSWORD, Reply, final_standings, join, runs};

/// Sends this many requests at one moment, to each node in turn. None may fail through the server's fault.
#[track_caller]
fn race(
    clients: &[Client; 2],
    count: usize,
    send: impl Fn(&Client, usize) -> Reply + Sync,
) -> Vec<Reply> {
    let (start, send) = (&Barrier::new(count), &send);
    let replies = thread::scope(|scope| {
        let racer =
            |place: usize| scope.spawn(move || (start.wait(), send(&clients[place % 2], place)).1);
        Vec::from_iter(
            Vec::from_iter((0..count).map(racer)).into_iter().map(|it| it.join().unwrap()),
        )
    });
    assert_eq!(replies.iter().find(|it| it.status >= 500).map(|it| &it.text), None);
    replies
}

fn successes(replies: &[Reply]) -> usize {
    replies.iter().filter(|it| it.status < 300).count()
}

fn distinct(replies: &[Reply], pointer: &str) -> usize {
    BTreeSet::from_iter(replies.iter().map(|it| it.json.pointer(pointer).unwrap().to_string()))
        .len()
}

fn word(number: usize) -> String {
    format!("zq{}", char::from(b'a' + number as u8))
}

#[test]
fn quotas_on_words_lists_recordings_rooms_and_tokens_hold() {
    let site = Site::start_with(&["--limit", "words=5,lists=3,list-words=4,clip-kilobytes=5"]);
    let setter = site.at_both(&site.0[0].setter("mei"));
    assert_eq!(successes(&race(&setter, 12, |it, n| it.add(&word(n)))), 5);
    assert_eq!(
        successes(&race(&setter, 12, |it, n| it.post("/lists", json!({ "name": word(n) })))),
        3
    );
    let lists = setter[0].column("/lists?owner=mei", "name");
    let known = ["cat", "dog", "cow", "pig", "hen", "duck", "fish", "bird"];
    assert_eq!(
        successes(&race(&setter, 8, |it, n| it.import(&format!("list={}", lists[n % 3]), known[n]))),
        4
    );
    assert_eq!(setter[1].get("/me").json["words"], 5);

    let filed = site.query("SELECT name || '/words/' || word FROM lists JOIN list_words ON list_id = lists.id JOIN words ON words.id = word_id WHERE owner_id > 1");
    let sound = [&b"ID3"[..], &[0; 2000]].concat();
    assert_eq!(
        successes(&race(&setter, 4, |it, n| it.send(
            "PUT",
            &format!("/lists/{}/audio", filed[n]),
            &sound
        ))),
        2
    );

    assert_eq!(
        successes(&race(&setter, 12, |it, _| it.post("/live/rooms", json!({ "game": "link" })))),
        5
    );
    site.query("INSERT INTO tokens (hash, user_id, name, created_at) SELECT n, id, 'old', 0 FROM users, generate_series(1, 97) AS n WHERE key = 'mei'");
    assert_eq!(
        successes(&race(&setter, 12, |it, _| it.post("/tokens", json!({ "name": "new" })))),
        3
    );
}

#[test]
fn a_name_goes_to_one_of_those_who_ask_for_it() {
    let site = Site::start();
    let setters = [0, 1].map(|node| site.0[node].setter(["mei", "jun"][node]));
    for round in 0..5 {
        assert_eq!(successes(&race(&setters, 8, |it, _| it.add(&word(round)))), 1);
        assert_eq!(
            successes(&race(&setters, 8, |it, _| it.post("/lists", json!({ "name": word(round) })))),
            1
        );
    }
    assert_eq!(successes(&race(&site.guest(), 6, |it, _| it.sign_up("lan", "player"))), 1);
    let teacher = site.at_both(&site.0[0].teacher("wang"));
    let classes =
        race(&teacher, 6, |it, _| it.post("/classes", json!({ "name": "3A", "names": "李明" })));
    assert_eq!(distinct(&classes, "/created/0/username"), 6);
    assert_eq!(site.guest()[1].get("/users?role=player").json["total"], 7);
}

#[test]
fn there_is_one_first_admin_an_invitation_works_once_and_the_last_admin_and_teacher_stay() {
    let mut site = Site::start();
    let codes = site.0.each_mut().map(|it| it.server.setup_code());
    let form = |code: &str, n| json!({ "code": code, "username": word(n), "nickname": word(n), "password": PASSWORD });
    // Each node takes the other's code.
    let set_up = race(&site.guest(), 4, |it, n| it.post("/setup", form(&codes[1 - n % 2], n)));
    assert_eq!(successes(&set_up), 1);
    let code =
        site.admin()[0].post("/invitations", json!({})).expect(200).string("code").to_owned();
    assert_eq!(
        successes(&race(&site.guest(), 6, |it, n| it.post("/teachers", form(&code, 10 + n)))),
        1
    );

    let pair = site.query("SELECT username FROM users WHERE id > 1");
    let class =
        site.admin()[0].post("/classes", json!({ "name": "3A" })).expect(201).json["id"].take();
    for _ in 0..5 {
        for name in &pair {
            site.admin()[0]
                .patch(&format!("/users/{name}"), json!({ "role": "admin" }))
                .expect(200);
            site.admin()[0]
                .post(&format!("/classes/{class}/teachers"), json!({ "username": name }));
        }
        site.admin()[0].delete(&format!("/classes/{class}/teachers/recess"));
        assert_eq!(
            successes(&race(&site.admin(), 2, |it, n| it
                .delete(&format!("/classes/{class}/teachers/{}", pair[n])))),
            1
        );
        let demote = |it: &Client, n: usize| {
            it.patch(&format!("/users/{}", pair[n]), json!({ "role": "teacher" }))
        };
        assert_eq!(successes(&race(&site.admin(), 2, demote)), 1);
    }
}

#[test]
fn a_class_takes_only_so_many_pupils_and_assignments_and_a_teacher_so_many_classes() {
    let site = Site::start();
    let class = site.0[0].class("wang");
    let (teacher, id) = (site.at_both(&class.teacher), class.id);
    site.query(&format!(
        "INSERT INTO users (key, username, nickname_key, nickname, approved, created_at, alias)
            SELECT n, n, n, n, TRUE, 0, -n FROM generate_series(1, 195) AS n;
        INSERT INTO class_pupils SELECT {id}, id, key, '', 0, TRUE, 0 FROM users WHERE alias < 0;
        INSERT INTO assignments (class_id, title, kind, rounds, typed, due, closes, is_sealed, size, sources)
            SELECT {id}, n, 'paper', 1, FALSE, 0, 0, FALSE, 1, '[]' FROM generate_series(1, 998) AS n"
    ));
    assert_eq!(
        successes(&race(&teacher, 6, |it, n| it
            .post(&class.path("/pupils"), json!({ "names": word(n) })))),
        2
    );
    assert_eq!(
        successes(&race(&teacher, 8, |it, _| it
            .post(&class.path("/assignments"), json!({ "list": "wang" })))),
        2
    );
    let most = shared::api::MAX_CLASSES;
    assert_eq!(
        successes(&race(&teacher, most + 6, |it, _| it.post("/classes", json!({ "name": "3B" })))),
        most - 1
    );
}

#[test]
fn a_stage_is_opened_once_and_each_answer_counts_once() {
    let site = Site::start();
    let mei = site.sign_up("mei", "player");
    let mut xp = 0;
    for stage in 1..=4 {
        let opened = race(&mei, 8, |it, _| it.post("/attempts", json!({})));
        assert_eq!(distinct(&opened, "/id"), 1);
        let mut attempt = opened[0].json.clone();
        while let Some(word) = attempt["card"]["word"].as_str() {
            let verdicts = race(&mei, 6, |it, _| it.answer(&attempt, word));
            assert_eq!((successes(&verdicts), distinct(&verdicts, "")), (6, 1));
            xp += verdicts[0].json["xp"].as_u64().unwrap();
            attempt = verdicts[0].json["attempt"].clone();
        }
        assert_eq!(
            json!(["stages", "xp"].map(|it| mei[1].get("/me").json[it].take())),
            json!([stage, xp])
        );
    }
    let guest = site.guest();
    for _ in 0..5 {
        let attempt = guest[0].attempt(json!({ "list": "中考", "way": "flash" }));
        let verdicts = race(&guest, 6, |it, _| it.answer(&attempt, "x"));
        assert_eq!((successes(&verdicts), distinct(&verdicts, "")), (6, 1));
    }
}

#[test]
fn answers_from_several_rounds_all_reach_the_review_list_and_the_homework_and_a_test_is_handed_in_once()
 {
    let site = Site::start();
    let class = site.0[0].class("wang");
    let (pupil, homework) = (site.at_both(&class.pupils[0]), class.set(json!({})));
    let rounds = Vec::from_iter(
        (0..12).map(|_| pupil[0].attempt(json!({ "list": "wang", "way": "flash" }))),
    );
    assert_eq!(successes(&race(&pupil, 12, |it, n| it.answer(&rounds[n], "x"))), 12);
    let misses = |items: &Value| {
        items.as_array().unwrap().iter().map(|it| it["misses"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(misses(&class.row(homework, 0)["marks"]), 12);
    assert_eq!(misses(&class.teacher.get("/lists/wang/misses").json["items"]), 12);
    assert_eq!(misses(&pupil[1].get("/reviews").json["items"]), 12);

    for _ in 0..3 {
        let path = format!("/assignments/{}/test", class.set(json!({ "kind": "test" })));
        assert_eq!(
            successes(&race(&pupil, 8, |it, _| it
                .put(&path, json!({ "answers": ["a", "b", "c"], "hand_in": true })))),
            1
        );
    }
}

#[test]
fn a_run_is_stored_once_and_boards_seeds_and_the_quota_on_runs_stay_right() {
    let site = Site::start_with(&["--limit", "run-kilobytes=3"]);
    let app = &site.0[0];
    let players = ["mei", "jun", "lan", "bo"].map(|it| site.sign_up(it, "player"));
    for _ in 0..3 {
        let runs =
            players.each_ref().map(|it| runs::blocks(&app.ticket(&it[0]), Mode::Marathon, 0, 1).0);
        app.age_seeds();
        let sent =
            race(&site.guest(), 8, |_, n| players[n / 2][n % 2].post("/runs", runs[n / 2].clone()));
        assert_eq!((successes(&sent), distinct(&sent, "/run")), (8, 4));
    }
    assert_eq!(site.query("SELECT DISTINCT count FROM boards"), ["4"]);
    let yan = site.sign_up("yan", "player");
    let run = |n| runs::blocks(&json!({ "id": word(n), "seed": 1 }), Mode::Marathon, 0, 1).0;
    let stored: usize = (0..3)
        .map(|round| successes(&race(&yan, 2, |it, n| it.post("/runs", run(2 * round + n)))))
        .sum();
    assert_eq!(stored, 3);

    race(&yan, 12, |it, _| it.post("/seeds", json!({})));
    assert_eq!(
        site.query(
            "SELECT COUNT(*) FROM tickets JOIN users ON id = user_id WHERE username = 'yan'"
        ),
        ["6"]
    );
    let begun = race(&yan, 8, |it, n| it.post("/dailies/blocks", json!({ "nonce": word(10 + n) })));
    assert_eq!(
        (distinct(&begun, "/seed"), begun.iter().filter(|it| it.json["counts"] == true).count()),
        (1, 1)
    );
}

#[test]
fn matches_that_end_together_on_two_nodes_both_move_the_ratings() {
    let site = Site::start();
    let [mei, jun] = ["mei", "jun"].map(|it| site.sign_up(it, "player"));
    let codes = [0, 1].map(|node| mei[node].open_room(json!({ "game": "blocks" })));
    let mut sockets = [0, 1].map(|node| {
        [(&mei, "Mei"), (&jun, "Jun")].map(|(player, name)| {
            let mut socket = player[node].try_socket(&format!("?room={}", codes[node])).unwrap();
            assert_eq!(join(&mut socket, name), "standings");
            socket
        })
    });
    [0, 1].into_iter().for_each(|node| site.0[node].start_round(&mei[node], &codes[node]));
    sockets.iter_mut().for_each(|[_, jun]| _ = jun.until("arena"));
    sockets.iter_mut().for_each(|[_, jun]| jun.say("give_up"));
    let winner = |[mei, _]: &mut [_; 2]| final_standings(mei)[0]["rating"].clone();
    let changes = sockets.each_mut().map(winner);
    let gained: i64 = changes.iter().map(|it| it["change"].as_i64().unwrap()).sum();
    let rating = site.query(
        "SELECT ROUND(rating) || ' after ' || matches FROM ratings ORDER BY rating DESC LIMIT 1",
    );
    assert_eq!(rating, [format!("{} after 2", 1500 + gained)]);
}

#[test]
fn what_an_admin_deletes_or_bans_under_a_player_breaks_no_request_and_leaves_no_sign_in() {
    let site = Site::start();
    let admin = site.admin();
    for round in 0..5 {
        let (name, list) = (format!("pupil{round}"), word(round));
        let pupil = site.sign_up(&name, "player");
        admin[0].import(&format!("list={list}"), format!("{list}a\n{list}b")).expect(200);
        let rounds = Vec::from_iter((0..8).map(|_| pupil[0].attempt(json!({ "list": list }))));
        race(&pupil, 12, |it, n| match n {
            8 => admin[0].delete(&format!("/lists/{list}")),
            9 => admin[1].delete(&format!("/words/{list}a")),
            10 => it.sign_in(&name, PASSWORD),
            11 if round % 2 == 0 => admin[1].delete(&format!("/users/{name}")),
            11 => admin[1].patch(&format!("/users/{name}"), json!({ "banned": true })),
            _ => it.answer(&rounds[n], "x"),
        });
    }
    assert_eq!(site.query("SELECT hash FROM tokens WHERE user_id > 1"), [""; 0]);
    assert_eq!(site.guest()[0].get("/users").json["total"], 0);
}
