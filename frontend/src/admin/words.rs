//! Searching the bank, or one list.

use shared::api::{BankWord, List, MAX_PAGE, Page};
use yew::prelude::*;

use super::lists::use_list;
use super::widgets::options;
use super::{manages, word};
use crate::client::remote::use_remote;
use crate::client::{self, session, with_query};
use crate::games::words::practice_address;
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::collection::collection;
use crate::ui::rows::{entry, item, lines, span};
use crate::ui::search::{select, use_search};
use crate::ui::{Button, group, on};

/// The screen's address for a list's or an author's words.
pub fn address(list: &str, author: &str) -> String {
    with_query("admin/words", &[("list", list), ("author", author)])
}

#[component]
pub fn Words() -> Html {
    let (search, query) = use_search(T::SearchWords);
    let sort = use_state(String::new);
    let [name, author] = ["list", "author"].map(|it| nav::query(it).unwrap_or_default());
    let lists = use_remote(format!("lists?limit={MAX_PAGE}")).ok::<Page<List>>();
    let lists = lists.map(|page| page.items).unwrap_or_default();
    let own_list = use_list(&name).filter(|it| manages(it.owner.as_deref())).map(|it| it.name);

    let filters =
        [list_filter(&lists, &name, &author), author_filter(&name, &author), sort_filter(&sort)];
    let add = {
        let list = own_list.clone();
        Button::new("primary", "plus", T::AddWord).on(on(move || word::add(list.clone())))
    };
    let export = |label, format| {
        let path = with_query("bank/export", &[("list", &name), ("format", format)]);
        Button::new("quiet", "download", label).away(&client::url(&path))
    };
    let practice = (!name.is_empty())
        .then(|| Button::new("quiet", "play", T::PractiseAndShare).to(&practice_address(&name)));
    let credits = Button::new("quiet", "help", T::Credits).away(&client::url("bank/credits"));
    let path = with_query(
        "words",
        &[("q", &query), ("list", &name), ("author", &author), ("sort", &sort)],
    );
    html! {
        <>
            { group("toolbar", [search, add]) }
            { group("filters", filters) }
            { collection(path, T::NoWords, move |word| row(word, own_list.clone())) }
            { group("links", [practice.unwrap_or_default(), export(T::ExportCsv, "csv"), export(T::ExportJson, "json"), credits]) }
        </>
    }
}

/// `all`, and `chosen` too if a link has named something that is not among them.
fn including(mut all: Vec<(String, AttrValue)>, chosen: &str) -> Vec<(String, AttrValue)> {
    if all.iter().all(|(value, _)| value != chosen) {
        all.push((chosen.into(), chosen.to_owned().into()));
    }
    all
}

fn list_filter(lists: &[List], name: &str, author: &str) -> Html {
    let mut all = options(&[("", T::WholeBank)]);
    all.extend(lists.iter().map(|it| (it.name.clone(), it.name.clone().into())));
    let author = author.to_owned();
    select(T::List, name, including(all, name), move |name| nav::go(&address(&name, &author)))
}

fn author_filter(list: &str, author: &str) -> Html {
    let (me, list) = (session::user().map(|it| it.username).unwrap_or_default(), list.to_owned());
    let all = including(options(&[("", T::Anyone), (&me, T::Me)]), author);
    select(T::AddedBy, author, all, move |author| nav::go(&address(&list, &author)))
}

fn sort_filter(sort: &UseStateHandle<String>) -> Html {
    let orders = [
        ("", T::Usual),
        ("word", T::Alphabetical),
        ("added", T::Newest),
        ("length", T::Shortest),
        ("rank", T::Commonest),
    ];
    let setter = sort.setter();
    select(T::Order, sort, options(&orders), move |sort| setter.set(sort))
}

fn row(word: BankWord, own_list: Option<String>) -> Html {
    let mut content = entry(&word.word, [&word.phonetic, &word.meaning_zh, &word.meaning_en]);
    let mut tags: Vec<_> =
        word.pending.then(|| span("tag warm", t(T::Unapproved))).into_iter().collect();
    tags.extend(word.author.iter().map(|name| span("tag bright", fill(T::By, &[name]))));
    tags.extend(word.lists.iter().map(|name| span("tag", name.clone())));
    let tags = html! { <span class="tags">{ tags }</span> };
    content = vec![lines(content), tags];
    item(content, on(move || word::open(&word, own_list.clone())), None)
}
