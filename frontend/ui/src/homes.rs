//! Saying whether pupils' homes can reach this server, and what to do if they cannot. Its strings are in `homes/lang`.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::i18n::{HomeStrings, T, fill, t};
use shared::accounts::Role;
use shared::api::{AddressChange, Addresses};
use yew::prelude::*;

use crate::form::{Fields, Form, field};
use crate::rows::{lines, span};
use crate::{Button, group, icon, text};

/// `None` until the server has answered.
#[hook]
pub fn use_reach() -> Option<Addresses> {
    use_remote("addresses".into()).ok()
}

/// Shows nothing on a server that is on the internet, or on a family's, which is at home.
#[component]
pub fn OutOfReach() -> Html {
    let is_family = use_api().is_family();
    let Some(reach) = use_reach().filter(|it| !it.public && !is_family) else {
        return Html::default();
    };
    let link = match &reach.static_site {
        Some(site) => fill(T::ByLinkReady, &[site]),
        None => t(T::ByLinkLater),
    };
    let ways = [
        ("print", T::ByPaper, t(T::OnPaperBlurb)),
        ("qr", T::ByLink, link),
        ("people", T::ForTheSchool, t(T::ForTheSchoolBlurb)),
    ];
    let way = |(picture, name, about)| html! { <li>{ icon(picture) }{ lines([span("name", t(name)), span("meaning", about)]) }</li> };
    html! {
        <section class="out-of-reach">
            { text("notice", t(T::HomesCannotReach)) }
            <details><summary>{ t(T::ThreeWays) }</summary><ul>{ for ways.map(way) }</ul></details>
        </section>
    }
}

/// For an admin, the form that names the static site.
#[component]
pub fn StaticSite() -> Html {
    let is_admin = use_api().user().is_some_and(|it| it.role == Role::Admin);
    let Some(reach) = use_reach().filter(|_| is_admin) else { return Html::default() };
    let hint = T::StaticSiteHint;
    let address = field(
        "site",
        "url",
        T::StaticSiteAddress,
        &reach.static_site.unwrap_or_default(),
        Some(hint),
    );
    let save = async |api: &Api, fields: Fields| {
        let change =
            AddressChange { static_site: Some(fields.get("site")), ..AddressChange::default() };
        api.write("PATCH", "addresses", &change).await.map(drop)
    };
    let form = Form::new(Button::new("", "check", T::UseThisSite), vec![address], save);
    let download = Button::new("", "download", T::DownloadSite).away(&api::url("static-site"));
    group(
        "card padded",
        [text("", t(T::StaticSiteSteps)), download, form.saying(T::SiteSaved).html()],
    )
}
