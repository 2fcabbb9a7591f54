//! The lists.

use shared::api::{List, Name};
use yew::prelude::*;

use super::{import, manages, overlay, words};
use crate::client::remote::use_remote;
use crate::client::{self, encode, with_query};
use crate::engine::refresh::use_refresh;
use crate::games::words::practice_address;
use crate::i18n::{T, fill};
use crate::nav;
use crate::ui::collection::collection;
use crate::ui::form::{Fields, Form, field};
use crate::ui::rows::{item, list_summary};
use crate::ui::search::use_search;
use crate::ui::{Button, follow, group, on};

/// The list of this name, if there is one.
#[hook]
pub fn use_list(name: &str) -> Option<List> {
    let is_name = name.contains(char::is_alphanumeric);
    use_remote(if is_name { format!("lists/{}", encode(name)) } else { String::new() }).ok()
}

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
    let content = list_summary(&list);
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
    let practice = Button::new("", "play", T::PractiseAndShare).to(&practice_address(name));
    let name = name.to_owned();
    let import = Button::new("", "upload", T::ImportIntoList).on(on(move || {
        overlay::close();
        import::start_for(&name);
    }));
    overlay::open(T::EditList, vec![rename, import, practice, delete]);
}
