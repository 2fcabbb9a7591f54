//! The host's choice of the next round's game, and of its rules.

use api::Api;
use platform::format::count;
use platform::i18n::{RoomStrings, T, t};
use shared::api::{NewBot, RoomGame, RoomRules, RoomSummary};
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
    let mut rules = room.rules.clone();
    edit(&mut rules);
    HostRequest::new("PUT", &room.code, "").with(&rules).on_click(api)
}

/// `edit_words` opens the form for a word race's rules. `players` counts those who are online.
pub fn choices(
    api: &'static Api,
    room: &RoomSummary,
    players: usize,
    edit_words: Click,
) -> Vec<Html> {
    let rules = &room.rules;
    let game = |game: RoomGame| {
        let needs_list = game == RoomGame::Words && rules.list.is_empty();
        let choose = if needs_list {
            edit_words.clone()
        } else {
            change(api, room, |it| (it.game, it.wins) = (game, 1))
        };
        option(t(names::game(game).0), rules.game == game, choose)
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
        game => text("meaning", t(names::game(game).1)),
    });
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
        rows.push(switch(T::ItemsOn, rules.items, change(api, room, |it| it.items ^= true)));
    }
    rows
}
