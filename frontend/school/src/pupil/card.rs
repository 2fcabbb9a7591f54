//! Signing in by a card: by its QR code, which has the code after `#`, or by typing the code.

use api::{Api, ApiResult, use_api};
use platform::i18n::{SchoolStrings, T, t};
use platform::refresh::use_refresh;
use platform::route::Route;
use platform::{dom, json, nav};
use shared::api::CardSignIn;
use ui::account::{is_handheld, sign_out_form};
use ui::children::{use_children, who_plays};
use ui::form::{Fields, Form};
use ui::{Button, status, text};
use yew::prelude::*;

use crate::widgets::{card, page};

async fn sign_in(api: &Api, code: String) -> ApiResult<()> {
    let body = json::from_rust(&CardSignIn { code, keep_signed_in: is_handheld() });
    api.change_over("POST", "session/card", api::to_text(&body)).await
}

#[component]
pub fn CardPage() -> Html {
    use_refresh();
    let (api, is_scanned, failure) =
        (use_api(), use_state(|| nav::fragment().is_some()), use_state(|| None));
    let children = use_children();
    let setters = (is_scanned.setter(), failure.setter());
    // The code leaves the address at once, so that the history does not keep it for the next pupil.
    use_effect_with(nav::fragment(), move |_| match nav::take_fragment() {
        Some(code) => wasm_bindgen_futures::spawn_local(async move {
            if let Err(failure) = sign_in(api, code).await {
                setters.0.set(false);
                setters.1.set(Some(failure));
            }
        }),
        None => _ = dom::try_find(&gloo::utils::body(), "[name=code]").map(|it| it.focus()),
    });
    let field = html! {
        <div class="field">
            <label>
                <span>{ t(T::CodeOnCard) }</span>
                <input class="code" name="code" type="text" autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false" />
            </label>
            <div class="fault" />
            { text("hint", t(T::OrScanIt)) }
        </div>
    };
    let form = Form::new(
        Button::new("primary", "", T::SignIn),
        vec![field],
        async |api, fields: Fields| sign_in(api, fields.get("code")).await,
    );
    let failure = failure.as_ref().map(|it| text("failure", it.text())).unwrap_or_default();
    // A family has pictures, and no cards.
    let (title, other_way) = match api.is_family() && failure == Html::default() {
        true => (T::ChangePupil, Button::new("", "user", T::ParentSignIn).to(Route::SignIn)),
        false => (T::UseMyCard, card([failure, form.html()])),
    };
    let content = match *is_scanned {
        true => vec![status::waiting()],
        false => vec![
            who_plays(api, children),
            other_way,
            html! { if api.user().is_some() { { sign_out_form() } } },
        ],
    };
    page(title, "", Route::Home, content)
}
