//! The plan of every statement in `store`: none may read a whole table by accident, or read anything
//! whole once for each row of something else.

#![cfg(unix)]

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};

use regex::Regex;
use serde_json::{Value, json};

use crate::support::TestApp;
use crate::support::runs::word_link;
use crate::support::walk::KnownValues;

/// These have a row or two.
const SMALL_TABLES: [&str; 4] = ["instance", "ranked_users", "sqlite_schema", "_sqlx_migrations"];

/// The statements that are meant to read a whole table, by the table and a part of their text.
const WHOLE_READS: [(&str, &str); 10] = [
    // Browsing, searching and exporting, which read without holding anyone up.
    ("words", "AND list_id = 0 WHERE"),
    ("lists", "FROM lists WHERE lists.id = "),
    ("users", "FROM users WHERE TRUE"),
    ("users", "FROM users WHERE NOT banned AND role <> 'admin'"),
    ("tokens", "WHERE name IS NOT NULL ORDER BY"),
    ("classes", "FROM classes WHERE TRUE ORDER"),
    // Only on a family's server, which has one or two.
    ("classes", "WHERE (SELECT family FROM instance) AND"),
    // Housekeeping, which reads only a small index.
    ("matches", "SUM(replay_bytes) OVER"),
    // Once, at the start of a release that has a new edition of the built-in words.
    ("words", "FROM words WHERE frequency_rank IS NOT NULL"),
    // Once, at the start of a release that knows more adult words.
    ("attempts", "DELETE FROM attempts WHERE stage IS NOT NULL"),
];

/// An index on one of these alone still leaves thousands of rows, which is too many for each row of a batch.
const WIDE_SEARCHES: [&str; 3] = ["(author_id=?)", "(role=?)", "(list_id=?)"];

fn tidy(sql: &str) -> String {
    Vec::from_iter(sql.split_whitespace()).join(" ")
}

/// A class's whole life.
fn teach(app: &TestApp) {
    let (class, second) = (app.class("wang"), app.sign_up("zhao", "player").by_token());
    let (teacher, [ann, ..], none) = (&class.teacher, &class.pupils, || json!({}));
    second.post("/teachers", app.admin.post("/invitations", none()).json).expect(200);
    teacher.post(&class.path("/teachers"), json!({ "username": "zhao" })).expect(204);
    teacher.delete(&class.path("/teachers/zhao")).expect(204);
    app.admin.patch("/users/zhao", json!({ "role": "player" })).expect(200);
    app.admin.post(&class.path("/pupils"), json!({ "usernames": ["zhao"] })).expect(200);
    teacher.patch(&class.path("/pupils/zhao"), json!({ "name": "Zhao" })).expect(204);
    teacher.delete(&class.path("/pupils/zhao")).expect(204);
    let code = class.change(json!({ "joinable": true, "daily_minutes": 5 }))["join_code"].take();
    app.guest().post("/me/classes", json!({ "code": code, "name": "Chen" })).expect(204);
    app.by_card(&class.card(0)).expect(200);
    app.admin.patch("/settings", json!({ "family": true })).expect(200);
    app.guest()
        .with_cookies(&teacher.post(&class.path("/devices"), none()))
        .get("/children")
        .expect(200);
    teacher.delete(&class.path("/devices")).expect(204);

    let [work, test] = [class.set(none()), class.set(json!({ "kind": "test" }))];
    ann.do_round(work, "meaning", &[]);
    ann.put(&format!("/assignments/{test}/test"), json!({ "answers": ["", "", ""] })).expect(204);
    ann.post("/allowance", none()).expect(200);
    ann.get("/me/classes").expect(200);
    ann.get("/users?q=a").expect(200);
    teacher.patch(&format!("/assignments/{test}"), json!({ "closed": true })).expect(200);
    teacher.delete(&format!("/assignments/{test}")).expect(204);
    ["/week", "/export"].into_iter().for_each(|it| drop(teacher.get(&class.path(it)).expect(200)));
    teacher.get("/classes").expect(200);
    teacher.delete(&class.path("")).expect(204);
}

/// Has a server do all that it can, and gives each statement that it logged.
fn statements_run() -> (TestApp, BTreeSet<String>) {
    let mut app = TestApp::start_by(|sandbox| {
        sandbox.query("UPDATE instance SET bank_edition = 1");
        let mut serve = sandbox.serve();
        serve.env("RECESS_LOG", "trace").stderr(File::create(sandbox.path("log")).unwrap());
        serve
    });
    let (mei, teacher) =
        (app.sign_up("mei", "player").by_token(), app.setter("teacher").by_token());
    let waiting = app.sign_up("waiting", "setter").by_token();
    for client in [&waiting, &teacher] {
        for options in ["dry_run=true", "", "", "replace=true"] {
            client
                .import(&format!("list=Week 1&{options}"), "numbat 袋食蚁兽\napple 苹果\nMay")
                .expect(200);
        }
    }
    teacher.import("", "numbat 食蚁兽").expect(200);
    app.admin.patch("/users/waiting", json!({ "approved": true })).expect(200);
    mei.answer(&mei.attempt(json!({ "list": "Week 1" })), "x").expect(200);
    teacher.patch("/lists/Week 1/words/apple", json!({ "word": "apply" })).expect(200);
    teacher.put("/lists/Week 1/words/numbt", json!({})).expect(200);
    teacher.patch("/words/numbt", json!({ "word": "apply" })).expect(200);
    mei.attempt(json!({ "list": "Week 1", "unit": 1, "way": "mixed" }));
    app.guest().attempt(json!({ "review": true, "met": [{ "word": "dog", "strength": 0 }] }));
    app.guest().get("/audio/own-0.wav").expect(404);
    let leaving = app.setter("leaving");
    leaving.add("bilby").expect(201);
    app.admin.delete("/users/leaving/words").expect(200);
    app.marathon(&mei, 1);
    teach(&app);
    teacher.import("list=Pets", "dog\ncat\npig").expect(200);
    for list in ["Pets", "小学"] {
        mei.post("/runs", json!(word_link(&mei, json!({ "list": list }), 50).run())).expect(200);
    }

    let [usernames, lists, words, ids] =
        ["waiting", "Week 1", "numbat", "1"].map(|it| vec![it.to_owned()]);
    let known_values = KnownValues { usernames, lists, words, rooms: ids.clone(), ids };
    for client in [&app.guest(), &mei, &teacher, &app.admin] {
        known_values.walk(client);
    }
    app.server.signal("TERM");
    app.server.child.wait().unwrap();

    let log = fs::read_to_string(app.sandbox.path("log")).unwrap();
    let statement = |line: &str| {
        let line: Value = serde_json::from_str(line).ok()?;
        line["statement"].as_str().map(tidy)
    };
    let is_query = Regex::new("^(SELECT|INSERT|UPDATE|DELETE|WITH) ").unwrap();
    (app, log.lines().filter_map(statement).filter(|it| is_query.is_match(it)).collect())
}

/// Each string in `store` that starts a statement or its `FROM`.
fn statements_written() -> Vec<String> {
    let literal =
        Regex::new(r#""((?:SELECT |INSERT |UPDATE |DELETE |WITH |FROM |\{WITH_NEW\})[^"]*)""#)
            .unwrap();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/store")).unwrap();
    // The rest read PostgreSQL's own tables.
    let files = files.map(|it| it.unwrap().path()).filter(|it| {
        it.is_file() && !["schema.rs", "transfer.rs"].iter().any(|name| it.ends_with(name))
    });
    let source = String::from_iter(files.map(|it| fs::read_to_string(it).unwrap()));
    literal
        .captures_iter(&source)
        .map(|it| tidy(&it[1].replace("\\n", " ")))
        .filter(|it| !it.starts_with("SELECT pg_"))
        .collect()
}

/// Each step's parent and its text.
fn plan(database: &rusqlite::Connection, sql: &str) -> rusqlite::Result<Vec<(i64, String)>> {
    let mut explain = database.prepare(&format!("EXPLAIN QUERY PLAN {sql}"))?;
    explain.raw_query().mapped(|step| Ok((step.get("parent")?, step.get("detail")?))).collect()
}

/// The steps of a plan that would grow slow with the database.
fn faults(sql: &str, plan: &[(i64, String)]) -> Vec<String> {
    let made = plan.iter().filter_map(|(_, step)| {
        step.strip_prefix("CO-ROUTINE ").or(step.strip_prefix("MATERIALIZE "))
    });
    let made = HashSet::<_>::from_iter(made);
    let (mut loops, mut faults) = (HashSet::new(), Vec::new());
    for (parent, step) in plan {
        let [verb @ ("SCAN" | "SEARCH"), table, ..] = Vec::from_iter(step.split(' '))[..] else {
            continue;
        };
        let is_inner = !loops.insert(parent);
        let is_stored = !made.contains(table)
            && !step.contains("VIRTUAL TABLE")
            && !step.contains("CONSTANT ROW");
        let is_lookup = sql.contains("words.id IN (");
        let is_meant = SMALL_TABLES.contains(&table)
            || !is_inner
                && !is_lookup
                && WHOLE_READS.iter().any(|it| it.0 == table && sql.contains(it.1));
        let is_wide =
            is_inner && sql.contains("_each(") && WIDE_SEARCHES.iter().any(|it| step.ends_with(it));
        if step.contains("AUTOMATIC")
            || is_wide
            || verb == "SCAN" && (is_inner || is_stored) && !is_meant
        {
            faults.push(format!("{step}, in: {sql}"));
        }
    }
    faults
}

#[test]
fn no_statement_reads_more_than_it_needs() {
    let (app, mut statements) = statements_run();
    let database = &app.sandbox.sqlite();
    let slot = Regex::new(r"\{[^}]*\}").unwrap();
    let mut found = Vec::new();
    for written in statements_written() {
        if !statements.iter().any(|run| slot.split(&written).all(|part| run.contains(part.trim())))
        {
            match plan(database, &written) {
                Ok(_) => _ = statements.insert(written),
                Err(_) => found.push(format!("make this test run: {written}")),
            }
        }
    }
    assert!(statements.len() > 150);
    for sql in &statements {
        found.extend(faults(sql, &plan(database, sql).unwrap()));
    }
    assert!(found.is_empty(), "{}", found.join("\n\n"));

    for test in ["word = new.value", "word = new.value AND author_id = 3"] {
        let slow = format!("SELECT * FROM json_each('[]') AS new CROSS JOIN words WHERE {test}");
        assert_eq!(faults(&slow, &plan(database, &slow).unwrap()).len(), 1, "{test}");
    }
}

/// No plan shows what a deletion does to the rows that refer to it.
#[test]
fn every_foreign_key_has_an_index() {
    let unindexed = TestApp::start().sandbox.query(
        "SELECT tables.name || '.' || keys.\"from\"
        FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys
        WHERE type = 'table' AND keys.\"from\" NOT IN (
            SELECT columns.name FROM pragma_index_list(tables.name) AS indexes, pragma_index_info(indexes.name) AS columns
            WHERE seqno = 0)",
    );
    assert_eq!(unindexed, [""; 0]);
}
