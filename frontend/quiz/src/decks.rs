//! Getting a deck. The last few are kept on the device, so that they can be played with no connection.

use std::cell::Cell;

use api::my_words::Device;
use api::{Api, ApiResult, Failure, use_api};
use platform::json;
use platform::storage::{self, Slot};
use shared::api::{Deck, Hearing, NewDeck};
use ui::speech::has_voice;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::spawn_local;
use yew::platform::pinned::oneshot;
use yew::prelude::*;

use crate::address::Wanted;
use crate::learner::is_guest;

const MOST_KEPT: usize = 5;

thread_local! {
    /// The request that [`ask_ahead`] has sent, and its reply.
    static AHEAD: Cell<Option<(JsValue, oneshot::Receiver<ApiResult<JsValue>>)>> = const { Cell::new(None) };
}

fn slot() -> Slot {
    Slot::owned("decks".into(), storage::account_id().as_deref())
}

/// The latest first, one for each list.
pub fn kept() -> Vec<Deck> {
    slot().read().and_then(json::to_rust).unwrap_or_default()
}

pub fn is_same_list(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

/// `None` until there is an answer.
#[hook]
pub fn use_deck(wanted: &Wanted) -> Option<ApiResult<Deck>> {
    let (api, answer, latest) = (use_api(), use_state(|| None), use_mut_ref(|| 0));
    let setter = answer.setter();
    use_effect_with((wanted.clone(), has_voice(), api.reloads()), move |(wanted, ..)| {
        let (wanted, turn) = (wanted.clone(), latest.replace_with(|it| *it + 1) + 1);
        spawn_local(async move {
            let deck = fetch(api, &wanted).await;
            if *latest.borrow() == turn {
                setter.set(Some((wanted, deck)));
            }
        });
    });
    (*answer).clone().filter(|it| it.0 == *wanted).map(|it| it.1)
}

/// Asks for the address's deck at once, so that it travels while the page is first drawn.
pub fn ask_ahead(api: &'static Api) {
    let Some(new) = Wanted::by_address().map(|it| request(&it, &device())) else { return };
    let body = api::body(&new);
    let (sender, reply) = oneshot::channel();
    AHEAD.set(Some((body.clone(), reply)));
    spawn_local(async { _ = sender.send(api.send_promptly("POST", "decks", body).await) });
}

fn device() -> Device {
    if is_guest() { Device::read() } else { Device::default() }
}

fn request(wanted: &Wanted, device: &Device) -> NewDeck {
    let hearing = if has_voice() { Hearing::Everything } else { Hearing::Recordings };
    let mut new = NewDeck { hearing, ..NewDeck::default() };
    match wanted {
        Wanted::Review => {
            new.met = device
                .soonest_due(Deck::USUAL_WORDS as usize)
                .iter()
                .map(|it| it.for_server())
                .collect()
        }
        Wanted::Homework(id) => new.homework = Some(*id),
        Wanted::List(name, unit) => {
            (new.list, new.unit) = (Some(name.clone()), unit.or(device.unit_of(name)))
        }
    }
    new
}

async fn fetch(api: &Api, wanted: &Wanted) -> ApiResult<Deck> {
    let device = device();
    let new = request(wanted, &device);
    let body = api::body(&new);
    let reply = match AHEAD.take().filter(|it| it.0 == body) {
        Some((_, reply)) => reply.await.unwrap_throw(),
        None => api.send_promptly("POST", "decks", body).await,
    };
    let mut decks = kept();
    let mut deck: Deck = match reply.and_then(api::decode) {
        Err(failure @ Failure::Local(_)) => decks
            .iter()
            .find(|it| {
                it.homework == new.homework
                    && (it.homework.is_some() || is_same_list(&it.list, wanted.list()))
            })
            .cloned()
            .ok_or(failure)?,
        deck => deck?,
    };
    for word in &mut deck.words {
        word.strength = device.find(&word.word).map_or(word.strength, |it| it.progress.strength);
    }
    decks.retain(|it| (&it.list, it.homework) != (&deck.list, deck.homework));
    decks.insert(0, deck.clone());
    decks.truncate(MOST_KEPT);
    slot().write(&json::from_rust(&decks));
    Ok(deck)
}
