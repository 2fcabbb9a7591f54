//! The device's own lists, and keeping any list's recordings for when there is no connection.

use api::Api;
use api::remote::use_remote;
use platform::i18n::{ShareStrings, T, fill, t};
use platform::route::{WordsRoute, practice_address};
use platform::url::encode;
use platform::{json, refresh};
use shared::api::{List, Page};
use ui::form::{Fields, Form};
use ui::rows::{item, list_summary, removal};
use ui::{Button, follow, group, status, text};
use yew::prelude::*;

use super::paste::Paste;

#[component]
pub fn Lists() -> Html {
    refresh::use_refresh();
    let own = status::loaded(
        use_remote("device/lists".into()).get(),
        |Page::<List> { items, .. }| {
            html! { if !items.is_empty() { <ul class="card items">{ for items.iter().map(row) }</ul> } }
        },
    );
    let built_in = Button::new("", "book", T::BuiltInLists).to(WordsRoute::Practice);
    let offline = use_remote("lists".into())
        .ok()
        .filter(|_| can_keep())
        .map(|Page { items, .. }| offline(&items));
    ui::page::titled(
        "",
        T::MyLists,
        vec![group("sent", [own]), html! { <Paste /> }, built_in, offline.unwrap_or_default()],
    )
}

fn row(list: &List) -> Html {
    let question = fill(T::DeleteOwnList, &[&list.name]);
    let delete = removal(question, format!("lists/{}", encode(&list.name)));
    item(vec![list_summary(list)], follow(&practice_address(&list.name)), Some(delete))
}

/// Plain HTTP has no cache to keep them in.
fn can_keep() -> bool {
    json::get(&js_sys::global(), "caches").is_truthy()
}

fn offline(lists: &[List]) -> Html {
    let option = |it: &List| html! { <option value={it.name.clone()}>{ format!("{} ({})", it.name, it.words) }</option> };
    let fields = vec![
        html! { <h2>{ t(T::PlayOffline) }</h2> },
        text("blurb", t(T::PlayOfflineBlurb)),
        html! { <label class="select"><span>{ t(T::WhichListToKeep) }</span><select name="kept">{ for lists.iter().map(option) }</select></label> },
    ];
    let keep = async |api: &Api, fields: Fields| {
        api.send("POST", "device/media", fields.get("kept").into()).await.map(drop)
    };
    let form = Form::new(Button::new("", "download", T::KeepRecordings), fields, keep);
    group("card padded", [form.saying(T::RecordingsKept).html()])
}
