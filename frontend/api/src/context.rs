//! What a page knows of the server. The other files of this crate add the requests.

use std::cell::{Cell, RefCell};

use js_sys::Date;
use platform::refresh::refresh;
use platform::storage;
use shared::api::{Allowance, User, Visit};
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::ApiResult;

/// A page that has not been touched for this long is unattended.
const UNATTENDED_MS: f64 = 4.0 * 60.0 * 1000.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum SignIn {
    #[default]
    None,
    Held,
    /// It ended while this page was open, and the player has not dismissed the notice.
    Ended,
}

/// A page has one, which [`use_api`] gives to any component.
#[derive(Default)]
pub struct Api {
    /// The server's last answer about who is signed in.
    pub(crate) visit: RefCell<Option<ApiResult<Visit>>>,
    /// The language of that answer, which has the account's alias.
    pub(crate) asked_in: Cell<Option<&'static str>>,
    pub(crate) sign_in: Cell<SignIn>,
    /// When the player last touched the page, by the wall clock, which runs on while a laptop sleeps.
    pub(crate) used_at: Cell<Option<f64>>,
    /// What the player may play, as far as is known.
    pub(crate) allowance: Cell<Allowance>,
    /// How many times [`Self::reload`] has been called.
    pub(crate) reloads: Cell<u32>,
}

platform::equal_only_to_itself!(Api);

/// The page's [`Api`].
#[hook]
pub fn use_api() -> &'static Api {
    use_context::<&'static Api>().unwrap_throw()
}

impl Api {
    /// Has every [`use_remote`](crate::remote::use_remote) fetch again.
    pub fn reload(&self) {
        self.reloads.set(self.reloads.get() + 1);
        refresh();
    }

    /// It changes whenever what is on show should be fetched again.
    pub fn reloads(&self) -> u32 {
        self.reloads.get()
    }

    /// For when a reply carries the account, or says that the sign-in has ended.
    pub fn set_user(&self, user: Option<User>) {
        self.note_signed_in(user.is_some());
        if let Some(Ok(visit)) = &mut *self.visit.borrow_mut() {
            visit.user = user;
        }
        refresh();
    }

    /// For whenever the server has said whether anyone is signed in.
    pub(crate) fn note_signed_in(&self, is_signed_in: bool) {
        match (self.sign_in.get(), is_signed_in) {
            (SignIn::Held, false) => {
                self.sign_in.set(SignIn::Ended);
                storage::account_slot().remove();
                refresh();
            }
            (_, true) => self.sign_in.set(SignIn::Held),
            (_, false) => {}
        }
    }

    pub fn has_sign_in_ended(&self) -> bool {
        self.sign_in.get() == SignIn::Ended
    }

    pub fn carry_on_as_guest(&self) {
        self.sign_in.set(SignIn::None);
        refresh();
    }

    /// Requests say so, since a page that refreshes itself must not keep an admin signed in after the lesson.
    pub(crate) fn is_unattended(&self) -> bool {
        self.used_at.get().is_some_and(|at| Date::now() - at > UNATTENDED_MS)
    }
}
