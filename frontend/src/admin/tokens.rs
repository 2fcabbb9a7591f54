//! API tokens.

use shared::api::{Name, Token};
use yew::prelude::*;

use super::overlay;
use super::widgets::moment;
use crate::client;
use crate::i18n::{T, fill, t};
use crate::ui::collection::collection;
use crate::ui::form::{Fields, Form, field};
use crate::ui::rows::{item, lines, span};
use crate::ui::{Button, copy, group, on, text};

pub fn screen() -> Html {
    html! {
        <>
            { group("toolbar", [text("blurb", t(T::TokensBlurb)), Button::new("primary", "plus", T::NewToken).on(on(add))]) }
            { collection("tokens".into(), T::NoTokens, row) }
            { group("links", [Button::new("quiet", "book", T::ApiDocs).away(&client::url("docs/"))]) }
        </>
    }
}

fn row(token: Token) -> Html {
    let about = format!("{} · {}", token.owner, moment(token.created_at));
    let content = lines([span("name", token.name.clone()), span("meaning", about)]);
    let open = on(move || {
        let (question, path) =
            (fill(T::RevokeWarning, &[&token.name]), format!("tokens/{}", token.id));
        let revoke = overlay::deletion(T::Revoke, question, &path, T::Revoked);
        overlay::open(T::Token, vec![text("name", token.name.clone().into()), revoke]);
    });
    item(vec![content], open, None)
}

fn add() {
    let create = async |fields: Fields| {
        let made = client::write("POST", "tokens", &Name { name: fields.get("token") }).await?;
        let secret = client::decode::<Token>(made)?.token.unwrap_or_default();
        overlay::open(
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
    overlay::open(
        T::NewToken,
        vec![Form::new(Button::new("primary", "", T::Create), fields, create).html()],
    );
}
