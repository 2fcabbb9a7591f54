//! Opening a link that carries a list.

use api::{Failure, use_api};
use platform::i18n::{T, WordStrings};
use platform::route::{WordsRoute, practice_address};
use platform::{json, nav, site};
use ui::status;
use yew::prelude::*;

use crate::widgets::page;

/// Keeps the list on the device, and goes to its page.
#[component]
pub fn SentList() -> Html {
    platform::refresh::use_refresh();
    let (api, failure) = (use_api(), use_state(|| None));
    let setter = failure.setter();
    use_effect_with((nav::fragment().unwrap_or_default(), api.reloads()), move |(fragment, _)| {
        let fragment = fragment.into();
        wasm_bindgen_futures::spawn_local(async move {
            let kept = if site::has_server() {
                Err(Failure::Local(T::ListLinkIsForStaticSite))
            } else {
                api.send("POST", "device/links", fragment).await
            };
            match kept {
                Ok(list) => nav::replace(&practice_address(
                    &json::get(&list, "name").as_string().unwrap_or_default(),
                )),
                Err(failure) => setter.set(Some(Err::<(), _>(failure))),
            }
        });
    });
    page(
        T::Practice,
        WordsRoute::Practice,
        vec![status::loaded((*failure).clone(), |()| Html::default())],
    )
}
