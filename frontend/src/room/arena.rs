//! A match of Blocks, Link or Garden: the player's own game, and the others' boards.

use engine::widgets::stage::ScreenParts;
use live::{ArenaView, MatchPhase, RoomState, styles};
use platform::format;
use platform::i18n::{RoomStrings, T, WordStrings, fill, t};
use shared::api::RoomGame;
use ui::page::game_name;
use ui::rows::span;
use ui::{Button, group, icon, on, status, text};
use yew::prelude::*;

use super::context::Rooms;
use super::{emotes, names, podium};

/// `menu` is what the menu offers, and `footer` is what a watcher sees below the boards. A stored match has no menu.
pub fn screen(rooms: &'static Rooms, view: ArenaView, menu: Vec<Html>, footer: Html) -> Html {
    let (&ArenaView { game, phase, is_playing, .. }, state) = (&view, rooms.client.state());
    if !rooms.prepare(game) {
        return status::waiting();
    }
    styles::show(&game.styles());
    let (has_menu, open_menu) = (!menu.is_empty(), || {
        Button::new("round", "list", T::MatchMenu).on(on(|| rooms.client.show_menu(true)))
    });
    let stage = view.has_seat.then(|| {
        game.screen(&ScreenParts::new(game.info(), rooms.devices, open_menu(), view.lesson))
    });
    let board = |&seat: &u32| {
        let player = state.player(seat).cloned().unwrap_or_default();
        let is_away = has_menu && (!player.online || player.quit);
        html! {
            <div class="mini" data-seat={seat.to_string()} data-away={is_away.then_some("")} aria-current={(state.seat == Some(seat)).then_some("true")}>
                <canvas /><b />
                <p>{ player.bot.map(|_| icon("bot")) }{ span("", names::player(&player)) }</p>
            </div>
        }
    };
    let heading = if view.has_seat { T::YouAreOut } else { game_name(game.name()) };
    let bar = (!is_playing && has_menu).then(|| ui::bar(open_menu(), heading, ui::mute_button()));
    let (phase_name, count) = match phase {
        MatchPhase::Countdown(seconds) => {
            ("countdown", Some(html! { <p key={seconds}>{ seconds }</p> }))
        }
        _ => ("playing", None),
    };
    let talk = (!is_playing && has_menu && state.seat.is_some()).then(|| emotes::buttons(rooms));
    let notice = (has_menu && !state.is_connected).then(|| text("notice", t(T::Reconnecting)));
    let is_duel = count.is_some() && state.players.iter().any(|it| it.wins > 0);
    let notice = notice.or_else(|| is_duel.then(|| podium::tally(&state.players)));
    let to_beat = score_to_beat(&state, &view.seats).filter(|_| is_playing && has_menu);
    let goal = |score| text("notice pop", fill(T::LastGardener, &[&format::count(score)]));
    let notice = notice.or_else(|| to_beat.map(goal));
    let dialog = view.shows_menu.then(|| {
        let back = Button::new("primary", "play", T::BackToMatch)
            .first()
            .back()
            .on(on(|| rooms.client.show_menu(false)));
        ui::dialog(
            "small",
            T::MatchMenu,
            [vec![back], menu, vec![group("tools", [ui::mute_button()])]].concat(),
        )
    });
    let markup = html! {
        <main class={if is_playing { "play versus" } else { "play versus watching" }} data-game={game.info().name} data-phase={phase_name}
            data-rivals={(view.seats.len() - 1).to_string()}>
            { group("watch-bar", bar) }
            <div class="minis" role="group" aria-label={t(T::Players)}><i class="label-size" />{ for view.seats.iter().map(board) }</div>
            <div class="stage" tabindex="-1" role="application" aria-label={t(game.info().label)} data-autofocus={is_playing.then_some("")}>{ stage }</div>
            { group("watch-footer", [talk.unwrap_or_default(), if is_playing { Html::default() } else { footer }]) }
            <div class="missiles" />
            <div class="count-in" role="status">{ for count.into_iter() }</div>
            { group("match-notice", notice) }
            { emotes::bubbles(&state) }
            { group("dialogs", dialog) }
        </main>
    };
    group("", [html! { <Attached key={view.key} {rooms} {markup} /> }])
}

/// The rivals' best score, once they are all out of a match of Garden. It may then end with any wave.
fn score_to_beat(state: &RoomState, seats: &[u32]) -> Option<u32> {
    let is_in = |&seat: &u32| state.player(seat).is_some_and(|it| !it.out && !it.quit);
    let is_last = state.round.as_ref().is_some_and(|it| it.game == RoomGame::Garden)
        && seats.iter().copied().filter(is_in).eq(state.seat);
    let rivals = seats.iter().filter(|&&seat| is_last && Some(seat) != state.seat);
    rivals.filter_map(|&seat| Some(state.player(seat)?.figures?.score)).max()
}

#[derive(PartialEq, Properties)]
struct Props {
    rooms: &'static Rooms,
    markup: Html,
}

/// Hands the markup to the match, once it is in the page.
#[component]
fn Attached(&Props { rooms, ref markup }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), move |node| {
        node.cast().into_iter().for_each(|root| rooms.client.attach(root))
    });
    html! { <div ref={node}>{ markup.clone() }</div> }
}

#[cfg(test)]
mod tests {
    use shared::api::{Figures, RoomPlayer};
    use shared::live::protocol::RoundView;

    use super::*;

    #[test]
    fn the_last_gardener_has_to_beat_the_best_of_the_rivals() {
        let mut state = RoomState::default();
        state.seat = Some(1);
        state.round = Some(RoundView { game: RoomGame::Garden, ..RoundView::default() });
        state.players = Vec::from([(1, 900), (2, 500), (3, 40)].map(|(seat, score)| {
            let figures = Some(Figures { score, ..Figures::default() });
            RoomPlayer { seat, figures, out: seat == 2, ..RoomPlayer::default() }
        }));
        assert_eq!(score_to_beat(&state, &[1, 2, 3]), None);
        state.players[2].quit = true;
        assert_eq!(score_to_beat(&state, &[1, 2, 3]), Some(500));
        assert_eq!(score_to_beat(&state, &[1]), None);
    }
}
