//! The name and the day that a picture is signed with. The name stays on the device, and is in no link.

use api::scores::seeds;
use js_sys::Date;
use platform::i18n::{ShareStrings, T, t};
use platform::json;
use platform::storage::{self, Slot};
use ui::search::on_value;
use wasm_bindgen::JsValue;
use yew::prelude::*;

const LONGEST_NAME: &str = "24";

fn slot() -> Slot {
    Slot::owned("sender".into(), storage::account_id().as_deref())
}

pub struct Signature {
    /// Where the name is typed.
    pub field: Html,
    pub name: String,
    /// The name and the time.
    pub line: String,
}

#[hook]
pub fn use_signature() -> Signature {
    let name = use_state(|| {
        let typed = json::get(&slot().read_object(), "name").as_string();
        typed.or_else(|| seeds::owner().map(|it| it.nickname)).unwrap_or_default()
    });
    let (initial, setter) = (use_memo((), |()| JsValue::from(name.as_str())), name.setter());
    let oninput = on_value(move |name| {
        slot().write(&json::object(&[("name", name.as_str().into())]));
        setter.set(name);
    });
    let field = html! {
        <label class="field">
            <span>{ t(T::NameOnPicture) }</span>
            <input type="text" maxlength={LONGEST_NAME} autocomplete="off" ~defaultValue={(*initial).clone()} {oninput} />
        </label>
    };
    let now = Date::new_0();
    let when = format!(
        "{}-{:02}-{:02} {:02}:{:02}",
        now.get_full_year(),
        now.get_month() + 1,
        now.get_date(),
        now.get_hours(),
        now.get_minutes()
    );
    let name = name.trim().to_owned();
    Signature {
        field, line: if name.is_empty() { when } else { format!("{name} · {when}") }, name
    }
}
