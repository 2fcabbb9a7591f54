//! Choosing a word race's rules.

use std::cell::Cell;

use api::Api;
use platform::format::count;
use platform::i18n::{RoomStrings, T, WordStrings, fill, t};
use platform::nav;
use platform::refresh::{refresh, use_refresh};
use shared::api::{RoomRules, RoomSummary, Way};
use ui::form::Form;
use ui::rows::{lines, span, word_count};
use ui::{Button, group, on, text};
use yew::prelude::*;

use super::WordChooser;
use crate::ways;

const WORDS: [u32; 5] = [5, 10, 20, 30, 50];
const MINUTES: [u32; 5] = [1, 2, 3, 5, 10];
const LOOKS: [u32; 5] = [1, 2, 3, 5, 8];
/// Changing the list has an entry in the history, so that Back returns to the form as it was.
const CHANGING_LIST: &str = "changing the list";

thread_local! {
    /// The lists stay on screen until the browser has gone back, and a second press must not go back again.
    static IS_RETURNING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the form has given way to the lists.
pub fn is_changing_list() -> bool {
    nav::is_on_entry(CHANGING_LIST)
}

fn change_list() {
    nav::add_entry(CHANGING_LIST);
    refresh();
}

pub fn return_to_form() {
    if !IS_RETURNING.replace(true) {
        nav::leave_entry(CHANGING_LIST);
    }
    refresh();
}

/// A room loses its list if the list's owner is stopped.
pub fn list_name(rules: &RoomRules) -> AttrValue {
    if rules.list.is_empty() { t(T::ListWithdrawn) } else { ui::rows::list_name(&rules.list) }
}

/// A round's rules in one line, without its list. It says "up to", since the list may be shorter.
pub fn summary(rules: &RoomRules) -> String {
    let mode = t(ways::name(rules.mode));
    let time = match rules.seconds % 60 {
        0 => fill(T::Minutes, &[&count(rules.seconds / 60)]),
        _ => fill(T::Seconds, &[&count(rules.seconds)]),
    };
    let teams = (rules.teams > 1).then(|| fill(T::TeamCount, &[&count(rules.teams)]));
    let parts = [fill(T::UpTo, &[&word_count(rules.words)]), time, mode].into_iter().chain(teams);
    Vec::from_iter(parts.chain((!rules.speed).then(|| t(T::SpeedLeftOut))).map(|it| it.to_string()))
        .join(" · ")
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The rules to start from.
    pub rules: RoomRules,
    /// The code of the room to change. With none, a new room is opened.
    #[prop_or_default]
    pub code: Option<String>,
    pub done: Callback<RoomSummary>,
}

#[component]
pub fn Setup(Props { rules, code, done }: &Props) -> Html {
    // The entry outlasts a reload, which the form does not.
    use_memo((), |()| nav::forget_entry(CHANGING_LIST));
    use_refresh();
    IS_RETURNING.set(IS_RETURNING.get() && is_changing_list());
    let rules = use_state(|| rules.clone());
    let with = |change: &dyn Fn(&mut RoomRules)| {
        let (rules, mut changed) = (rules.clone(), (*rules).clone());
        change(&mut changed);
        on(move || rules.set(changed.clone()))
    };
    if rules.list.is_empty() || is_changing_list() {
        let setter = rules.setter();
        let choose = move |chosen| {
            setter.set(chosen);
            return_to_form();
        };
        return html! { <WordChooser rules={(*rules).clone()} {choose} /> };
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
    let modes = [Way::Mixed].into_iter().chain(ways::all().filter(|&way| way != Way::Learn));
    let modes = modes.map(|mode| option(t(ways::name(mode)), &|it| it.mode = mode));
    let list = [
        lines([span("meaning", t(T::WordList)), span("name", list_name(&rules))]),
        Button::new("", "list", T::Change).on(on(change_list)),
    ];
    let mut fields = vec![
        group("toggle", list),
        group("room-ways", [row(T::HowToPlay, &Vec::from_iter(modes))]),
        figures(T::WordsInARound, WORDS, |it, value| it.words = value),
        figures(T::MinutesInARound, MINUTES, |it, value| it.seconds = value * 60),
    ];
    // A mixed round flashes a word that has no meaning.
    if matches!(rules.mode, Way::Flash | Way::Mixed) {
        fields.push(figures(T::SecondsToLook, LOOKS, |it, value| it.look_seconds = value));
    }

    let teams = [1, 2, 3, 4].map(|teams| {
        option(if teams == 1 { t(T::Off) } else { count(teams).into() }, &|it| it.teams = teams)
    });
    let speed = ui::switch(T::SpeedCounts, rules.speed, with(&|it| it.speed ^= true));
    fields.push(row(T::Teams, &teams));
    fields.push(group(
        "toggle",
        [lines([span("name", t(T::SpeedCounts)), span("meaning", t(T::SpeedCountsBlurb))]), speed],
    ));
    let (method, path, button) = match code {
        Some(code) => {
            ("PUT", format!("live/rooms/{code}"), Button::new("primary", "check", T::Save))
        }
        None => ("POST", "live/rooms".into(), Button::new("primary", "people", T::OpenTheRoom)),
    };
    let (rules, done) = ((*rules).clone(), done.clone());
    let save = async move |api: &Api, _| {
        done.emit(api::decode(api.write(method, &live::guest::path(&path), &rules).await?)?);
        Ok(())
    };
    group("card padded long-form", [Form::new(button, fields, save).html()])
}
