//! A class of three, with its teacher and a list of three words.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Client, Reply, TestApp};

pub const DAY: Duration = Duration::from_hours(24);
pub const ROSTER: &str = "学号,姓名\n10,王芳\n9,李明\n11,王芳";

pub struct Class {
    pub teacher: Client,
    pub id: u64,
    /// In the order of the roster. They call by tokens, which outlast any wait.
    pub pupils: [Client; 3],
    pub usernames: [String; 3],
}

impl TestApp {
    /// One who came by an invitation.
    pub fn teacher(&self, username: &str) -> Client {
        let code = self.admin.post("/invitations", json!({})).expect(200).json["code"].take();
        let new = json!({ "code": code, "username": username, "nickname": username, "password": "open sesame" });
        self.guest().with_cookies(&self.guest().post("/teachers", new).expect(200)).by_token()
    }

    /// Its teacher has a list of the teacher's name.
    pub fn class(&self, teacher: &str) -> Class {
        let (name, teacher) = (teacher, self.teacher(teacher));
        teacher.import(&format!("list={name}"), "horse,马\nsheep,绵羊\nduck,鸭子").expect(200);
        let made =
            teacher.post("/classes", json!({ "name": "3A", "names": ROSTER })).expect(201).json;
        let field = |place: usize, name: &str| made["created"][place][name].as_str().unwrap();
        let pupils = [0, 1, 2]
            .map(|it| self.sign_in(field(it, "username"), field(it, "password")).by_token());
        Class {
            teacher,
            id: made["id"].as_u64().unwrap(),
            pupils,
            usernames: [0, 1, 2].map(|it| field(it, "username").into()),
        }
    }

    pub fn by_card(&self, code: &str) -> Reply {
        self.guest().post("/session/card", json!({ "code": code }))
    }
}

impl Class {
    pub fn path(&self, below: &str) -> String {
        format!("/classes/{}{below}", self.id)
    }

    pub fn pupil_path(&self, pupil: usize, below: &str) -> String {
        self.path(&format!("/pupils/{}{below}", self.usernames[pupil]))
    }

    /// Sets the teacher's own list, unless `new` has `missed_in`. Returns the assignment's id.
    pub fn set(&self, mut new: Value) -> u64 {
        if new.get("missed_in").is_none() && new.get("list").is_none() {
            new["list"] = self.teacher.get("/me").json["username"].take();
        }
        self.teacher.post(&self.path("/assignments"), new).expect(201).json["id"].as_u64().unwrap()
    }

    /// One pupil's row of a report.
    pub fn row(&self, assignment: u64, pupil: usize) -> Value {
        let report =
            self.teacher.get(&format!("/assignments/{assignment}/report")).expect(200).json;
        report["items"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["username"] == self.usernames[pupil])
            .unwrap()
            .clone()
    }

    pub fn card(&self, pupil: usize) -> String {
        let cards = self.teacher.post(&self.path("/cards"), json!({})).expect(200).json;
        let card = cards["items"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["pupil"]["username"] == self.usernames[pupil]);
        card.unwrap()["code"].as_str().unwrap().into()
    }

    pub fn change(&self, change: Value) -> Value {
        self.teacher.patch(&self.path(""), change).expect(200).json["class"].take()
    }
}

impl Client {
    /// Plays a round of an assignment, in a way whose answer is the word. `misses` has a wrong answer for some words, given once.
    pub fn do_round(&self, assignment: u64, way: &str, misses: &[(&str, &str)]) {
        let (mut attempt, mut misses) =
            (self.attempt(json!({ "homework": assignment, "way": way })), misses.to_vec());
        while let Some(word) = attempt["card"]["word"].as_str() {
            let text =
                misses.iter().position(|it| it.0 == word).map_or(word, |it| misses.remove(it).1);
            attempt = self.answer(&attempt, text).expect(200).json["attempt"].take();
        }
    }
}
