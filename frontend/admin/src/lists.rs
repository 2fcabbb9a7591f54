//! The screen of word lists, and the dialogs that add and edit one.

use api::Api;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::nav;
use platform::refresh::use_refresh;
use platform::route::{AdminRoute, practice_address};
use platform::url::{encode, with_query};
use shared::api::{List, Name};
use ui::collection::collection;
use ui::form::{Fields, Form, field};
use ui::rows::{item, list_summary, span};
use ui::search::use_search;
use ui::{Button, follow, group, on};
use yew::prelude::*;

use crate::dialog_forms::{delete_form, save_and_close};
use crate::links::words_address;
use crate::state::{Admin, use_admin};

#[component]
pub fn ListsScreen() -> Html {
    use_refresh();
    let admin = use_admin();
    let (search, query) = use_search(T::SearchLists);
    html! {
        <>
            { group("toolbar", [search, Button::new("primary", "plus", T::NewList).on(on(move || open_add_dialog(admin)))]) }
            { collection(with_query("lists", &[("q", &query)]), T::NoLists, move |list| row(admin, list)) }
        </>
    }
}

fn row(admin: &'static Admin, list: List) -> Html {
    let content = list_summary(&list);
    let open = follow(&words_address(&list.name, ""));
    let edit = admin.can_edit(list.owner.as_deref()).then(|| {
        let (label, name) = (fill(T::EditNamed, &[&list.name]), list.name.clone());
        Button { label, ..Button::new("round", "edit", T::EditList) }
            .on(on(move || open_edit_dialog(admin, &name)))
    });
    let unapproved = list.pending.then(|| span("tag warm", t(T::Unapproved)));
    item(vec![content, unapproved.unwrap_or_default()], open, edit)
}

fn name_field(name: &str) -> Vec<Html> {
    vec![field("list", "off", T::ListName, name, None)]
}

fn open_add_dialog(admin: &'static Admin) {
    let create = async move |api: &Api, fields: Fields| {
        let name = Name { name: fields.get("list") };
        let list: List = api::decode(api.write("POST", "lists", &name).await?)?;
        admin.overlay.close();
        nav::go(&words_address(&list.name, ""));
        Ok(())
    };
    admin.overlay.open(
        T::NewList,
        vec![Form::new(Button::new("primary", "", T::Create), name_field(""), create).html()],
    );
}

fn open_edit_dialog(admin: &'static Admin, name: &str) {
    let path = format!("lists/{}", encode(name));
    let delete =
        delete_form(admin, T::Delete, fill(T::DeleteListWarning, &[name]), &path, T::Deleted);
    let rename = async move |_, fields: Fields| {
        save_and_close(admin, &path, &Name { name: fields.get("list") }).await
    };
    let rename = Form::new(Button::new("primary", "", T::Save), name_field(name), rename).html();
    let practice = Button::new("", "play", T::PractiseAndShare).to(practice_address(name));
    let name = name.to_owned();
    let import = Button::new("", "upload", T::ImportIntoList).on(on(move || {
        admin.overlay.close();
        admin.import.start_for_list(&name);
        nav::go(AdminRoute::Import.as_ref());
    }));
    admin.overlay.open(T::EditList, vec![rename, import, practice, delete]);
}
