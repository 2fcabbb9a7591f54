//! New passwords, on slips to print and cut out.

use std::cell::RefCell;

use js_sys::JSON;
use shared::api::Pupil;
use web_sys::Storage;
use yew::prelude::*;

use crate::client::session;
use crate::engine::json;
use crate::engine::refresh::refresh;
use crate::i18n::{T, t};
use crate::ui::form::Form;
use crate::ui::{Button, copy, group, on, text};

thread_local! {
    /// For a browser that stores nothing.
    static KEPT: RefCell<Vec<Pupil>> = RefCell::default();
}

/// The passwords exist nowhere else, so they last until the tab closes or the admin signs out.
fn place() -> Option<(Storage, String)> {
    let storage = gloo::utils::window().session_storage().ok()??;
    Some((storage, format!("recess.slips.1.{}", session::user()?.username)))
}

pub fn keep(pupils: Vec<Pupil>) {
    let text = json::text(&json::from_rust(&pupils));
    if let Some((storage, key)) = place() {
        let _ = storage.set_item(&key, &text);
    }
    KEPT.set(pupils);
    refresh();
}

pub fn kept() -> Vec<Pupil> {
    let stored = place().and_then(|(storage, key)| {
        json::to_rust(JSON::parse(&storage.get_item(&key).ok()??).ok()?)
    });
    stored.unwrap_or_else(|| KEPT.with_borrow(Clone::clone))
}

pub fn sheet(made: &[Pupil], address: Option<&str>) -> Html {
    let print = Button::new("primary", "print", T::Print).on(on(|| gloo::utils::window().print()));
    let clear = Form::new(Button::new("", "", T::AddAnotherClass), Vec::new(), async |_| {
        keep(Vec::new());
        Ok(())
    });
    let line =
        |it: &Pupil| format!("{}\t{}\n", it.username, it.password.as_deref().unwrap_or_default());
    let as_text = made.iter().map(line).collect();
    let slip = |it: &Pupil| {
        slip(&it.nickname, &it.username, it.password.as_deref().unwrap_or_default(), address)
    };
    html! {
        <>
            { group("toolbar", [text("notice", t(T::PasswordsShownOnce)), print]) }
            { group("slips", made.iter().map(slip)) }
            { group("links", [copy::button(T::CopyAll, as_text), clear.asking(t(T::PasswordsWillGo)).html()]) }
        </>
    }
}

/// What one pupil needs in order to sign in.
pub fn slip(nickname: &str, username: &str, password: &str, address: Option<&str>) -> Html {
    html! {
        <div class="slip">
            <h2>{ nickname }</h2>
            <dl>
                <dt>{ t(T::Username) }</dt><dd>{ username }</dd>
                <dt>{ t(T::Password) }</dt><dd><code>{ password }</code></dd>
            </dl>
            { address.map(|it| text("blurb", format!("{it}signin").into())) }
        </div>
    }
}
