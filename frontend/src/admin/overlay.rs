//! What lies over a screen: one dialog, and one passing note.

use std::cell::RefCell;

use gloo::timers::callback::Timeout;
use gloo::utils::{body, document, document_element, window};
use serde::Serialize;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};
use yew::prelude::*;

use crate::client::{self, Outcome};
use crate::engine::input::focus;
use crate::engine::refresh::{refresh, use_refresh};
use crate::engine::{dom, json};
use crate::i18n::{T, t};
use crate::ui::form::Form;
use crate::ui::{self, Button};

const NOTE_MS: u32 = 4000;

thread_local! {
    static DIALOG: RefCell<Option<Html>> = const { RefCell::new(None) };
    /// What had the focus before the dialog.
    static OPENER: RefCell<Option<HtmlElement>> = const { RefCell::new(None) };
    static NOTE: RefCell<Option<(AttrValue, Timeout)>> = const { RefCell::new(None) };
}

pub fn listen() {
    // With no gamepad to allow for, the browser can judge when to show the focus.
    dom::set_attribute(&document_element(), "data-device", "keyboard");
    dom::on(&window(), "popstate", |_| close()).forget();
    let keys = dom::on(&window(), "keydown", |event| {
        // Autofill sends key events with no key.
        let code = json::get(event, "code").as_string().unwrap_or_default();
        if focus::key(event.unchecked_ref::<KeyboardEvent>(), &code, false) {
            event.prevent_default();
        }
    });
    keys.forget();
}

/// Shows a dialog, in place of any that is open.
pub fn open(title: T, content: Vec<Html>) {
    let close = Button::new("round", "close", T::Close).back().on(ui::on(close));
    let content = vec![ui::bar(Html::default(), title, close), ui::group("fields", content)];
    if DIALOG.replace(Some(ui::dialog("editor card", title, content))).is_none() {
        OPENER.set(document().active_element().map(JsCast::unchecked_into));
    }
    dom::set_class(&document_element(), "has-dialog", true);
    refresh();
}

pub fn close() {
    DIALOG.take();
    OPENER.take().inspect(|opener| _ = opener.focus());
    dom::set_class(&document_element(), "has-dialog", false);
    refresh();
}

/// Closes the dialog, and says what it did.
pub fn finish(note: AttrValue) {
    let expiry = Timeout::new(NOTE_MS, || {
        NOTE.with_borrow_mut(|note| note.iter_mut().for_each(|it| it.0 = AttrValue::default()));
        refresh();
    });
    NOTE.set(Some((note, expiry)));
    close();
}

#[component]
pub fn Overlay() -> Html {
    use_refresh();
    let dialog = DIALOG.with_borrow(Clone::clone);
    use_effect_with(dialog.clone(), |_| take_focus());
    let note = NOTE.with_borrow(|note| Some(note.as_ref()?.0.clone())).filter(|it| !it.is_empty());
    html! {
        <>
            <div>{ dialog }</div>
            <div class="toast" role="status">{ note.map(|note| ui::text("", note)) }</div>
        </>
    }
}

/// A dialog that starts with an empty box is for typing. Any other should not raise a keyboard.
fn take_focus() {
    let Some(dialog) = dom::try_find(&body(), "[role=dialog]") else { return };
    let empty_box = dom::try_find(&dialog, "input").filter(|it| json::get(it, "value") == "");
    let _ = empty_box.unwrap_or(dialog).focus();
    dom::find(&body(), ".scrim").set_scroll_top(0);
}

/// Sends a dialog's change, and closes it.
pub async fn save(method: &str, path: &str, change: &impl Serialize) -> Outcome<()> {
    client::write(method, path, change).await?;
    finish(t(T::Saved));
    Ok(())
}

/// A button that asks, and then deletes what is at `path`.
pub fn deletion(label: T, question: AttrValue, path: &str, done: T) -> Html {
    let path = path.to_owned();
    let delete = async move |_| client::write("DELETE", &path, &()).await.map(|_| finish(t(done)));
    Form::new(Button::new("danger", "trash", label), Vec::new(), delete).asking(question).html()
}
