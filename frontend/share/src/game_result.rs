//! Sending a game that has just ended to a friend.

use api::Failure;
use api::addresses::use_addresses;
use js_sys::Function;
use platform::i18n::{ShareStrings, T, t};
use platform::{assets, json, nav};
use ui::homes::use_reach;
use ui::picture::{self, Picture};
use ui::qr::Qr;
use ui::{Button, copy, group, on, status, text};
use wasm_bindgen::prelude::*;
use web_sys::HtmlImageElement;
use yew::prelude::*;

use crate::challenge::Challenge;
use crate::sender::{Signature, use_signature};

#[component]
pub fn GameResult() -> Html {
    platform::refresh::use_refresh();
    let challenge = Challenge::to_send();
    let (reach, addresses, Signature { field: name_field, line: signature, .. }) =
        (use_reach(), use_addresses(), use_signature());
    let art = use_art(challenge.as_ref().map(|it| it.game));
    let Some(challenge) = challenge else { return ui::page::not_found() };

    let is_everywhere = reach.as_ref().is_some_and(|it| it.public || it.static_site.is_some());
    let content = match addresses {
        None => status::waiting(),
        Some(addresses) => {
            let site = reach
                .and_then(|it| it.static_site)
                .or(addresses.ok().and_then(|all| all.into_iter().next()))
                .unwrap_or_else(nav::base);
            let link = challenge.link(&site);
            let code = link.iter().filter(|it| it.1).find_map(|it| Qr::of(&it.0));
            let about = if is_everywhere { T::ChallengeBlurb } else { T::ChallengeOnThisNetwork };
            let ways = match link {
                Ok((url, _)) => group(
                    "actions",
                    share_button(&url).into_iter().chain([copy::button(T::CopyLink, url)]),
                ),
                Err(reason) => text("notice", Failure::from(&reason).text()),
            };
            let drawn = draw(&challenge, art, &signature, code);
            html! { <>{ group("card padded", [text("", t(about)), ways, name_field]) }{ picture::show(&drawn, &t(challenge.label), t(T::SaveResult)) }</> }
        }
    };
    let back = Button::new("", "back", T::Back).to(challenge.page());
    let title = if challenge.against.is_some() { T::SendMineBack } else { T::ChallengeAFriend };
    ui::page::titled("account", title, vec![group("sent", [content, back])])
}

#[hook]
fn use_art(game: Option<&'static str>) -> Option<HtmlImageElement> {
    let art = use_state(|| None);
    let setter = art.setter();
    use_effect_with(game, |&game| {
        let Some(game) = game else { return };
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(assets::image(&format!("{game}/card.svg")).await.ok())
        });
    });
    (*art).clone()
}

/// Opens the phone's own sheet of apps, where the browser has one.
fn share_button(url: &str) -> Option<Html> {
    let (navigator, message) =
        (json::get(&js_sys::global(), "navigator"), json::object(&[("url", url.into())]));
    let share: Function = json::get(&navigator, "share").dyn_into().ok()?;
    let open = move || {
        let sent = share
            .call1(&navigator, &message)
            .map(|it| wasm_bindgen_futures::JsFuture::from(it.unchecked_into::<js_sys::Promise>()));
        // Closing the sheet counts as a failure.
        wasm_bindgen_futures::spawn_local(async {
            if let Ok(sent) = sent {
                _ = sent.await
            }
        });
    };
    Some(Button::new("", "upload", T::SendTheLink).on(on(open)))
}

fn draw(
    challenge: &Challenge,
    art: Option<HtmlImageElement>,
    signature: &str,
    code: Option<Qr>,
) -> Option<AttrValue> {
    let mut picture = Picture::titled(&format!("{} · {}", t(T::Recess), t(challenge.label)))?;
    art.into_iter().for_each(|it| picture.art(it));
    picture.caption(&t(challenge.measure));
    picture.figure(&challenge.figure);
    picture.caption(signature);
    code.into_iter().for_each(|it| picture.qr(it, &t(T::ScanToBeat)));
    picture.finish()
}
