//! `kill -9` and backups, in the middle of every kind of write.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use shared::games::blocks::Mode;

use crate::support::{Client, PASSWORD, Sandbox, TestApp, eventually, runs};

pub const NO_QUOTAS: [&str; 2] = [
    "--limit",
    "words=9000000,list-words=9000000,lists=9000,sign-ups-per-hour=99000,rounds-per-hour=9000000",
];

/// A client that has this header takes a 503 as it would a server that has gone.
pub const EXPECTS_OUTAGE: &str = "expects-outage";

/// Each kind of write, and a query for the names of all that were made.
pub const KINDS: [(Write, &str); 5] = [
    (sign_up, "SELECT username FROM users"),
    (import, "SELECT name FROM lists"),
    (run, "SELECT key FROM runs"),
    (battle, "SELECT battle FROM battle_sides"),
    (answer, "SELECT attempt_id FROM attempt_words WHERE typed IS NOT NULL"),
];
/// Each finds what a write that was only half made would leave.
const HALF_MADE: [&str; 6] = [
    "SELECT role FROM ranked_users AS it WHERE count <> (SELECT COUNT(*) FROM users WHERE role = it.role)",
    "SELECT name FROM lists WHERE name LIKE 'unit%' AND 1200 <> (SELECT COUNT(*) FROM list_words WHERE list_id = id)",
    "SELECT username FROM users WHERE role = 'setter' AND (
        words <> 1200 * (SELECT COUNT(*) FROM lists WHERE owner_id = users.id)
        OR words <> (SELECT COUNT(*) FROM words WHERE author_id = users.id))",
    "SELECT key FROM runs WHERE id NOT IN (SELECT run_id FROM replays) OR key IN (SELECT key FROM tickets)",
    "SELECT key FROM runs WHERE merit > (SELECT COALESCE(MAX(merit), -1) FROM bests)",
    "SELECT battle FROM battle_sides GROUP BY battle HAVING COUNT(*) <> 2",
];

const DAMAGED_FILE: &str = "SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'
    UNION ALL SELECT \"table\" FROM pragma_foreign_key_check";

/// Makes the write of this number, and gives its name once the server has acknowledged it.
pub type Write = fn(&[Client; 3], u32) -> Option<String>;

fn post(client: &Client, path: &str, body: impl ToString) -> Option<Value> {
    loop {
        let reply = client.try_send("POST", &format!("/api/v1{path}"), body.to_string()).ok()?;
        match reply.json["code"].as_str() {
            None => return Some(reply.json),
            Some("run_too_soon") => thread::sleep(Duration::from_millis(20)),
            Some("database_unavailable" | "server_busy")
                if client.headers.iter().any(|it| it.0 == EXPECTS_OUTAGE) =>
            {
                return None;
            }
            Some(_) => panic!("{}", reply.text),
        }
    }
}

fn sign_up([anyone, ..]: &[Client; 3], number: u32) -> Option<String> {
    let name = format!("pupil{number}");
    let form =
        json!({ "username": name, "nickname": name, "password": PASSWORD, "role": "player" });
    post(anyone, "/accounts", form).map(|_| name)
}

fn import([setter, ..]: &[Client; 3], number: u32) -> Option<String> {
    let letters = |n: u32| String::from_iter(n.to_string().bytes().map(|it| char::from(it + 49)));
    let words = (0..1200).map(|it| format!("zq{}z{}\n", letters(number), letters(it)));
    let name = format!("unit{number}");
    post(setter, &format!("/bank/import?list={name}"), String::from_iter(words)).map(|_| name)
}

fn run([_, player, _]: &[Client; 3], _: u32) -> Option<String> {
    let ticket = post(player, "/seeds", "{}")?["items"][0].clone();
    post(player, "/seeds", json!({ "begun": [{ "id": ticket["id"], "save": "test" }] }))?;
    let result = post(player, "/runs", runs::blocks(&ticket, Mode::Marathon, 0, 1).0)?;
    assert_eq!(result["ranked"], true);
    Some(ticket["id"].as_str()?.into())
}

fn answer([_, player, _]: &[Client; 3], _: u32) -> Option<String> {
    let attempt = post(player, "/attempts", json!({ "list": "中考" }))?;
    let id = attempt["id"].as_str()?;
    post(player, &format!("/attempts/{id}/answers"), json!({ "index": 0, "text": "x" }))
        .map(|_| id.into())
}

fn battle([_, one, other]: &[Client; 3], _: u32) -> Option<String> {
    let mut sockets = [one.connect("").ok()?, other.connect("").ok()?];
    for (wanted, reply) in [("idle elsewhere", "take_over queue"), ("battle", "give_up")] {
        for socket in &mut sockets {
            socket.try_until(wanted)?;
            reply.split(' ').try_for_each(|it| socket.try_say(it))?;
        }
    }
    Some(sockets[0].try_until("result")?["id"].as_str()?.into())
}

pub fn check(sandbox: &Sandbox, acknowledged: &[Vec<String>; 5]) {
    for ((_, all), names) in KINDS.iter().zip(acknowledged) {
        let all = HashSet::<String>::from_iter(sandbox.query(all));
        assert_eq!(names.iter().find(|&it| !all.contains(it)), None, "it was lost");
    }
    for query in
        HALF_MADE.into_iter().chain(sandbox.database_url().is_none().then_some(DAMAGED_FILE))
    {
        assert_eq!(sandbox.query(query), [""; 0], "{query}");
    }
}

#[test]
fn twenty_kills_lose_nothing_acknowledged_and_backups_under_that_load_are_whole() {
    let options = NO_QUOTAS;
    let mut app = TestApp::start_with(&options);
    let people = [("teacher", "setter"), ("mei", "player"), ("jun", "player")];
    let people = people.map(|(name, role)| app.sign_up(name, role));
    let (numbers, acknowledged) = (AtomicU32::new(0), Mutex::new([const { Vec::new() }; 5]));
    let so_far = || acknowledged.lock().unwrap().clone();
    let (mut chance, mut backups) = (fastrand::Rng::with_seed(1), Vec::new());

    for round in 1..=20 {
        let (people, before) = (&people.each_ref().map(|it| it.at(&app.server.address)), so_far());
        let (numbers, acknowledged) = (&numbers, &acknowledged);
        thread::scope(|scope| {
            for (kind, (write, _)) in KINDS.into_iter().enumerate() {
                scope.spawn(move || {
                    while let Some(name) = write(people, numbers.fetch_add(1, Ordering::Relaxed)) {
                        acknowledged.lock().unwrap()[kind].push(name);
                    }
                });
            }
            // The writers stop only when the server does, so it must go even if this fails.
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                eventually(|| {
                    so_far().iter().zip(&before).all(|(now, then)| now.len() > then.len())
                });
                // A copy from PostgreSQL is slow in a debug build, and slower the more there is.
                if round % 10 == 0 && app.sandbox.database_url().is_none() || round == 2 {
                    backups.push((so_far(), app.sandbox.output(&["backup"])));
                }
                thread::sleep(Duration::from_millis(chance.u64(..200)));
            }));
            app.server.kill();
            outcome.unwrap();
        });
        app.restart(&options);
    }

    check(&app.sandbox, &so_far());
    for (acknowledged, file) in backups {
        let other = Sandbox::new();
        other.output(&["restore", app.sandbox.path(file.trim()).to_str().unwrap()]);
        check(&other, &acknowledged);
        people[1].at(&other.start().address).get("/me/export").expect(200);
    }
    println!("acknowledged: {:?}", so_far().map(|it| it.len()));
}
