use shared::api::RoomRules;
use shared::live::protocol::{CloseReason, FromPlayer};
use shared::live::{Identity, SEATS};

use super::{RoomKind, RoomTask, Visitor};
use crate::live::connection::{Connection, Orders};
use crate::privacy::Viewer;

const MINUTE_MS: u64 = 60_000;

fn visitor(identity: Identity) -> Visitor {
    Visitor { identity, person: None, viewer: Viewer::default() }
}

fn room(host: Identity) -> RoomTask {
    RoomTask::new(
        RoomKind::Hosted,
        "123456".into(),
        RoomRules::default(),
        Some(visitor(host)),
        SEATS,
    )
}

fn enter(room: &mut RoomTask, id: u64) -> Orders {
    let (connection, orders) = Connection::new(id, None);
    room.connect(connection, visitor(Identity::Guest(id.to_string())));
    orders
}

#[test]
fn an_empty_room_closes_sooner_if_a_guest_hosts_it_and_any_closes_four_hours_after_its_last_use() {
    let mut rooms = [Identity::Account(1), Identity::Guest("host".into())].map(room);
    assert_eq!(rooms.each_ref().map(|it| it.due_at() / MINUTE_MS), [30, 5]);
    let _socket = enter(&mut rooms[0], 0);
    assert_eq!(rooms[0].due_at() / MINUTE_MS, 240);
}

#[test]
fn a_socket_that_reads_nothing_is_closed_once_its_outbox_is_full() {
    let mut room = room(Identity::Account(1));
    let socket = enter(&mut room, 0);
    let mut change_rules = || {
        room.set_rules(RoomRules::default(), None);
        room.send_news();
    };
    (0..63).for_each(|_| change_rules());
    assert!(socket.close.try_recv().is_err());
    change_rules();
    assert_eq!(socket.close.try_recv(), Ok(CloseReason::Unresponsive));
}

#[test]
fn too_many_unseated_sockets_close_the_oldest_of_them_and_no_players() {
    let mut room = room(Identity::Account(1));
    let player = enter(&mut room, 0);
    room.handle_message(0, &FromPlayer::Join { name: "Mei".into() });
    let crowd: Vec<_> = (1..=121).map(|id| enter(&mut room, id)).collect();
    assert_eq!(crowd[0].close.try_recv(), Ok(CloseReason::Unresponsive));
    assert!(crowd[1].close.try_recv().is_err() && player.close.try_recv().is_err());
}
