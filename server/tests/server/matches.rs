//! Finished matches: who can read them, and for how long.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, Room, eventually, final_standings, join};

/// Ann, an account, gets one of two words right, a guest gets both, and another is absent. Gives Ann, and the match's id.
fn play(room: &Room) -> (Client, String) {
    let ann = room.app.sign_up("ann", "player");
    let (mut socket, mut guest, mut screen) =
        (room.enter(&ann), room.seat(1, "=Bob"), room.enter(&room.host));
    join(&mut socket, "Ann");
    room.seat(2, "Cy").close();
    while screen.until("standings")["players"][2]["online"] != false {}
    room.start();
    [true, false].into_iter().for_each(|it| drop(socket.play(1, it)));
    guest.play(2, true);
    final_standings(&mut guest);
    let listed = room.host.get("/matches").expect(200).json;
    (ann, listed["items"][0]["id"].as_str().expect("it is stored before it is shown").into())
}

fn answers(finished: &Value) -> Vec<usize> {
    finished["detail"]["plays"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["answers"].as_array().unwrap().len())
        .collect()
}

#[test]
fn a_match_outlasts_a_crash_and_only_its_host_sees_everyones_answers() {
    let mut room = Room::open(json!({ "words": 2 }));
    let (ann, id) = play(&room);
    room.app.restart(&[]);
    let (path, [host, ann]) =
        (format!("/matches/{id}"), [&room.host, &ann].map(|it| it.at(&room.app.server.address)));

    let finished = host.get(&path).expect(200).json;
    let players = finished["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["name"], it["rank"], it["absent"]]));
    assert_eq!(
        Value::from_iter(players),
        json!([["=Bob", 1, null], ["Ann", 2, null], ["Cy", null, true]])
    );
    assert_eq!((answers(&finished), &finished["list"]), (vec![2, 2], &json!("Unit 1")));
    assert_eq!(answers(&ann.get(&path).expect(200).json), [0, 2]);
    assert_eq!(
        answers(&room.app.guest().get(&format!("{path}?guest={:016}", 1)).expect(200).json),
        [2, 0]
    );
    ann.get(&format!("{path}/results")).refused(403, "not_yours");

    let stranger = room.app.sign_up("dan", "player");
    stranger.get(&path).refused(404, "match_not_found");
    assert_eq!([&stranger, &ann].map(|it| it.get("/matches").json["total"].clone()), [0, 1]);
}

#[test]
fn the_download_has_the_date_and_headings_in_the_hosts_language() {
    let room = Room::open(json!({ "words": 2 }));
    let (_, id) = play(&room);
    let today = room.host.get("/dailies").string("day").to_owned();
    for (language, headings, absent) in
        [("en", r#""Date","Round","List""#, "Absent"), ("zh", r#""日期","轮次","词表""#, "缺席")]
    {
        let file = room
            .host
            .with("accept-language", language)
            .get(&format!("/matches/{id}/results"))
            .expect(200)
            .text;
        let lines = Vec::from_iter(file.trim_start_matches('\u{feff}').lines());
        assert!(
            lines[0].starts_with(headings)
                && lines[1].contains("'=Bob")
                && lines[3].contains(absent),
            "{file}"
        );
        assert!(lines.len() == 4 && lines[1].starts_with(&format!("\"{today} ")), "{file}");
    }
}

#[test]
fn a_match_goes_with_an_export_and_a_deletion_and_keeps_an_unlisted_name_private() {
    let room = Room::open(json!({ "words": 2 }));
    let (ann, id) = play(&room);
    let names = || {
        Vec::from_iter(
            room.host.get(&format!("/matches/{id}")).json["players"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["name"].clone()),
        )
    };
    assert_eq!(answers(&ann.get("/me/export").json["matches"][0]), [0, 2]);

    ann.patch("/me", json!({ "listed": false, "nickname": "Other" })).expect(200);
    assert_eq!(names()[1], ann.get("/me").json["standing"]["alias"]);
    let delete = |client: &Client| {
        client.send("DELETE", "/me", json!({ "password": PASSWORD }).to_string()).expect(204)
    };
    delete(&ann);
    assert_eq!(names(), ["=Bob", "Cy"]);
    delete(&room.host);
    room.app.admin.get(&format!("/matches/{id}")).refused(404, "match_not_found");
}

#[test]
fn a_match_expires_after_180_days() {
    let room = Room::open(json!({ "words": 2 }));
    let path = format!("/matches/{}", play(&room).1);
    room.app.server.skip(Duration::from_hours(179 * 24));
    room.app.admin.get(&path).expect(200);
    room.app.server.skip(Duration::from_hours(2 * 24));
    eventually(|| {
        room.app.server.skip(Duration::from_mins(10));
        room.app.admin.get(&path).status == 404
    });
}

#[test]
fn closing_a_room_stores_its_round_unless_that_is_still_counting_down() {
    for (has_begun, stored) in [(false, 0), (true, 1)] {
        let room = Room::open(json!({}));
        let mut mei = room.seat(0, "Mei");
        room.host.post(&room.path("/round"), json!({})).expect(204);
        if has_begun {
            room.app.skip_countdown();
            mei.until("word");
        }
        room.host.delete(&room.path("")).expect(204);
        assert_eq!(room.host.get("/matches").json["total"], stored);
    }
}
