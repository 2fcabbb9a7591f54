//! How people get in: a QR code to project, and the rules of signing up.

use shared::api::SettingsChange;
use yew::prelude::*;

use super::overlay;
use super::widgets::toggle;
use crate::client::addresses::use_addresses;
use crate::client::{self, session, with_query};
use crate::i18n::{T, t};
use crate::ui::search::select;
use crate::ui::{Button, Click, group, on, status, text};

#[component]
pub fn Join() -> Html {
    let (addresses, chosen, is_projected) =
        (use_addresses(), use_state(String::new), use_state(|| false));
    let poster = status::loaded(addresses, |all| {
        let Some(address) = all.iter().find(|&it| *it == *chosen).or(all.first()) else {
            return text("notice", t(T::NoNetwork));
        };
        let setter = chosen.setter();
        let options = all.iter().map(|it| (it.clone(), it.clone().into())).collect();
        let others =
            (all.len() > 1).then(|| select(T::Address, address, options, move |it| setter.set(it)));
        html! { <>{ poster(address, &is_projected) }{ others }</> }
    });
    group("sections", [poster, rules()])
}

fn poster(address: &str, is_projected: &UseStateHandle<bool>) -> Html {
    let (class, button) = match **is_projected {
        true => ("poster projected", Button::new("round", "close", T::Close)),
        false => ("poster card", Button::new("primary", "expand", T::Project)),
    };
    let is_projected = is_projected.clone();
    let code = client::url(&with_query("qr", &[("text", address)]));
    let shown = address.trim_start_matches("http://").trim_end_matches('/').to_owned();
    let words = [
        text("invitation", t(T::ScanToPlay)),
        text("address", shown.into()),
        text("blurb", t(T::SameNetwork)),
    ];
    html! {
        <div {class}>
            <img src={code} alt={t(T::QrCode)} width="300" height="300" />
            <div class="fields">{ for words }{ button.on(on(move || is_projected.set(!*is_projected))) }</div>
        </div>
    }
}

fn rules() -> Html {
    let Some(now) = session::settings() else { return Html::default() };
    let sign_up = SettingsChange { sign_up_open: Some(!now.sign_up_open), approval: None };
    let approval = SettingsChange { sign_up_open: None, approval: Some(!now.approval) };
    group(
        "card padded",
        [
            toggle(T::OpenSignUp, t(T::OpenSignUpBlurb), now.sign_up_open, apply(sign_up)),
            toggle(T::Approval, t(T::ApprovalBlurb), now.approval, apply(approval)),
        ],
    )
}

fn apply(change: SettingsChange) -> Click {
    on(move || {
        let change = change.clone();
        wasm_bindgen_futures::spawn_local(async move {
            match client::write("PATCH", "settings", &change).await {
                Ok(_) => session::load().await,
                Err(failure) => overlay::finish(failure.text()),
            }
        });
    })
}
