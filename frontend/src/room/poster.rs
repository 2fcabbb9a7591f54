//! A room's code, and how to join it.

use api::addresses::use_addresses;
use platform::i18n::{RoomStrings, T, t};
use platform::refresh::use_refresh;
use platform::route::RoomRoute;
use ui::{copy, group, text};
use yew::prelude::*;

use super::address;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub code: String,
}

#[component]
pub fn Poster(Props { code }: &Props) -> Html {
    use_refresh();
    let (first, last) = code.split_at(code.len() / 2);
    let digits = html! { <p class="room-code" aria-label={t(T::RoomCode)}><span>{ first }</span><span>{ last }</span></p> };
    // The address at which other devices reach this server, once it is known whether there is one.
    let way = match use_addresses().map(|all| all.ok().and_then(|all| all.into_iter().next())) {
        Some(Some(site)) => {
            let link = site.clone() + &address::room(code);
            let picture = api::qr_url(&link);
            html! {
                <>
                    <img src={picture} alt={t(T::QrCode)} width="200" height="200" />
                    { text("blurb", t(T::ScanOrGoTo)) }
                    <p class="room-address">{ site.trim_start_matches("http://") }<wbr />{ RoomRoute::Room.as_ref() }</p>
                    { digits }{ copy::button(T::CopyLink, link) }
                </>
            }
        }
        Some(None) => html! { <>{ digits }{ text("notice", t(T::OnlyThisMachine)) }</> },
        None => digits,
    };
    group("card room-poster", [way])
}
