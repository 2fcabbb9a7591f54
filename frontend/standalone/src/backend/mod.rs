//! The API in the browser. The routes under `device/` are those that no server has.

mod bank;
mod decks;
mod fault;
mod lists;
mod other_words;
mod rounds;
mod stages;

use js_sys::{Array, JSON, Promise};
use platform::{json, keep_for_page, nav, site};
use serde::Serialize;
use serde::de::DeserializeOwned;
use shared::api::{Addresses, NewListLink, Page, Problem};
use shared::message::Code;
use shared::words::PortableList;
use wasm_bindgen::prelude::*;
use web_sys::UrlSearchParams;

use crate::own_lists;
use bank::Bank;
use fault::{Fault, Result};

const OK: u16 = 200;

/// Gives `static/standalone.js` the function that answers.
pub fn start_backend() {
    let bank = keep_for_page(Bank::default());
    let answer = Closure::<dyn Fn(String, String, String) -> Promise>::new(
        move |method: String, path: String, body: String| {
            wasm_bindgen_futures::future_to_promise(async move {
                let (status, reply) = match route(bank, &method, &path, &body).await {
                    Ok(reply) => (OK, reply),
                    Err(Fault::Refused(message)) => {
                        let problem = Problem::from(&message);
                        (problem.status, json::from_rust(&problem))
                    }
                    Err(Fault::Unreachable(cause)) => return Err(cause),
                };
                Ok(Array::of2(&status.into(), &json::text(&reply).into()).into())
            })
        },
    );
    json::set(&site::device(), "answer", &answer.into_js_value());
}

async fn route(bank: &'static Bank, method: &str, address: &str, body: &str) -> Result<JsValue> {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let query = UrlSearchParams::new_with_str(query)?;
    let text = |name| query.get(name).unwrap_or_default();
    let [offset, limit] = [("offset", 0), ("limit", usize::MAX)]
        .map(|(name, usual)| text(name).parse().unwrap_or(usual));
    let decoded = |part: &str| js_sys::decode_uri_component(part).map(String::from);
    match (method, &Vec::from_iter(path.split('/'))[..]) {
        ("GET", ["addresses"]) => reply(Addresses {
            public: true,
            static_site_is_public: true,
            static_site: Some(nav::base()),
            ..Addresses::default()
        }),
        ("GET", ["lists"]) => {
            let all = lists::search(&text("q")).await?;
            reply(Page {
                total: all.len() as u32,
                items: all.into_iter().skip(offset).take(limit).collect(),
            })
        }
        ("GET", ["lists", name]) => reply(lists::summary(&decoded(name)?).await?),
        ("DELETE", ["lists", name]) => {
            own_lists::delete(&decoded(name)?);
            reply(())
        }
        ("GET", ["words"]) => reply(lists::words(bank, &text("list"), offset, limit).await?),
        ("POST", ["decks"]) => reply(decks::deck(bank, &read(body)?).await?),
        ("POST", ["attempts"]) => reply(rounds::start(bank, &read(body)?).await?),
        ("GET", ["attempts", id]) => reply(rounds::find(id)?.view()),
        ("POST", ["attempts", id, "answers"]) => reply(rounds::answer(id, read(body)?)?),
        ("POST", ["links"]) => {
            let list = PortableList::try_from(read::<NewListLink>(body)?)?;
            bank.load_for(&list.entries).await?;
            reply(list.link(&nav::base(), |key| bank.entry(key))?)
        }
        ("GET", ["device", "lists"]) => reply(Page::whole(own_lists::all())),
        ("POST", ["device", "lists"]) => {
            reply(lists::add(bank, PortableList::from_text(body)?).await?)
        }
        ("POST", ["device", "links"]) => {
            reply(lists::add(bank, PortableList::from_fragment(body)?).await?)
        }
        ("POST", ["device", "media"]) => reply(lists::keep_media(bank, body).await?),
        _ => Err(Code::NeedsAServer.into()),
    }
}

fn read<T: DeserializeOwned>(body: &str) -> Result<T> {
    Ok(JSON::parse(body).ok().and_then(json::to_rust).ok_or(Code::Malformed.with("JSON"))?)
}

fn reply(value: impl Serialize) -> Result<JsValue> {
    Ok(json::from_rust(&value))
}
