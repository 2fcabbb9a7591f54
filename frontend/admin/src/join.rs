//! The screen for joining: a QR code to project, and the sign-up settings.

use api::addresses::use_addresses;
use api::remote::use_remote;
use platform::i18n::{AdminStrings, T, fill, t};
use serde::Serialize;
use shared::api::{AddressChange, Addresses, SettingsChange};
use ui::homes::{OutOfReach, StaticSite};
use ui::search::select;
use ui::{Button, group, on, status, text};
use yew::prelude::*;

use crate::state::{Admin, use_admin};
use crate::widgets::toggle;

#[component]
pub fn JoinScreen() -> Html {
    let admin = use_admin();
    let (addresses, is_projected) = (use_addresses(), use_state(|| false));
    let poster = status::loaded(addresses, |all| {
        let Some(address) = all.first() else { return text("notice", t(T::NoNetwork)) };
        let options = all.iter().map(|it| (it.clone(), it.clone().into())).collect();
        let choose = move |url| {
            send_change(
                admin,
                "addresses",
                AddressChange { choose: Some(url), ..AddressChange::default() },
            )
        };
        let others = (all.len() > 1).then(|| {
            group(
                "card padded",
                [select(T::Address, address, options, choose), text("blurb", t(T::AddressBlurb))],
            )
        });
        html! { <>{ poster(address, &is_projected) }{ others }</> }
    });
    group(
        "sections",
        [poster, sign_up_settings(admin), html! { <><OutOfReach /><StaticSite /></> }],
    )
}

/// Warns that printed password slips show an address that the server no longer has.
#[component]
pub fn AddressChangedNotice() -> Html {
    let admin = use_admin();
    let Some(Addresses { on_old_slips: Some(old), items, .. }) =
        use_remote("addresses".into()).ok()
    else {
        return Html::default();
    };
    let message = fill(T::AddressChanged, &[&old, items.first().map_or("", String::as_str)]);
    let dismiss = on(move || {
        send_change(
            admin,
            "addresses",
            AddressChange { forget_old_slips: true, ..AddressChange::default() },
        )
    });
    group(
        "card padded moved",
        [text("question", message), Button::new("", "check", T::GotIt).on(dismiss)],
    )
}

fn poster(address: &str, is_projected: &UseStateHandle<bool>) -> Html {
    let (class, button) = match **is_projected {
        true => ("poster projected", Button::new("round", "close", T::Close)),
        false => ("poster card", Button::new("primary", "expand", T::Project)),
    };
    let is_projected = is_projected.clone();
    let code = api::qr_url(address);
    let shown = address.trim_start_matches("http://").trim_end_matches('/').to_owned();
    let captions = [
        text("invitation", t(T::ScanToPlay)),
        text("address", shown.into()),
        text("blurb", t(T::SameNetwork)),
    ];
    html! {
        <div {class}>
            <img src={code} alt={t(T::QrCode)} width="300" height="300" />
            <div class="fields">{ for captions }{ button.on(on(move || is_projected.set(!*is_projected))) }</div>
        </div>
    }
}

fn sign_up_settings(admin: &'static Admin) -> Html {
    let Some(settings) = admin.api.settings() else { return Html::default() };
    let setting = |label, about, is_on: bool, set: fn(&mut SettingsChange, Option<bool>)| {
        let mut change = SettingsChange::default();
        set(&mut change, Some(!is_on));
        toggle(label, t(about), is_on, on(move || send_change(admin, "settings", change.clone())))
    };
    group(
        "card padded",
        [
            setting(T::OpenSignUp, T::OpenSignUpBlurb, settings.sign_up_open, |it, to| {
                it.sign_up_open = to
            }),
            setting(T::Approval, T::ApprovalBlurb, settings.approval, |it, to| it.approval = to),
            setting(T::GuestHosts, T::GuestHostsBlurb, settings.guest_hosts, |it, to| {
                it.guest_hosts = to
            }),
            setting(T::GuestsPlay, T::GuestsPlayBlurb, settings.guest_play, |it, to| {
                it.guest_play = to
            }),
            setting(T::ForFamily, T::ForFamilyBlurb, settings.family, |it, to| it.family = to),
        ],
    )
}

fn send_change(admin: &'static Admin, path: &'static str, change: impl Serialize + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        match admin.api.write("PATCH", path, &change).await {
            Ok(_) => admin.api.load_session().await,
            Err(failure) => admin.overlay.close_with_toast(failure.text()),
        }
    });
}
