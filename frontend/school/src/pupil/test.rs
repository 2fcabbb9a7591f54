//! Taking a test. Each answer is saved as it is left, so a flat battery loses one word at most.

use api::remote::use_remote;
use api::{Api, ApiResult, use_api};
use gloo::utils::body;
use platform::i18n::{SchoolStrings, T, t};
use platform::{dom, json};
use shared::api::{Input, Prompt, Question, TestAnswers, TestPaper};
use shared::words::meaning::gist;
use ui::form::Form;
use ui::rows::{picture, span};
use ui::speech::Speech;
use ui::{Button, group, status, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: u32,
}

fn answer_box(place: usize) -> Option<web_sys::HtmlElement> {
    dom::try_find(&body(), &format!("#answer-{place}"))
}

async fn send(api: &Api, id: u32, hand_in: bool) -> ApiResult<()> {
    let answers =
        (0..).map_while(answer_box).filter_map(|it| json::get(&it, "value").as_string()).collect();
    let body = api::body(&TestAnswers { answers, hand_in });
    api.send("PUT", &format!("assignments/{id}/test"), body).await.map(drop)
}

#[component]
pub fn Test(&Props { id }: &Props) -> Html {
    let (api, failure) = (use_api(), use_state(|| None));
    status::loaded(
        use_remote(format!("assignments/{id}/test")).get(),
        |TestPaper { questions, answers }| {
            let setter = failure.setter();
            let onchange = move |_: Event| {
                let setter = setter.clone();
                wasm_bindgen_futures::spawn_local(async move {
                    setter.set(send(api, id, false).await.err())
                });
            };
            let hand_in =
                async move |api: &Api, _| send(api, id, true).await.map(|()| api.reload());
            let hand_in =
                Form::new(Button::new("primary", "check", T::HandIn), Vec::new(), hand_in);
            let rows = questions
                .iter()
                .zip(&answers)
                .enumerate()
                .map(|(place, (question, answer))| row(place, question, answer));
            group(
                "stacked",
                [
                    html! { <ol class="card items test" {onchange}>{ for rows }</ol> },
                    group("", failure.as_ref().map(|it| text("failure", it.text()))),
                    hand_in.asking(t(T::HandInQuestion)).html(),
                ],
            )
        },
    )
}

fn row(place: usize, Question { prompt, input, .. }: &Question, answer: &str) -> Html {
    let Prompt { meaning_zh, meaning_en, sounds, .. } = prompt.clone();
    let outline = if let Input::Type { outline } = input { outline.clone() } else { None };
    let hear = Speech { text: None, sounds }.button(Button::new("", "sound", T::Hear));
    let onkeydown = move |event: KeyboardEvent| {
        _ = answer_box(place + 1)
            .filter(|_| event.key() == "Enter" && !event.is_composing())
            .map(|it| it.focus())
    };
    let id = format!("answer-{place}");
    html! {
        <li class="item">
            <label for={id.clone()}>{ span("line", (place + 1).to_string()) }{ picture(&prompt.picture) }{ meaning_zh.map(|it| gist(&it).to_owned()).or(meaning_en) }</label>
            { hear }
            <input {id} type="text" lang="en" maxlength="160" placeholder={outline} ~defaultValue={JsValue::from(answer)} {onkeydown}
                enterkeyhint="next" autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false" />
        </li>
    }
}
