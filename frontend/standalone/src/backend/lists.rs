//! All the lists that can be played: the device's own, and then the built-in ones.

use js_sys::{Array, Function, Promise};
use platform::{assets, json, site};
use shared::api::{BankWord, Card, List, Page};
use shared::message::Code;
use shared::text::key;
use shared::words::bank_table::{LIST_INDEX, list_file};
use shared::words::{ListName, PortableList};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::bank::Bank;
use super::fault::Result;
use crate::own_lists::{self, MOST_WORDS};

/// In the order of their files.
async fn built_in() -> Result<Vec<List>> {
    let list = |line: &str| {
        line.split_once('\t')
            .and_then(|(size, name)| Some(own_lists::summary(name, size.parse().ok()?, 0)))
    };
    Ok(assets::text(LIST_INDEX).await?.lines().filter_map(list).collect())
}

/// Those with `text` in their names.
pub async fn search(text: &str) -> Result<Vec<List>> {
    let mut all = [own_lists::all(), built_in().await?].concat();
    all.retain(|it| key(&it.name).contains(&key(text)));
    Ok(all)
}

pub async fn summary(name: &str) -> Result<List> {
    let found = search(name).await?.into_iter().find(|it| key(&it.name) == key(name));
    Ok(found.ok_or_else(|| Code::ListNotFound.with(name))?)
}

async fn find(name: &str) -> Result<Option<PortableList>> {
    if let Some(own) = own_lists::find(name) {
        return Ok(Some(own));
    }
    match built_in().await?.iter().position(|it| key(&it.name) == key(name)) {
        Some(place) => Ok(Some(PortableList::from_text(&assets::text(&list_file(place)).await?)?)),
        None => Ok(None),
    }
}

/// A list if there is one, with the bank ready to complete its entries.
pub async fn open_if_there(bank: &Bank, name: &str) -> Result<Option<PortableList>> {
    let list = find(name).await?;
    bank.load_for(list.as_ref().map_or(&[], |it| &it.entries)).await?;
    Ok(list)
}

pub async fn open(bank: &Bank, name: &str) -> Result<PortableList> {
    Ok(open_if_there(bank, name).await?.ok_or_else(|| Code::ListNotFound.with(name))?)
}

pub async fn words(bank: &Bank, name: &str, offset: usize, limit: usize) -> Result<Page<BankWord>> {
    let entries = open(bank, name).await?.entries;
    let cards = Vec::from_iter(entries.iter().skip(offset).take(limit).map(|it| bank.card(it)));
    // What is on show today may be played on the bus tomorrow.
    let keeping = keep(&cards);
    spawn_local(async { _ = keeping.await });
    Ok(Page { items: cards.into_iter().map(BankWord::from).collect(), total: entries.len() as u32 })
}

/// Keeps a list on the device. One that is already here is not added again, and another of its name gives it a number.
pub async fn add(bank: &'static Bank, mut list: PortableList) -> Result<List> {
    match list.entries.len() {
        0 => return Err(Code::ListEmpty.with(list.name.as_str()).into()),
        1..=MOST_WORDS => {}
        _ => return Err(Code::ListTooLong.with(MOST_WORDS).into()),
    }
    let (stem, mut number) = (list.name.clone(), 1);
    let here = loop {
        match find(list.name.as_str()).await? {
            Some(other) if !other.has_words_of(&list) => number += 1,
            here => break here,
        }
        list.name = ListName::numbered(stem.as_str(), number);
    };
    // A QR code may have had less than the link to the same list.
    let is_fuller = |here: &PortableList| {
        own_lists::find(here.name.as_str()).is_some() && list.text().len() > here.text().len()
    };
    if here.as_ref().is_none_or(is_fuller) {
        list.name = here.map_or(list.name, |it| it.name);
        own_lists::keep(&list)?;
    }
    let summary = summary(list.name.as_str()).await?;
    spawn_local(async move { _ = keep_media(bank, list.name.as_str()).await });
    Ok(summary)
}

/// Fetches all of a list's recordings and pictures, for playing offline.
pub async fn keep_media(bank: &Bank, name: &str) -> Result<()> {
    keep(&Vec::from_iter(open(bank, name).await?.entries.iter().map(|it| bank.card(it)))).await
}

fn keep(cards: &[Card]) -> impl Future<Output = Result<()>> + use<> {
    let files = cards.iter().flat_map(|it| it.sounds().iter().chain(&it.picture));
    let files = Array::from_iter(files.map(|it| JsValue::from(api::media_url(it))));
    let kept = json::get(&site::device(), "keep")
        .unchecked_into::<Function>()
        .call1(&JsValue::NULL, &files);
    async { Ok(JsFuture::from(kept?.unchecked_into::<Promise>()).await.map(drop)?) }
}
