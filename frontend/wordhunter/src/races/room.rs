//! A room's word race, as far as the board needs to know it.

use std::cell::{OnceCell, Ref, RefCell};

use api::Api;
use live::RoomState;
use live::socket::SocketEvent;
use platform::dom;
use shared::api::RoomGame;
use shared::live::protocol::{FromPlayer, RoundView, ToPlayer};

use super::race::Race;

type Sender = Box<dyn Fn(&FromPlayer)>;

#[derive(Default)]
pub struct RoundState {
    pub is_connected: bool,
    /// The round's number, while this player has words left in it.
    pub number: Option<u32>,
    /// The player's rank, once they have a word right.
    pub place: Option<u32>,
    race: Race,
}

/// It is idle except on a room's page, which gives it its way to the server.
#[derive(Default)]
pub struct RoomRace {
    pub sender: OnceCell<Sender>,
    state: RefCell<RoundState>,
}

impl RoomRace {
    pub fn state(&self) -> Ref<'_, RoundState> {
        self.state.borrow()
    }

    /// `room` has already taken the event. With none, the room has been left.
    pub fn follow(&self, api: &'static Api, room: &RoomState, event: Option<SocketEvent>) {
        let (state, now) = (&mut *self.state.borrow_mut(), dom::now());
        if room.race_to_play() != state.number {
            state.race = Race::default();
        }
        state.number = room.race_to_play();
        (state.is_connected, state.place) =
            (room.is_connected, room.own().and_then(|it| it.place()));
        let round = room.round.as_ref().filter(|it| it.game == RoomGame::Words);
        match (event, round) {
            (Some(SocketEvent::Message(ToPlayer::Standings { .. })), Some(round)) => {
                state.update_race(round, now)
            }
            (Some(SocketEvent::Message(message)), _) => state.race.receive(
                message,
                api,
                room.room
                    .as_ref()
                    .filter(|it| it.rules.homework.is_none())
                    .map(|it| it.rules.list.as_str()),
                now,
            ),
            _ => {}
        }
    }

    pub(super) fn send(&self, message: &FromPlayer) {
        self.sender.get().inspect(|send| send(message));
    }

    pub(super) fn race(&self) -> Option<Race> {
        let state = self.state();
        state.number.map(|_| state.race.clone())
    }

    pub(super) fn dismiss_word(&self) -> Option<FromPlayer> {
        self.state.borrow_mut().race.dismiss_word()
    }
}

impl RoundState {
    fn update_race(&mut self, round: &RoundView, now: f64) {
        let _ = ui::speech::fetch_ahead(&round.media);
        let [starts_at, ends_at] =
            [round.starts_in_ms, round.ends_in_ms].map(|it| now + f64::from(it));
        let (size, look_ms, marks) = (round.size, round.look_ms.into(), round.marks.clone());
        self.race =
            Race { size, starts_at, ends_at, look_ms, marks, ..std::mem::take(&mut self.race) };
    }
}
