//! A match against bots, which needs no account and no server.

use platform::format::count;
use platform::i18n::{RoomStrings, T, WordStrings, fill, t};
use platform::refresh::use_refresh;
use platform::route::RoomRoute;
use platform::storage::Slot;
use platform::url::with_query;
use platform::{json, nav};
use shared::api::{RoomGame, winner};
use shared::live::protocol::FromPlayer;
use ui::{Button, group, on, status, text};
use yew::prelude::*;

use super::context::RoomsProps;
use super::rules::{option, options};
use super::{address, arena, names, player, podium, standings};

const COUNTS: [u32; 4] = [1, 2, 3, 5];

/// Who the player is up against.
#[derive(Clone, Copy, PartialEq)]
struct Rivals {
    game: RoomGame,
    level: u8,
    count: u32,
}

impl Rivals {
    fn slot(game: RoomGame) -> Slot {
        Slot::new(&format!("{}.bot", game.name()), 1)
    }

    /// Those in the address. The level is otherwise the one that was played last.
    fn asked_for() -> Self {
        let (game, number) = (address::game(), |name| nav::query(name)?.parse::<u32>().ok());
        let last = || json::to_rust(json::get(&Self::slot(game).read()?, "level"));
        let level = number("level").or_else(last).unwrap_or(1).clamp(1, game.bots().into()) as u8;
        Self {
            game,
            level,
            count: number("bots").unwrap_or(1).clamp(1, *game.players().end() as u32 - 1),
        }
    }

    fn on_click(self) -> ui::Click {
        let query = [("level", count(self.level.into())), ("bots", count(self.count))];
        on(move || {
            nav::replace(&with_query(
                &RoomRoute::Bot.of_game(self.game.name()),
                &query.each_ref().map(|(name, value)| (*name, &**value)),
            ))
        })
    }

    fn choices(self) -> Vec<Html> {
        let level = |level| {
            option(names::bot(level), level == self.level, Self { level, ..self }.on_click())
        };
        let how_many = |number| {
            option(count(number), number == self.count, Self { count: number, ..self }.on_click())
        };
        vec![
            options(T::WhichBot, (1..=self.game.bots()).map(level)),
            options(T::HowManyBots, COUNTS.map(how_many)),
        ]
    }
}

#[component]
pub fn BotMatch(&RoomsProps { rooms }: &RoomsProps) -> Html {
    use_refresh();
    let rivals @ Rivals { game, level, .. } = Rivals::asked_for();
    use_effect_with(rivals, move |_| {
        Rivals::slot(game).write(&json::object(&[("level", level.into())]));
        if let Some(module) = rooms.client.game(game, false) {
            rooms.client.play_bots(
                module,
                t(T::You).to_string(),
                &vec![level; rivals.count as usize],
            );
        }
        || rooms.close()
    });
    let back = |class, label| Button::new(class, "back", label).to(game.name());
    if let Some(view) = rooms.client.arena() {
        return arena::screen(
            rooms,
            view,
            [rivals.choices(), vec![back("", T::LeaveMatch)]].concat(),
            Html::default(),
        );
    }
    let state = rooms.client.state();
    if !state.round.as_ref().is_some_and(|it| it.over) {
        return status::waiting();
    }
    let has_next = winner(&state.players) == state.seat && level < game.bots();
    let next = has_next.then(|| {
        let label = fill(T::TryNextBot, &[&names::bot(level + 1)]);
        Button { class: "primary", icon: "bot", label, ..Button::default() }.on(Rivals {
            level: level + 1,
            ..rivals
        }
        .on_click())
    });
    let again = Button::new(if has_next { "" } else { "primary" }, "restart", T::PlayAgain)
        .on(on(|| rooms.client.send(&FromPlayer::Ready)));
    ui::page::page(
        "bots",
        vec![
            ui::bar(back("round", T::Back), T::PlayABot, ui::mute_button()),
            group(
                "card padded",
                [
                    player::outcome(&state),
                    podium::of_room(&state),
                    group("actions", next.into_iter().chain([again])),
                ],
            ),
            standings::panel(&state, None),
            group(
                "card padded",
                [rivals.choices(), vec![text("meaning", t(T::BotsAreUnrated))]].concat(),
            ),
        ],
    )
}
