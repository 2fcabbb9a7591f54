//! Saving progress to a file, and loading it on this device or another.

use api::Failure;
use platform::files;
use platform::i18n::{ShareStrings, T, fill, t};
use ui::form::Form;
use ui::{Button, group, on, text};
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::progress_file::{self, MOST_BYTES, ProgressFile};

#[component]
pub fn Progress() -> Html {
    platform::refresh::use_refresh();
    let chosen = use_state(|| None);
    let setter = chosen.setter();
    let onchange = move |event: Event| {
        let (input, setter) = (event.target_unchecked_into::<HtmlInputElement>(), setter.clone());
        let Some(file) = input.files().and_then(|it| it.get(0)) else { return };
        // So that choosing the same file again is a change.
        input.set_value("");
        wasm_bindgen_futures::spawn_local(async move { setter.set(Some(read(&file).await)) });
    };
    let save = || {
        files::save(
            &format!("recess-{}.json", progress_file::today()),
            "application/json",
            progress_file::write().as_bytes(),
        )
    };
    let saving = [
        text("", t(T::ProgressBlurb)),
        Button::new("primary", "download", T::SaveToFile).on(on(save)),
    ];
    let choose = html! {
        <label class="button">{ ui::icon("upload") }<span>{ t(T::LoadFromFile) }</span><input class="unseen" type="file" {onchange} /></label>
    };
    let outcome = match (*chosen).clone() {
        None => Html::default(),
        Some(Err(reason)) => html! { <p class="failure" role="alert">{ t(reason) }</p> },
        Some(Ok(file)) => confirmation(file),
    };
    ui::page::titled(
        "",
        T::MyProgressFile,
        vec![group("card padded", saving), group("card padded", [choose, outcome])],
    )
}

async fn read(file: &File) -> Result<ProgressFile, T> {
    let text = if file.size() > MOST_BYTES { None } else { files::text(file).await };
    ProgressFile::read(&text.ok_or(T::NotAProgressFile)?)
}

fn confirmation(file: ProgressFile) -> Html {
    let question = fill(T::ReplaceProgress, &[&file.saved]);
    let load = async move |_, _| file.load().map_err(Failure::Local);
    Form::new(Button::new("primary", "check", T::LoadIt), vec![text("question", question)], load)
        .saying(T::ProgressLoaded)
        .html()
}
