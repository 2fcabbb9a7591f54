//! Pupils' cards, to print and cut out.

use std::collections::BTreeSet;

use api::addresses::use_addresses;
use api::use_api;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::refresh::use_refresh;
use platform::route::SchoolRoute;
use shared::api::{ClassDetail, Page, SignInCard};
use ui::{Button, group, status, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::frame::{ClassProps, class_path};
use super::pupils::has_namesake;
use crate::widgets::{numbered, page, print_bar, qr_code};

#[component]
pub fn Cards(ClassProps { detail }: &ClassProps) -> Html {
    use_refresh();
    let (api, id, cards, addresses) =
        (use_api(), detail.class.id, use_state(|| None), use_addresses());
    let setter = cards.setter();
    use_effect_with(api.reloads(), move |_| {
        wasm_bindgen_futures::spawn_local(async move {
            let reply = api.send("POST", &class_path(id, "/cards"), JsValue::NULL).await;
            setter.set(Some(reply.and_then(api::decode::<Page<SignInCard>>)));
        });
    });
    let cards = addresses.as_ref().and((*cards).clone());
    let address = addresses.and_then(|all| all.ok()?.into_iter().next());
    let unreachable = address.is_none().then(|| text("notice unprinted", t(T::NoAddress)));
    let page_address = address.unwrap_or_else(nav::base) + SchoolRoute::Card.as_ref();
    let only = nav::query("name");
    let content = status::loaded(cards, |Page { items, .. }| {
        let wanted =
            items.iter().filter(|it| only.as_ref().is_none_or(|name| *name == it.pupil.username));
        let namesakes = namesakes(detail, wanted.clone());
        let about = t(T::CardsPrintBlurb);
        let next =
            Button::new("unprinted", "onward", T::NextSetWork).to(SchoolRoute::SetWork.of(id));
        let cards = group("cut-outs", wanted.map(|it| card(it, &detail.class.name, &page_address)));
        group(
            "stacked",
            [namesakes, print_bar(about), unreachable.unwrap_or_default(), next, cards],
        )
    });
    page(T::PrintCards, "", SchoolRoute::Overview.of(id), vec![content])
}

/// A warning about the cards that nobody could tell apart.
fn namesakes<'a>(detail: &ClassDetail, cards: impl Iterator<Item = &'a SignInCard>) -> Html {
    let pupils = cards.map(|it| &it.pupil).filter(|it| has_namesake(detail, it));
    let names = Vec::from_iter(BTreeSet::from_iter(pupils.map(|it| it.name.as_str())));
    if names.is_empty() {
        return Html::default();
    }
    let rename =
        Button::new("", "edit", T::TellThemApart).to(SchoolRoute::Pupils.of(detail.class.id));
    group("stacked unprinted", [text("notice", fill(T::CardsAlike, &[&names.join(" · ")])), rename])
}

fn card(SignInCard { pupil, code }: &SignInCard, class: &str, page: &str) -> Html {
    let (first, second) = code.split_at(code.len() / 2);
    let how = fill(T::CardHow, &[page.trim_start_matches("http://")]);
    html! {
        <div class="cut-out with-qr">
            { qr_code(&format!("{page}#{code}")) }
            <div>
                <h2>{ numbered(&pupil.number, &pupil.name) }</h2>
                <p>{ class }</p>
                { text("code", format!("{first}-{second}").into()) }
                { text("blurb", how) }
            </div>
        </div>
    }
}
