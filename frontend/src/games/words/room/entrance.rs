//! Joining a room by its code, and the way to open one.

use js_sys::JsString;
use shared::api::{Page, RoomSummary};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::super::{page, section, tile};
use super::{ENTRANCE, HOSTING, setup};
use crate::client::remote::use_remote;
use crate::client::{self, Failure, session};
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::form::{Fields, Form, field};
use crate::ui::rows::{item, lines, span};
use crate::ui::{Button, follow, group};

const DIGITS: usize = 6;

#[component]
pub fn Entrance() -> Html {
    let path = if session::user().is_some() { "live/rooms" } else { "" };
    let mine = use_remote(path.into()).ok::<Page<RoomSummary>>().filter(|it| it.total > 0);
    let mine =
        mine.map(|it| html! { <ul class="card items">{ for it.items.iter().map(row) }</ul> });
    let code = field("room", "one-time-code", T::RoomCode, "", Some(T::RoomCodeHint));
    let join = Form::new(Button::new("primary", "onward", T::Join), vec![code], find);
    page(
        T::Rooms,
        "words",
        vec![
            group("card padded code-form", [join.html()]),
            tile("people", T::OpenARoom, t(T::OpenARoomBlurb), Some(HOSTING), follow(HOSTING)),
            mine.map(|list| section(T::MyRooms, list)).unwrap_or_default(),
        ],
    )
}

/// A code may come with spaces, in wide digits, or at the end of a pasted link.
async fn find(fields: Fields) -> client::Outcome<()> {
    let typed = String::from(JsString::from(fields.get("room")).normalize("NFKC"));
    let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
    let start = digits.len().checked_sub(DIGITS).ok_or(Failure::Local(T::RoomCodeShort))?;
    let code = &digits[start..];
    client::send("GET", &format!("live/rooms/{code}"), JsValue::NULL).await?;
    nav::go(&format!("{ENTRANCE}/{code}"));
    Ok(())
}

fn row(room: &RoomSummary) -> Html {
    let about = format!("{} · {}", room.rules.list, setup::summary(&room.rules));
    let players = span("tag", fill(T::PlayerCount, &[&count(room.players)]));
    let content = vec![lines([span("name", room.code.clone()), span("meaning", about)]), players];
    item(content, follow(&format!("{HOSTING}/{}", room.code)), None)
}
