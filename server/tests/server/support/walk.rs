//! Every route of the OpenAPI document, called with everything that a curious caller might know.

use serde_json::{Value, json};

use super::{Client, Reply};

/// What goes in the variable parts of paths, and in the parameters that look something up.
#[derive(Clone, Default)]
pub struct KnownValues {
    pub usernames: Vec<String>,
    pub lists: Vec<String>,
    pub words: Vec<String>,
    /// Of runs, attempts and matches.
    pub ids: Vec<String>,
    pub rooms: Vec<String>,
}

/// A request, what the caller put in it, and its reply.
pub struct Step {
    pub request: String,
    given: Vec<String>,
    pub reply: Reply,
}

/// A route as far as it has been filled in, with what went into it.
type Request = (String, Vec<String>);

impl Step {
    /// The reply's text, without the parts of the request that a refusal repeats.
    fn without_echoes(&self) -> String {
        let text = self.reply.text.to_lowercase();
        let echoed = self.given.iter().filter(|_| self.reply.status >= 400);
        echoed.fold(text, |text, given| text.replace(&given.to_lowercase(), ""))
    }
}

impl KnownValues {
    fn values(&self, name: &str, schema: &Value) -> Vec<String> {
        let choices = schema.to_string();
        let keywords = choices.split_once("\"enum\":[").map(|it| it.1.split(']').next().unwrap());
        match (name, keywords) {
            ("username" | "author" | "owner", _) => self.usernames.clone(),
            ("name" | "list", _) => self.lists.clone(),
            ("word", _) => self.words.clone(),
            ("q", _) => [&self.usernames[..], &self.lists, &self.words].concat(),
            ("id", _) => self.ids.clone(),
            ("code", _) => self.rooms.clone(),
            ("game", _) => vec!["blocks".into()],
            ("count", _) => vec!["200".into()],
            (_, Some(all)) => all.split(',').map(|it| it.trim_matches('"').into()).collect(),
            _ if choices.contains("boolean") => vec!["true".into()],
            _ => Vec::new(),
        }
    }

    /// With every value in each part of the path, and then in each parameter by itself.
    fn requests(&self, path: &str, operation: &Value) -> Vec<Request> {
        let parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
        let with =
            |requests: &[Request], parameter: &Value, put: &dyn Fn(&str, &str, &str) -> String| {
                let name = parameter["name"].as_str().unwrap();
                let values = self.values(name, &parameter["schema"]);
                let each = |(path, given): &Request| {
                    let filled = |value: &String| {
                        (put(path, name, value), [given.clone(), vec![value.clone()]].concat())
                    };
                    Vec::from_iter(values.iter().map(filled))
                };
                Vec::from_iter(requests.iter().flat_map(each))
            };
        let mut paths = vec![(path.to_owned(), Vec::new())];
        for parameter in parameters.iter().filter(|it| it["in"] == "path") {
            paths = with(&paths, parameter, &|path, name, value| {
                path.replace(&format!("{{{name}}}"), value)
            });
        }
        assert!(!paths.is_empty(), "the walk has nothing to put in {path}");
        let queries = parameters.iter().filter(|it| it["in"] == "query");
        let queries = queries
            .flat_map(|it| with(&paths, it, &|path, name, value| format!("{path}?{name}={value}")));
        paths.iter().cloned().chain(queries).collect()
    }

    /// It plays a round of each kind, and makes every other change with no body, so that few take effect.
    /// Give it a token, since one route would sign a browser out.
    pub fn walk(&self, client: &Client) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut take = |method: &str, (path, given): Request, body: String| {
            let reply = client.send(method, &path, &body);
            assert!(reply.status < 500, "{method} {path}: {}", reply.text);
            // Only the replies to the POSTs of a round are read below, and the others can be large.
            let json = if method == "POST" { reply.json.clone() } else { Value::Null };
            steps.push(Step { request: format!("{method} {path} {body}"), given, reply });
            json
        };
        let document = client.get("/openapi.json").expect(200).json;
        let call_all = |method: &str, take: &mut dyn FnMut(&str, Request, String) -> Value| {
            for (path, item) in document["paths"].as_object().unwrap() {
                let Some(operation) = item.get(method.to_lowercase()) else { continue };
                for request in self.requests(path.strip_prefix("/api/v1").unwrap(), operation) {
                    take(method, request, String::new());
                }
            }
        };
        call_all("GET", &mut take);

        let practice = self.lists.iter().map(|list| (json!({ "list": list }), vec![list.clone()]));
        for (new, given) in
            practice.chain([json!({}), json!({ "review": true })].map(|it| (it, Vec::new())))
        {
            take("POST", ("/live/rooms".into(), given.clone()), new.to_string());
            take("POST", ("/decks".into(), given.clone()), new.to_string());
            let mut attempt = take("POST", ("/attempts".into(), given), new.to_string());
            while let Some(word) = attempt["card"]["word"].as_str() {
                let path = format!("/attempts/{}/answers", attempt["id"].as_str().unwrap());
                let answer = json!({ "index": attempt["answered"], "text": word }).to_string();
                attempt = take("POST", (path, Vec::new()), answer)["attempt"].take();
            }
        }
        for method in ["POST", "PATCH", "PUT", "DELETE"] {
            call_all(method, &mut take);
        }
        steps
    }
}

/// The requests whose replies have any of the secrets, in any case.
pub fn leaks(steps: &[Step], secrets: &[&str]) -> Vec<String> {
    let is_leak = |step: &&Step| {
        let text = step.without_echoes();
        secrets.iter().any(|secret| text.contains(&secret.to_lowercase()))
    };
    steps.iter().filter(is_leak).map(|it| it.request.clone()).collect()
}

impl Client {
    /// The same account, by a token.
    pub fn by_token(&self) -> Self {
        let made = self.post("/tokens", json!({ "name": "walk" })).expect(201);
        Self::new(&self.address).with_token(made.string("token"))
    }
}
