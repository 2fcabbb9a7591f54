//! Who is signed in. The server is asked only once a page wants to know.

use gloo::timers::callback::Timeout;
use platform::refresh::refresh;
use platform::route::Route;
use platform::{dom, i18n, nav, site, storage, tab};
use shared::api::{Settings, User, Visit};
use shared::message::Code;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::{Api, ApiResult, decode};

const ASK_AGAIN_MS: u32 = 3000;

impl Api {
    /// `None` until the server has answered.
    pub fn visit(&'static self) -> Option<ApiResult<Visit>> {
        match self.asked_in.replace(Some(i18n::language())) {
            None => {
                self.load_session_when_possible();
                // Someone else may have signed in since the page was left.
                dom::on_page_restored(|| spawn_local(self.load_session()));
            }
            Some(language) if language != i18n::language() => spawn_local(self.check_session()),
            Some(_) => {}
        }
        self.visit.borrow().clone()
    }

    pub fn user(&'static self) -> Option<User> {
        self.visit()?.ok()?.user
    }

    /// The site's settings, which an admin chooses.
    pub fn settings(&'static self) -> Option<Settings> {
        Some(self.visit()?.ok()?.settings)
    }

    /// Otherwise a page that opened while the database was away would look signed out for good.
    fn load_session_when_possible(&'static self) {
        spawn_local(async {
            self.load_session().await;
            if matches!(&*self.visit.borrow(), Some(Err(failure)) if failure.code() == Code::DatabaseUnavailable.name())
            {
                Timeout::new(ASK_AGAIN_MS, || self.load_session_when_possible()).forget();
            }
        });
    }

    /// Asks the server again.
    pub async fn load_session(&self) {
        self.keep(self.ask_who().await);
    }

    /// Like [`Self::load_session`], but what is known stays if the server is out of reach.
    pub async fn check_session(&self) {
        if let Ok(visit) = self.ask_who().await {
            self.keep(Ok(visit));
        }
    }

    /// For after signing in or up, when the seeds on this device are no longer the player's.
    pub async fn load_new_account(&self) {
        storage::account_slot().remove();
        self.load_session().await;
    }

    /// Loads the home page afresh, so that nothing of the account stays in a shared device's memory.
    pub async fn sign_out(&self) -> ApiResult<()> {
        self.change_over("DELETE", "session", JsValue::NULL).await
    }

    /// Sends a request that signs someone else in, or nobody, and then does as [`Self::sign_out`] does.
    pub async fn change_over(&self, method: &str, path: &str, body: JsValue) -> ApiResult<()> {
        self.send(method, path, body).await?;
        storage::account_slot().remove();
        tab::clear();
        nav::load(Route::Home.as_ref());
        Ok(())
    }

    /// Whether the server is a family's.
    pub fn is_family(&'static self) -> bool {
        self.settings().is_some_and(|it| it.family)
    }

    async fn ask_who(&self) -> ApiResult<Visit> {
        match site::has_server() {
            true => self.send("GET", "session", JsValue::NULL).await.and_then(decode),
            false => Ok(Visit::default()),
        }
    }

    fn keep(&self, visit: ApiResult<Visit>) {
        visit.iter().for_each(|it| self.note_signed_in(it.user.is_some()));
        self.visit.replace(Some(visit));
        refresh();
    }
}
