//! What is shown over a screen: at most one dialog, and one toast (a message that soon disappears).

use std::cell::RefCell;

use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element};
use platform::dom;
use platform::i18n::T;
use platform::refresh::refresh;
use ui::Button;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

const TOAST_MS: u32 = 4000;

#[derive(Default)]
pub struct Overlay {
    dialog: RefCell<Option<Html>>,
    /// The element that had the focus before the dialog opened.
    opener: RefCell<Option<HtmlElement>>,
    toast: RefCell<Option<AttrValue>>,
    /// Hides the toast. Replacing the timer cancels it, so each toast is shown for the full time.
    toast_timer: RefCell<Option<Timeout>>,
}

impl Overlay {
    pub fn dialog(&self) -> Option<Html> {
        self.dialog.borrow().clone()
    }

    pub fn toast(&self) -> Option<AttrValue> {
        self.toast.borrow().clone().filter(|toast| !toast.is_empty())
    }

    /// Shows a dialog, in place of any that is open.
    pub fn open(&'static self, title: T, content: Vec<Html>) {
        let close = Button::new("round", "close", T::Close).back().on(ui::on(move || self.close()));
        let content = vec![ui::bar(Html::default(), title, close), ui::group("fields", content)];
        if self.dialog.replace(Some(ui::dialog("editor card", title, content))).is_none() {
            self.opener.replace(document().active_element().map(JsCast::unchecked_into));
        }
        dom::set_class(&document_element(), "has-dialog", true);
        refresh();
    }

    pub fn close(&self) {
        self.dialog.take();
        self.opener.take().inspect(|opener| _ = opener.focus());
        dom::set_class(&document_element(), "has-dialog", false);
        refresh();
    }

    /// Closes the dialog, if one is open, and shows a toast.
    pub fn close_with_toast(&'static self, toast: AttrValue) {
        let timer = Timeout::new(TOAST_MS, move || {
            self.toast.take();
            refresh();
        });
        self.toast.replace(Some(toast));
        self.toast_timer.replace(Some(timer));
        self.close();
    }
}
