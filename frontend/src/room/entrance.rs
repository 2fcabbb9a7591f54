//! Joining a room by its code, and opening one.

use api::remote::use_remote;
use api::{Api, ApiResult, Failure, use_api};
use js_sys::JsString;
use live::guest;
use platform::format::count;
use platform::i18n::{RoomStrings, T, fill, t};
use platform::nav;
use platform::route::{RoomRoute, Route};
use shared::api::{Page, RoomGame, RoomRules, RoomSummary};
use ui::form::{Fields, Form, field};
use ui::page::game_name;
use ui::page::{art, home_button, page};
use ui::rows::{item, lines, span};
use ui::{Button, follow, group, on, status, text};
use wasm_bindgen::JsValue;
use wordhunter::rooms::{Setup, is_changing_list, return_to_form};
use yew::prelude::*;

use super::{address, names};

const DIGITS: usize = 6;

/// A page whose Back button leads to the entrance.
pub fn subpage(heading: T, content: Vec<Html>) -> Html {
    page_with(back_button().to(RoomRoute::Room), heading, content)
}

pub fn back_button() -> Button {
    Button::new("round", "back", T::Back).back()
}

pub fn page_with(back: Html, heading: T, content: Vec<Html>) -> Html {
    let tools = group("tools", [ui::mute_button(), ui::language_button()]);
    page("", [vec![ui::bar(back, heading, tools)], content].concat())
}

/// A page with the form for a race's rules. While the list is being changed, `back` gives way to a return to the form.
pub fn rules_page(back: Html, heading: T, content: Html) -> Html {
    let back = if is_changing_list() { back_button().on(on(return_to_form)) } else { back };
    page_with(back, heading, vec![content])
}

fn titled(heading: T, content: Html) -> Html {
    html! { <section class="titled"><h2>{ t(heading) }</h2>{ content }</section> }
}

#[component]
pub fn Entrance() -> Html {
    let mine =
        use_remote(guest::path("live/rooms")).ok::<Page<RoomSummary>>().filter(|it| it.total > 0);
    let mine =
        mine.map(|it| html! { <ul class="card items">{ for it.items.iter().map(row) }</ul> });
    let code = field("room", "one-time-code", T::RoomCode, "", Some(T::RoomCodeHint));
    let join = Form::new(Button::new("primary", "onward", T::Join), vec![code], find);
    let games = sign_in_to_host(use_api())
        .unwrap_or_else(|| group("game-picks", RoomGame::ALL.map(game_link)));
    let links = [
        Button::new("", "list", T::PastMatches).to(RoomRoute::Matches),
        Button::new("", "trophy", T::Ratings).to(RoomRoute::Ratings),
    ];
    page(
        "entrance",
        vec![
            ui::bar(home_button(), T::PlayWithFriends, ui::language_button()),
            group("card padded code-form", [join.html()]),
            group("", mine.map(|list| titled(T::MyRooms, list))),
            titled(T::OpenARoom, games),
            group("actions", links),
        ],
    )
}

fn game_link(game: RoomGame) -> Html {
    let href = if game == RoomGame::Words {
        RoomRoute::NewWordRace.as_ref().into()
    } else {
        RoomRoute::New.of_game(game.name())
    };
    let (name, blurb) = (game_name(game), names::blurb(game));
    html! { <a class="card" onclick={follow(&href)} href={href.clone()}>{ art(game.name()) }{ lines([span("name", t(name)), span("meaning", t(blurb))]) }</a> }
}

/// What a guest sees in place of the ways to open a room, on a server where guests cannot.
fn sign_in_to_host(api: &'static Api) -> Option<Html> {
    let sign_in = Button::new("", "user", T::SignIn).to(nav::with_return(Route::SignIn));
    let is_refused = api.user().is_none() && api.settings().is_some_and(|it| !it.guest_hosts);
    is_refused.then(|| group("card padded", [text("blurb", t(T::HostNeedsAccount)), sign_in]))
}

/// A code may come with spaces, in wide digits, or at the end of a pasted link.
async fn find(api: &'static Api, fields: Fields) -> ApiResult<()> {
    let typed = String::from(JsString::from(fields.get("room")).normalize("NFKC"));
    let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
    let start = digits.len().checked_sub(DIGITS).ok_or(Failure::Local(T::RoomCodeShort))?;
    let code = &digits[start..];
    api.send("GET", &format!("live/rooms/{code}"), JsValue::NULL).await?;
    nav::go(&address::room(code));
    Ok(())
}

fn row(room: &RoomSummary) -> Html {
    let players = span("tag", fill(T::PlayerCount, &[&count(room.players)]));
    let content = vec![
        lines([span("name", room.code.clone()), span("meaning", names::rules(&room.rules))]),
        players,
    ];
    item(content, follow(&address::room(&room.code)), None)
}

/// Opens a room for the game in the address, with any list that it names, and goes to it.
#[component]
pub fn Opening() -> Html {
    let (api, failure) = (use_api(), use_state(|| None));
    let setter = failure.setter();
    use_effect_with((), move |()| {
        wasm_bindgen_futures::spawn_local(async move {
            match open(api, address::game()).await {
                Ok(code) => nav::replace(&address::room(&code)),
                Err(failure) => setter.set(Some(failure)),
            }
        });
    });
    let failed = |it: &Failure| {
        group(
            "card padded",
            [text("failure", it.text()), Button::new("", "people", T::MyRooms).to(RoomRoute::Room)],
        )
    };
    let content =
        sign_in_to_host(api).or(failure.as_ref().map(failed)).unwrap_or_else(status::waiting);
    subpage(T::OpenARoom, vec![content])
}

/// A room that its host opened and never used is used again, so that going back and forth runs into no limit.
async fn open(api: &Api, game: RoomGame) -> ApiResult<String> {
    let list = nav::query("list").unwrap_or_default();
    let rules = RoomRules { game, with_words: !list.is_empty(), list, ..RoomRules::default() };
    let mine: Page<RoomSummary> =
        api::decode(api.send("GET", &guest::path("live/rooms"), JsValue::NULL).await?)?;
    let unused = mine
        .items
        .into_iter()
        .find(|it| it.players <= 1 && it.rounds == 0 && it.rules.game != RoomGame::Words);
    let (method, path) = unused
        .map_or(("POST", "live/rooms".into()), |it| ("PUT", format!("live/rooms/{}", it.code)));
    api::decode(api.write(method, &guest::path(&path), &rules).await?)
        .map(|it: RoomSummary| it.code)
}

/// The page where a room is opened for a word race.
pub fn new_word_race(api: &'static Api) -> Html {
    let rules = RoomRules {
        list: nav::query("list").unwrap_or_default(),
        homework: nav::query("homework").and_then(|it| it.parse().ok()),
        ..RoomRules::default()
    };
    let done = Callback::from(|room: RoomSummary| nav::replace(&address::room(&room.code)));
    let content = status::loaded(api.visit(), |_| {
        sign_in_to_host(api).unwrap_or(html! { <Setup {rules} {done} /> })
    });
    // The `./` keeps it on this site.
    let back = nav::query("from").map_or(RoomRoute::Room.as_ref().into(), |it| format!("./{it}"));
    rules_page(back_button().to(back), T::OpenARoom, content)
}
