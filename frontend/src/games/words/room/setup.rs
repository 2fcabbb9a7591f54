//! Choosing a room's rules.

use shared::api::{List, RoomMode, RoomRules, RoomSummary};
use yew::prelude::*;

use super::super::{lobby, page as framed};
use super::{ENTRANCE, HOSTING};
use crate::client::{self, session, with_query};
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::collection::collection;
use crate::ui::form::Form;
use crate::ui::rows::{item, lines, list_summary, span, word_count};
use crate::ui::search::use_search;
use crate::ui::{Button, group, on, status, text};

const WORDS: [u32; 5] = [5, 10, 20, 30, 50];
const MINUTES: [u32; 5] = [1, 2, 3, 5, 10];
const LOOKS: [u32; 5] = [1, 2, 3, 5, 8];

/// A new room's.
pub fn page() -> Html {
    let content = status::loaded(session::visit(), |visit| match visit.user {
        Some(_) => {
            let rules =
                RoomRules { list: nav::query("list").unwrap_or_default(), ..RoomRules::default() };
            let done = Callback::from(|room: RoomSummary| {
                nav::replace(&format!("{HOSTING}/{}", room.code))
            });
            html! { <Setup {rules} {done} /> }
        }
        None => group("card padded", [lobby::invitation(T::HostNeedsAccount)]),
    });
    framed(T::OpenARoom, ENTRANCE, vec![content])
}

/// A round's rules in a line, but for its list, which may have fewer words than were asked for.
pub fn summary(rules: &RoomRules) -> String {
    let mode = t(if rules.mode == RoomMode::Flash { T::Flash } else { T::FromMeaning });
    let time = match rules.seconds % 60 {
        0 => fill(T::Minutes, &[&count(rules.seconds / 60)]),
        _ => fill(T::Seconds, &[&count(rules.seconds)]),
    };
    format!("{} · {time} · {mode}", fill(T::UpTo, &[&word_count(rules.words)]))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// To start from.
    pub rules: RoomRules,
    /// That of the room to change, or else a new one is opened.
    #[prop_or_default]
    pub code: Option<String>,
    pub done: Callback<RoomSummary>,
}

#[component]
pub fn Setup(Props { rules, code, done }: &Props) -> Html {
    let (rules, (search, query)) = (use_state(|| rules.clone()), use_search(T::SearchLists));
    let with = |change: &dyn Fn(&mut RoomRules)| {
        let (rules, mut changed) = (rules.clone(), (*rules).clone());
        change(&mut changed);
        on(move || rules.set(changed.clone()))
    };
    if rules.list.is_empty() {
        let row = move |list: List| {
            let (rules, name) = (rules.clone(), list.name.clone());
            let choose =
                on(move || rules.set(RoomRules { list: name.clone(), ..(*rules).clone() }));
            item(vec![list_summary(&list)], choose, None)
        };
        let lists =
            collection(with_query("lists?playable=true", &[("q", &query)]), T::NoLists, row);
        return group("stack", [text("question", t(T::ChooseAList)), search, lists]);
    }

    let option = |label: AttrValue, change: &dyn Fn(&mut RoomRules)| {
        let mut changed = (*rules).clone();
        change(&mut changed);
        let is_pressed = Some(changed == *rules);
        Button { class: "option", label, is_pressed, ..Button::default() }.on(with(change))
    };
    let row = |label: T, options: &[Html]| {
        html! {
            <div role="group" aria-label={t(label)}>{ text("name", t(label)) }{ group("options", options.to_vec()) }</div>
        }
    };
    let figures = |label, values: [u32; 5], set: fn(&mut RoomRules, u32)| {
        row(label, &values.map(|value| option(count(value).into(), &|it| set(it, value))))
    };
    let modes = [(T::Flash, RoomMode::Flash), (T::FromMeaning, RoomMode::Meaning)];
    let list = [
        lines([span("meaning", t(T::WordList)), span("name", rules.list.clone())]),
        Button::new("", "list", T::Change).on(with(&|it| it.list.clear())),
    ];
    let mut fields = vec![
        group("toggle", list),
        row(T::HowToPlay, &modes.map(|(label, mode)| option(t(label), &|it| it.mode = mode))),
        figures(T::WordsInARound, WORDS, |it, value| it.words = value),
        figures(T::MinutesInARound, MINUTES, |it, value| it.seconds = value * 60),
    ];
    if rules.mode == RoomMode::Flash {
        fields.push(figures(T::SecondsToLook, LOOKS, |it, value| it.look_seconds = value));
    }

    let (method, path, button) = match code {
        Some(code) => {
            ("PUT", format!("live/rooms/{code}"), Button::new("primary", "check", T::Save))
        }
        None => ("POST", "live/rooms".into(), Button::new("primary", "people", T::OpenTheRoom)),
    };
    let (rules, done) = ((*rules).clone(), done.clone());
    let save = async move |_| {
        done.emit(client::decode(client::write(method, &path, &rules).await?)?);
        Ok(())
    };
    group("card padded", [Form::new(button, fields, save).html()])
}
