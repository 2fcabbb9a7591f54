//! Makes Back open and close the menu of a room's match. On a phone it may have been only a drag from the screen's edge.
//!
//! Play adds one extra entry to the history, for Back to take off.

use gloo::utils::{history, window};
use platform::{dom, nav};
use yew::prelude::*;

use super::address;
use super::context::Rooms;

const EXTRA_ENTRY: &str = "in a match";

#[hook]
pub fn use_back_button(rooms: &'static Rooms) {
    let own_match =
        || rooms.client.arena().filter(|it| it.is_playing && address::room_code().is_some());
    let is_on_extra = use_mut_ref(|| false);
    let is_at_play = own_match().is_some_and(|it| !it.shows_menu);
    use_effect_with((address::room_code(), is_at_play), {
        let is_on_extra = is_on_extra.clone();
        move |&(_, is_at_play)| {
            is_at_play.then(|| nav::add_entry(EXTRA_ENTRY));
            is_on_extra.replace(nav::is_on_entry(EXTRA_ENTRY));
        }
    });
    use_memo((), |()| {
        dom::on(&window(), "popstate", move |_| {
            let is_on_it = nav::is_on_entry(EXTRA_ENTRY);
            let took_it_off = is_on_extra.replace(is_on_it) && !is_on_it;
            match own_match() {
                Some(view) => rooms.client.show_menu(!view.shows_menu),
                // The entry was left over from a match, and the player means to go.
                None if took_it_off && address::room_code().is_some() => _ = history().back(),
                None => {}
            }
        })
    });
}
