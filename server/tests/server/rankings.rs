//! Setters' XP, and ranking and searching people.

use serde_json::{Value, json};

use crate::support::TestApp;

#[test]
fn a_setter_earns_a_new_words_length_by_any_route_and_loses_it_with_the_word() {
    let app = TestApp::start();
    let mei = app.sign_up("mei", "setter");
    let figures = || json!(["words", "xp", "level"].map(|it| mei.get("/me").json[it].clone()));
    mei.add("quokka").expect(201);
    mei.add("Quokka").expect(409);
    mei.import("dry_run", "numbat").expect(200);
    mei.import("list=Mine", "numbat\napple\nsea otter").expect(200);
    mei.put("/lists/Mine/words/crème brûlée", json!({})).expect(200);
    assert_eq!(figures(), json!([4, 33, 3]));

    mei.patch("/words/sea otter", json!({ "word": "zzq" })).expect(200);
    mei.delete("/words/zzq").expect(204);
    assert_eq!(figures(), json!([3, 24, 3]));
    app.admin.delete("/words/numbat").expect(204);
    assert_eq!(figures(), json!([2, 18, 2]));
    app.admin.delete("/users/mei/words").expect(200);
    assert_eq!(figures(), json!([0, 0, 1]));

    app.admin.add("bilby").expect(201);
    assert_eq!(
        json!(["words", "xp"].map(|it| app.admin.get("/me").json[it].clone())),
        json!([1, 0])
    );
}

#[test]
fn every_column_sorts_either_way_and_my_rank_is_my_place_in_it() {
    let app = TestApp::start();
    // Cy has passed the most stages, and lost the most XP; Al and Di are level in everything.
    let players =
        [("al", 1, 0), ("bo", 2, 0), ("cy", 3, 6), ("di", 1, 0)].map(|(name, stages, misses)| {
            let player = app.sign_up(name, "player");
            (0..stages).for_each(|_| drop(player.pass_attempt(json!({}))));
            (0..misses).for_each(|_| drop(player.answer(&player.attempt(json!({})), "")));
            (name, player)
        });
    app.sign_up("ed", "setter").add("quokka").expect(201);
    for (query, expected) in [
        ("", "cy bo al di"),
        ("sort=stages&order=asc", "di al bo cy"),
        ("sort=xp", "bo cy al di"),
        ("sort=level&order=desc", "bo cy al di"),
        ("sort=username&order=desc", "di cy bo al"),
        ("sort=nickname", "al bo cy di"),
    ] {
        let names = app.guest().column(&format!("/users?role=player&{query}"), "username");
        assert_eq!(names.join(" "), expected, "{query}");
        for (name, player) in &players {
            let place = names.iter().position(|it| it == name).unwrap() + 1;
            assert_eq!(
                player.get(&format!("/me/rank?{query}")).json["rank"],
                place,
                "{name} {query}"
            );
        }
    }
    assert_eq!(app.admin.get("/me/rank").json["rank"], Value::Null);

    for (query, expected) in [
        ("min_level=2", "bo cy"),
        ("max_level=1&min_xp=6", "ed"),
        ("min_stages=1&max_stages=2&max_xp=10", "al di"),
        ("min_words=1&max_words=1", "ed"),
    ] {
        assert_eq!(app.guest().column(&format!("/users?{query}"), "username").join(" "), expected);
    }
    let ed = json!({ "username": "ed", "nickname": "ed", "listed": true, "role": "setter", "level": 1, "xp": 6, "stages": 0, "words": 1 });
    assert_eq!(players[0].1.get("/users?role=setter").json, json!({ "items": [ed], "total": 1 }));
}

#[test]
fn a_rankings_total_follows_sign_ups_bans_and_deletions() {
    let app = TestApp::start();
    let total =
        |query: &str| app.guest().get(&format!("/users?limit=1&{query}")).json["total"].clone();
    for (name, role) in [("al", "player"), ("bo", "player"), ("cy", "player"), ("di", "setter")] {
        app.sign_up(name, role);
    }
    assert_eq!(["", "role=player", "role=admin"].map(total), [4, 3, 0]);
    for name in ["al", "al", "bo"] {
        app.admin.patch(&format!("/users/{name}"), json!({ "banned": true })).expect(200);
    }
    assert_eq!(total("role=player"), 1);
    app.admin.patch("/users/bo", json!({ "banned": false })).expect(200);
    for name in ["al", "cy"] {
        app.admin.delete(&format!("/users/{name}")).expect(204);
    }
    assert_eq!(total("role=player"), 1);
}
