//! A server with one room, whose host is the player `teacher` and whose list has four words.

use serde_json::{Value, json};

use super::app::TestApp;
use super::client::Client;
use super::socket::Socket;

pub struct Room {
    pub app: TestApp,
    pub host: Client,
    pub code: String,
}

impl Room {
    pub fn open(mut rules: Value) -> Self {
        let app = TestApp::start();
        let words = "otter,水獭\nice cream,冰淇淋 (ice cream)\nbadger,獾\nheron,鹭";
        app.admin.import("list=Unit%201", words).expect(200);
        let host = app.sign_up("teacher", "player");
        rules["list"] = json!("unit 1");
        let code = host.open_room(rules);
        Self { app, host, code }
    }

    pub fn path(&self, route: &str) -> String {
        format!("/live/rooms/{}{route}", self.code)
    }

    /// A guest's socket, on the device of this number.
    pub fn visit(&self, device: usize, tab: &str) -> Socket {
        let query = format!("?room={}&guest={device:016}&tab={tab}", self.code);
        self.app.guest().try_socket(&query).unwrap()
    }

    pub fn enter(&self, account: &Client) -> Socket {
        account.try_socket(&format!("?room={}", self.code)).unwrap()
    }

    pub fn seat(&self, device: usize, name: &str) -> Socket {
        let mut socket = self.visit(device, "first");
        assert_eq!(join(&mut socket, name), "standings");
        socket
    }

    pub fn start(&self) {
        self.app.start_round(&self.host, &self.code);
    }

    pub fn results(&self) -> Vec<Vec<String>> {
        let file = self.host.get(&self.path("/results")).expect(200).text;
        let rows = csv::Reader::from_reader(file.as_bytes()).into_deserialize();
        rows.map(Result::unwrap).collect()
    }
}

/// Gives `standings`, or the refusal's code.
pub fn join(socket: &mut Socket, name: &str) -> String {
    socket.send(json!({ "type": "join", "name": name }));
    let reply = socket.until("standings error");
    reply["code"].as_str().or(reply["type"].as_str()).unwrap().into()
}

pub fn final_standings(socket: &mut Socket) -> Vec<Value> {
    loop {
        let standings = socket.until("standings");
        if standings["round"]["over"] == true {
            return standings["players"].as_array().unwrap().clone();
        }
    }
}
