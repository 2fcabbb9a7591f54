//! Who is signed in. The server is asked only once a page wants to know.

use std::cell::{Cell, RefCell};

use shared::api::{Settings, User, Visit};
use wasm_bindgen::JsValue;

use super::{Outcome, decode, send};
use crate::engine::refresh::refresh;
use crate::nav;

thread_local! {
    static VISIT: RefCell<Option<Outcome<Visit>>> = const { RefCell::new(None) };
    static HAS_ASKED: Cell<bool> = const { Cell::new(false) };
}

/// `None` until the server has answered.
pub fn visit() -> Option<Outcome<Visit>> {
    if !HAS_ASKED.replace(true) {
        wasm_bindgen_futures::spawn_local(load());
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

/// For when the server says that the sign-in has ended.
pub(super) fn forget_user() {
    VISIT.with_borrow_mut(|visit| visit.iter_mut().flatten().for_each(|it| it.user = None));
    refresh();
}

/// Loads the home page afresh, so that nothing of the account stays in a shared device's memory.
pub async fn sign_out() -> Outcome<()> {
    send("DELETE", "session", JsValue::NULL).await?;
    nav::load("./");
    Ok(())
}
