//! Who is signed in. The server is asked only once a page wants to know.

use std::cell::{Cell, RefCell};

use shared::api::{Settings, User, Visit};
use wasm_bindgen::JsValue;

use super::{Outcome, decode, send};
use crate::engine::refresh::refresh;
use crate::engine::{dom, json};
use crate::nav;

thread_local! {
    static VISIT: RefCell<Option<Outcome<Visit>>> = const { RefCell::new(None) };
    static HAS_ASKED: Cell<bool> = const { Cell::new(false) };
}

/// `None` until the server has answered.
pub fn visit() -> Option<Outcome<Visit>> {
    if !HAS_ASKED.replace(true) {
        wasm_bindgen_futures::spawn_local(load());
        // Back can bring a page out of the browser's cache as it was, under another account.
        let restored = dom::on(&gloo::utils::window(), "pageshow", |event| {
            if json::get(event, "persisted").is_truthy() {
                wasm_bindgen_futures::spawn_local(load());
            }
        });
        restored.forget();
    }
    VISIT.with_borrow(Clone::clone)
}

pub fn user() -> Option<User> {
    visit()?.ok()?.user
}

pub fn settings() -> Option<Settings> {
    Some(visit()?.ok()?.settings)
}

/// Asks the server again.
pub async fn load() {
    VISIT.set(Some(send("GET", "session", JsValue::NULL).await.and_then(decode)));
    refresh();
}

/// For after signing in or up, which also changes whose runs the device's are.
pub async fn load_new_account() {
    super::scores::seeds::forget();
    load().await;
}

/// Like [`load`], but what is known stays if the server is out of reach.
pub async fn check() {
    if let Ok(visit) = send("GET", "session", JsValue::NULL).await.and_then(decode) {
        VISIT.set(Some(Ok(visit)));
        refresh();
    }
}

/// For when a reply tells of the account, or that the sign-in has ended.
pub fn set_user(user: Option<User>) {
    VISIT.with_borrow_mut(|visit| {
        visit.iter_mut().flatten().for_each(|it| it.user.clone_from(&user))
    });
    refresh();
}

/// Loads the home page afresh, so that nothing of the account stays in a shared device's memory.
pub async fn sign_out() -> Outcome<()> {
    send("DELETE", "session", JsValue::NULL).await?;
    super::scores::seeds::forget();
    let _ = gloo::utils::window().session_storage().map(|it| it.map(|it| it.clear()));
    nav::load("./");
    Ok(())
}
