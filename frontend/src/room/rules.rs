//! The host's choice of the next round's game, and of its rules.

use api::{Api, use_api};
use platform::format::count;
use platform::i18n::{QuizStrings, RoomStrings, T, t};
use shared::api::{NewBot, RoomGame, RoomRules, RoomSummary};
use ui::page::game_name;
use ui::rows::{lines, span};
use ui::{Button, Click, group, text};
use wordhunter::rooms;
use yew::prelude::*;

use super::names;
use super::requests::HostRequest;

const WINS: [u32; 4] = [1, 2, 3, 5];

/// A label over a row of buttons.
pub fn options(label: T, buttons: impl IntoIterator<Item = Html>) -> Html {
    html! { <div class="choice" role="group" aria-label={t(label)}>{ text("meaning", t(label)) }{ group("options", buttons) }</div> }
}

pub fn option(label: impl Into<AttrValue>, is_pressed: bool, onclick: Click) -> Html {
    Button {
        class: "option",
        label: label.into(),
        is_pressed: Some(is_pressed),
        ..Button::default()
    }
    .on(onclick)
}

pub fn switch(label: T, is_on: bool, onclick: Click) -> Html {
    group("toggle", [text("names", t(label)), ui::switch(label, is_on, onclick)])
}

/// A click that changes a room's rules.
pub fn change(api: &'static Api, room: &RoomSummary, edit: impl FnOnce(&mut RoomRules)) -> Click {
    request(room, edit).on_click(api)
}

fn request(room: &RoomSummary, edit: impl FnOnce(&mut RoomRules)) -> HostRequest {
    let mut rules = room.rules.clone();
    edit(&mut rules);
    HostRequest::new("PUT", &room.code, "").with(&rules)
}

/// `edit_words` opens the form for a word race's rules, and `choose_list` the lists for a game.
/// `players` counts those who are online.
pub fn choices(
    api: &'static Api,
    room: &RoomSummary,
    players: usize,
    edit_words: Click,
    choose_list: impl Fn(RoomGame) -> Click,
) -> Vec<Html> {
    let rules = &room.rules;
    let game = |game: RoomGame| {
        let needs_list = game == RoomGame::Words && rules.list.is_empty();
        let choose = if needs_list {
            choose_list(game)
        } else {
            // The words of a word race go on into the next game, unless they are too few for it.
            let with_words =
                rules.with_words || rules.game == RoomGame::Words && !rules.list.is_empty();
            let [wanted, plain] = [with_words, false].map(|with_words| {
                request(room, |it| (it.game, it.wins, it.with_words) = (game, 1, with_words))
            });
            wanted.on_click_or(api, plain.on_click(api))
        };
        option(t(game_name(game)), rules.game == game, choose)
    };
    let mut rows = vec![group("options tabs", RoomGame::ALL.map(game))];
    rows.push(match rules.game {
        RoomGame::Words => {
            let about = lines([
                span("name", rooms::list_name(rules)),
                span("meaning", rooms::summary(rules)),
            ]);
            group("toggle", [about, Button::new("round", "edit", T::ChangeRules).on(edit_words)])
        }
        game if players > *game.players().end() => text(
            "notice",
            platform::i18n::fill(T::TakingTurns, &[&count(*game.players().end() as u32)]),
        ),
        game if rules.with_words => text("meaning", t(names::with_words(game))),
        game => text("meaning", t(names::blurb(game))),
    });
    if rules.game != RoomGame::Words {
        let needs_list = !rules.with_words && rules.list.is_empty();
        let toggle = if needs_list {
            choose_list(rules.game)
        } else {
            request(room, |it| it.with_words ^= true).on_click_or(api, choose_list(rules.game))
        };
        rows.push(switch(T::WithWords, rules.with_words, toggle));
        let list = [
            span("name names", rooms::list_name(rules)),
            Button::new("", "list", T::Change).on(choose_list(rules.game)),
        ];
        rows.extend(rules.with_words.then(|| group("toggle", list)));
    }
    if rules.game.is_rated() {
        let bot = |level: u8| {
            let add = HostRequest::new("POST", &room.code, "/seats")
                .with(&NewBot { level: level.into() });
            Button { class: "option", label: names::bot(level), ..Button::default() }
                .on(add.on_click(api))
        };
        rows.push(options(T::AddABot, (1..=rules.game.bots()).map(bot)));
    }
    if rules.game.is_rated() && players == 2 {
        rows.push(options(
            T::FirstTo,
            WINS.map(|wins| {
                option(count(wins), rules.wins == wins, change(api, room, |it| it.wins = wins))
            }),
        ));
    }
    if rules.game == RoomGame::Link {
        rows.push(match rules.with_words {
            true => switch(T::EasyPairs, rules.easy, change(api, room, |it| it.easy ^= true)),
            false => switch(T::ItemsOn, rules.items, change(api, room, |it| it.items ^= true)),
        });
    }
    rows
}

#[derive(PartialEq, Properties)]
pub struct ListProps {
    pub room: RoomSummary,
    pub game: RoomGame,
    pub done: Callback<()>,
}

/// Chooses the list that a game is played with, and makes that the room's game. One that is too short is refused here.
#[component]
pub fn ListForGame(ListProps { room, game, done }: &ListProps) -> Html {
    let (api, failure) = (use_api(), use_state(|| None));
    let rules = room.rules.clone();
    let (room, game, done, setter) = (room.clone(), *game, done.clone(), failure.setter());
    let choose = Callback::from(move |chosen| {
        let with_words = room.rules.with_words || game != RoomGame::Words;
        let wins = if game == room.rules.game { room.rules.wins } else { 1 };
        let rules = RoomRules { game, with_words, wins, ..chosen };
        let (request, done, setter) =
            (HostRequest::new("PUT", &room.code, "").with(&rules), done.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            match request.send(api).await {
                Ok(()) => done.emit(()),
                Err(failure) => setter.set(Some(failure)),
            }
        });
    });
    let failure = group("notices", failure.as_ref().map(|it| text("failure", it.text())));
    group("stack", [failure, html! { <rooms::WordChooser {rules} {choose} /> }])
}
