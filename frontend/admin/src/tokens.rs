//! The screen of API tokens.

use api::Api;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::refresh::use_refresh;
use shared::api::{Name, Token};
use ui::collection::collection;
use ui::form::{Fields, Form, field};
use ui::rows::{item, lines, span};
use ui::{Button, copy, group, on, text};
use yew::prelude::*;

use crate::dialog_forms::delete_form;
use crate::state::{Admin, use_admin};
use crate::widgets::date_time;

#[component]
pub fn TokensScreen() -> Html {
    use_refresh();
    let admin = use_admin();
    html! {
        <>
            { group("toolbar", [text("blurb", t(T::TokensBlurb)), Button::new("primary", "plus", T::NewToken).on(on(move || open_add_dialog(admin)))]) }
            { collection("tokens".into(), T::NoTokens, move |token| row(admin, token)) }
            { group("links", [Button::new("quiet", "book", T::ApiDocs).away(&api::url("docs/"))]) }
        </>
    }
}

fn row(admin: &'static Admin, token: Token) -> Html {
    let about = format!("{} · {}", token.owner, date_time(token.created_at));
    let content = lines([span("name", token.name.clone()), span("meaning", about)]);
    let open = on(move || {
        let (question, path) =
            (fill(T::RevokeWarning, &[&token.name]), format!("tokens/{}", token.id));
        let revoke = delete_form(admin, T::Revoke, question, &path, T::Revoked);
        admin.overlay.open(T::Token, vec![text("name", token.name.clone().into()), revoke]);
    });
    item(vec![content], open, None)
}

fn open_add_dialog(admin: &'static Admin) {
    let create = async move |api: &Api, fields: Fields| {
        let reply = api.write("POST", "tokens", &Name { name: fields.get("token") }).await?;
        let secret = api::decode::<Token>(reply)?.token.unwrap_or_default();
        admin.overlay.open(
            T::Token,
            vec![
                text("notice", t(T::ShownOnce)),
                html! { <code class="secret">{ &secret }</code> },
                copy::button(T::Copy, secret),
            ],
        );
        Ok(())
    };
    let fields = vec![field("token", "off", T::TokenName, "", None)];
    admin.overlay.open(
        T::NewToken,
        vec![Form::new(Button::new("primary", "", T::Create), fields, create).html()],
    );
}
