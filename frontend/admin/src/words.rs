//! The words screen, which searches the whole word bank or one list.

use api::remote::use_remote;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::nav;
use platform::route::practice_address;
use platform::url::{encode, with_query};
use shared::api::{BankWord, List, MAX_PAGE, Page};
use ui::collection::collection;
use ui::rows::{byline, card_lines, item, span, word_count};
use ui::search::{select, use_search};
use ui::{Button, group, on, speech, text};
use yew::prelude::*;

use crate::links::words_address;
use crate::list_lookup::use_list;
use crate::state::{Admin, use_admin};
use crate::widgets::options;
use crate::word_dialogs;

#[component]
pub fn WordsScreen() -> Html {
    let admin = use_admin();
    let (search, query) = use_search(T::SearchWords);
    let sort = use_state(String::new);
    let [name, author] = ["list", "author"].map(|it| nav::query(it).unwrap_or_default());
    let lists = use_remote(format!("lists?limit={MAX_PAGE}")).ok::<Page<List>>();
    let lists = lists.map(|page| page.items).unwrap_or_default();
    let editable_list =
        use_list(&name).filter(|it| admin.can_edit(it.owner.as_deref())).map(|it| it.name);

    let filters = [
        list_filter(&lists, &name, &author),
        author_filter(admin, &name, &author),
        sort_filter(&sort),
    ];
    let add = {
        let list = editable_list.clone();
        Button::new("primary", "plus", T::AddWord)
            .on(on(move || word_dialogs::open_add(admin, list.clone())))
    };
    let export = |label, format| {
        let path = with_query("bank/export", &[("list", &name), ("format", format)]);
        Button::new("quiet", "download", label).away(&api::url(&path))
    };
    let practice = (!name.is_empty())
        .then(|| Button::new("quiet", "play", T::PractiseAndShare).to(practice_address(&name)));
    let credits = Button::new("quiet", "help", T::Credits).away(&api::url("bank/credits"));
    let unrecorded =
        editable_list.as_ref().map(|list| format!("lists/{}/unrecorded", encode(list)));
    let (notice, unrecorded) = use_unrecorded_filter(unrecorded.unwrap_or_default());
    let path = unrecorded.unwrap_or_else(|| {
        with_query("words", &[("q", &query), ("list", &name), ("author", &author), ("sort", &sort)])
    });
    html! {
        <>
            { group("toolbar", [search, add]) }
            { group("filters", filters) }
            { group("notices", notice) }
            { collection(path, T::NoWords, move |word| row(admin, word, editable_list.clone())) }
            { group("links", [practice.unwrap_or_default(), export(T::ExportCsv, "csv"), export(T::ExportJson, "json"), credits]) }
        </>
    }
}

/// A notice of how many of a list's words have no recording, with a switch to show only those.
/// While that is on, it gives `path` back.
#[hook]
fn use_unrecorded_filter(path: String) -> (Option<Html>, Option<String>) {
    let chosen = use_state(String::new);
    let count = use_remote(if path.is_empty() {
        String::new()
    } else {
        with_query(&path, &[("limit", "0")])
    });
    let count = count.ok::<Page<BankWord>>().map(|page| page.total).filter(|&total| total > 0);
    let is_on = count.is_some() && *chosen == path;
    let other_way = if is_on { String::new() } else { path.clone() };
    let switch = Button::new("", "", if is_on { T::ShowAllWords } else { T::ShowUnrecorded });
    let switch = switch.on(on(move || chosen.set(other_way.clone())));
    let notice = count.map(|count| {
        group("notice toggle", [text("names", fill(T::Unrecorded, &[&word_count(count)])), switch])
    });
    (notice, is_on.then_some(path))
}

/// Adds `chosen` to a drop-down's options if it is missing, since a link can name any value.
fn with_chosen(mut all: Vec<(String, AttrValue)>, chosen: &str) -> Vec<(String, AttrValue)> {
    if all.iter().all(|(value, _)| value != chosen) {
        all.push((chosen.into(), chosen.to_owned().into()));
    }
    all
}

fn list_filter(lists: &[List], name: &str, author: &str) -> Html {
    let mut all = options(&[("", T::WholeBank)]);
    all.extend(lists.iter().map(|it| (it.name.clone(), it.name.clone().into())));
    let author = author.to_owned();
    select(T::List, name, with_chosen(all, name), move |name| {
        nav::go(&words_address(&name, &author))
    })
}

fn author_filter(admin: &Admin, list: &str, author: &str) -> Html {
    let (me, list) = (admin.api.user().map(|it| it.username).unwrap_or_default(), list.to_owned());
    let all = with_chosen(options(&[("", T::Anyone), (&me, T::Me)]), author);
    select(T::AddedBy, author, all, move |author| nav::go(&words_address(&list, &author)))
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

fn row(admin: &'static Admin, word: BankWord, editable_list: Option<String>) -> Html {
    let card = word.card();
    let mut tags: Vec<_> =
        word.pending.then(|| span("tag warm", t(T::Unapproved))).into_iter().collect();
    let has_meaning = word.meaning_zh.is_some() || word.meaning_en.is_some();
    tags.extend((!has_meaning).then(|| span("tag warm", t(T::NoMeaning))));
    tags.extend(word.audio.is_none().then(|| span("tag bright", t(T::NoRecording))));
    tags.extend(byline(&word.author, &word.author_nickname).map(|it| span("tag bright", it)));
    tags.extend(word.lists.iter().map(|name| span("tag", name.clone())));
    let tags = html! { <span class="tags">{ tags }</span> };
    let open = on(move || word_dialogs::open(admin, &word, editable_list.clone()));
    item(vec![card_lines(&card), tags], open, Some(speech::row_button(&card)))
}
