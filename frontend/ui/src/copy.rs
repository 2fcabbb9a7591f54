//! A button that copies text. It avoids the clipboard API, which needs HTTPS.

use api::Failure;
use platform::dom;
use platform::i18n::T;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlTextAreaElement};
use yew::prelude::*;

use crate::Button;
use crate::form::Form;

pub fn button(label: T, text: String) -> Html {
    let copy =
        async move |_, _| if copy(&text) { Ok(()) } else { Err(Failure::Local(T::CannotCopy)) };
    Form::new(Button::new("", "copy", label), Vec::new(), copy).saying(T::Copied).html()
}

pub fn copy(text: &str) -> bool {
    let (document, area) = (gloo::utils::document(), dom::create("textarea"));
    let (focused, area) = (document.active_element(), area.unchecked_into::<HtmlTextAreaElement>());
    dom::set_attribute(&area, "style", "position:fixed;top:0;opacity:0");
    area.set_read_only(true);
    area.set_value(text);
    let _ = gloo::utils::body().append_child(&area);
    area.select();
    let has_copied = document.unchecked_into::<HtmlDocument>().exec_command("copy") == Ok(true);
    area.remove();
    focused.inspect(|it| _ = it.unchecked_ref::<web_sys::HtmlElement>().focus());
    has_copied
}
