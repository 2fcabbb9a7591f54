//! `kill -9` and backups, in the middle of every kind of write.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use shared::games::blocks::Mode;

use crate::support::{Client, PASSWORD, Sandbox, Socket, TestApp, eventually, runs};

pub const NO_QUOTAS: [&str; 2] = [
    "--limit",
    "words=9000000,list-words=9000000,lists=9000,sign-ups-per-hour=99000,rounds-per-hour=9000000",
];

/// A client that has this header takes a 503 as it would a server that has gone.
pub const EXPECTS_OUTAGE: &str = "expects-outage";

/// Each kind of write, and a query for the names of all that were made.
const KINDS: [(Write, &str); 5] = [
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
type Write = fn(&[Client; 3], u32) -> Option<String>;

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
    let (one, other) = (one.connect("").ok()?, other.connect("").ok()?);
    thread::scope(|scope| {
        let theirs = scope.spawn(|| give_up_a_battle(other));
        give_up_a_battle(one).or(theirs.join().unwrap())
    })
}

/// It begins wherever an outage left the player, and ends at whatever one may bring: a refusal, a void battle, or an
/// opponent who never comes.
fn give_up_a_battle(mut socket: Socket) -> Option<String> {
    let mut has_begun = false;
    loop {
        let message = socket.try_next()?;
        match message["type"].as_str()? {
            "elsewhere" => socket.say("take_over"),
            "idle" => socket.say("queue"),
            "battle" => {
                socket.say("give_up");
                has_begun = true;
            }
            "result" if has_begun => return Some(message["id"].as_str()?.into()),
            // It is that of a battle which ended as the socket opened.
            "result" => socket.say("queue"),
            "waiting" if message["alone"] == true => return None,
            "error" | "void" => return None,
            _ => {}
        }
    }
}

/// Writers of every kind, who keep on through outages.
#[derive(Default)]
pub struct Load {
    numbers: AtomicU32,
    acknowledged: Mutex<[Vec<String>; KINDS.len()]>,
}

impl Load {
    /// `people` gives the clients for each write's number. The writers stop when `meanwhile` returns or fails.
    pub fn during(&self, people: impl Fn(u32) -> [Client; 3] + Sync, meanwhile: impl FnOnce()) {
        let is_over = AtomicBool::new(false);
        let keep_writing = |kind: usize| {
            while !is_over.load(Ordering::Relaxed) {
                let number = self.numbers.fetch_add(1, Ordering::Relaxed);
                match KINDS[kind].0(&people(number), number) {
                    Some(name) => self.acknowledged.lock().unwrap()[kind].push(name),
                    None => thread::sleep(Duration::from_millis(50)),
                }
            }
        };
        thread::scope(|scope| {
            (0..KINDS.len()).for_each(|kind| drop(scope.spawn(move || keep_writing(kind))));
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(meanwhile));
            is_over.store(true, Ordering::Relaxed);
            outcome.unwrap();
        });
    }

    pub fn so_far(&self) -> [Vec<String>; KINDS.len()] {
        self.acknowledged.lock().unwrap().clone()
    }

    pub fn wait_for_one_of_each(&self) {
        for (kind, before) in self.so_far().iter().enumerate() {
            println!("waiting for one more of: {}", KINDS[kind].1);
            eventually(|| self.acknowledged.lock().unwrap()[kind].len() > before.len());
        }
    }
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
    let (load, address) = (Load::default(), Mutex::new(app.server.address.clone()));
    let (mut chance, mut backups) = (fastrand::Rng::with_seed(1), Vec::new());

    let at_server = |_| {
        let address = address.lock().unwrap();
        people.each_ref().map(|it| it.at(&address))
    };
    load.during(at_server, || {
        for round in 1..=20 {
            load.wait_for_one_of_each();
            // A copy from PostgreSQL is slow in a debug build, and slower the more there is.
            if round % 10 == 0 && app.sandbox.database_url().is_none() || round == 2 {
                backups.push((load.so_far(), app.sandbox.output(&["backup"])));
            }
            thread::sleep(Duration::from_millis(chance.u64(..200)));
            // The writers wait, since another test's server may take the port that is freed.
            let mut address = address.lock().unwrap();
            app.restart(&options);
            address.clone_from(&app.server.address);
        }
    });

    check(&app.sandbox, &load.so_far());
    for (acknowledged, file) in backups {
        let other = Sandbox::new();
        other.output(&["restore", app.sandbox.path(file.trim()).to_str().unwrap()]);
        check(&other, &acknowledged);
        people[1].at(&other.start().address).get("/me/export").expect(200);
    }
    println!("acknowledged: {:?}", load.so_far().map(|it| it.len()));
}
