//! The lists.

use shared::api::{List, Name};
use yew::prelude::*;

use super::collection::collection;
use super::widgets::{item, lines, span, use_search, word_count};
use super::{import, manages, overlay, words};
use crate::client::{self, encode, with_query};
use crate::engine::refresh::use_refresh;
use crate::i18n::{T, fill};
use crate::nav;
use crate::ui::form::{Fields, Form, field};
use crate::ui::{Button, follow, group, on};

#[component]
pub fn Lists() -> Html {
    use_refresh();
    let (search, query) = use_search(T::SearchLists);
    html! {
        <>
            { group("toolbar", [search, Button::new("primary", "plus", T::NewList).on(on(add))]) }
            { collection(with_query("lists", &[("q", &query)]), T::NoLists, row) }
        </>
    }
}

fn row(list: List) -> Html {
    let owner = list.owner.as_ref().map(|name| format!(" · {}", fill(T::By, &[name])));
    let about = format!("{}{}", word_count(list.words), owner.unwrap_or_default());
    let content = lines([span("name", list.name.clone()), span("meaning", about)]);
    let open = follow(&words::address(&list.name, ""));
    let edit = manages(list.owner.as_deref()).then(|| {
        let label = fill(T::EditNamed, &[&list.name]);
        Button { label, ..Button::new("round", "edit", T::EditList) }
            .on(on(move || edit(&list.name)))
    });
    item(vec![content], open, edit)
}

fn name_field(name: &str) -> Vec<Html> {
    vec![field("list", "off", T::ListName, name, None)]
}

fn add() {
    let create = async |fields: Fields| {
        let name = Name { name: fields.get("list") };
        let list: List = client::decode(client::write("POST", "lists", &name).await?)?;
        overlay::close();
        nav::go(&words::address(&list.name, ""));
        Ok(())
    };
    overlay::open(
        T::NewList,
        vec![Form::new(Button::new("primary", "", T::Create), name_field(""), create).html()],
    );
}

fn edit(name: &str) {
    let path = format!("lists/{}", encode(name));
    let delete =
        overlay::deletion(T::Delete, fill(T::DeleteListWarning, &[name]), &path, T::Deleted);
    let rename = async move |fields: Fields| {
        overlay::save("PATCH", &path, &Name { name: fields.get("list") }).await
    };
    let rename = Form::new(Button::new("primary", "", T::Save), name_field(name), rename).html();
    let name = name.to_owned();
    let import = Button::new("", "upload", T::ImportIntoList).on(on(move || {
        overlay::close();
        import::start_for(&name);
    }));
    overlay::open(T::EditList, vec![rename, import, delete]);
}
