//! Asking for a seat: a new one by name, or an old one through the host.

use platform::i18n::{RoomStrings, T, fill, t, translate};
use platform::refresh::use_refresh;
use shared::live::protocol::FromPlayer;
use shared::message::Code;
use ui::form::{Fields, Form, field, refusal};
use ui::{Button, on, text};
use yew::prelude::*;

use super::context::RoomsProps;
use super::requests::send_or_fail;

/// More than any name may have, and well within what a message may.
const MOST_CHARS_SENT: usize = 200;
/// The refusals after which a player may be someone who had a seat.
const CLAIMABLE: [Code; 4] =
    [Code::NameTaken, Code::RoomLocked, Code::RoomFull, Code::ClaimRefused];

/// The refusal, if any, comes over the socket.
#[component]
pub fn JoinForm(&RoomsProps { rooms }: &RoomsProps) -> Html {
    use_refresh();
    let (typed, has_claimed) = (use_state(|| None::<String>), use_state(|| false));
    let (state, user) = (rooms.client.state(), rooms.api.user());
    let nickname = user.as_ref().map_or("", |it| &it.nickname);
    let alias = user.as_ref().filter(|it| !it.listed).and_then(|it| it.standing.as_ref());
    let hint = alias.map(|it| text("notice", fill(T::SeatAlias, &[&it.alias])));
    let notice = state.refusal.as_ref();
    let refused =
        notice.map(|it| refusal(translate(&it.code, &it.args, &it.detail), &it.code, &it.args));
    let fields = vec![
        field("name", "nickname", T::YourName, nickname, None),
        refused.unwrap_or_default(),
        hint.unwrap_or_default(),
    ];

    let may_claim = notice.is_some_and(|it| CLAIMABLE.iter().any(|code| code.name() == it.code))
        && !state.is_host;
    let claim = typed.as_ref().filter(|_| may_claim).cloned().map(|name| {
        let (label, has_claimed) = (fill(T::ThatIsMe, &[&name]), has_claimed.setter());
        Button { label, icon: "user", ..Button::default() }.on(on(move || {
            rooms.client.send(&FromPlayer::Claim { name: name.clone() });
            has_claimed.set(true);
        }))
    });
    let waiting = (*has_claimed && notice.is_none()).then(|| text("notice", t(T::AskingTheHost)));
    let join = async move |_, fields: Fields| {
        let name = String::from_iter(fields.get("name").chars().take(MOST_CHARS_SENT));
        typed.set(Some(name.clone()));
        has_claimed.set(false);
        send_or_fail(rooms, &FromPlayer::Join { name })
    };
    let label = if state.is_host { T::JoinAsPlayer } else { T::Join };
    html! { <>{ Form::new(Button::new("primary", "onward", label), fields, join).html() }{ claim }{ waiting }</> }
}
