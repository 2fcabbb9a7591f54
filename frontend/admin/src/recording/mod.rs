//! A list's own recording of a word: hearing, making, uploading and deleting it.

mod microphone;
mod wav;

use api::{Api, ApiResult, Failure, use_api};
use platform::i18n::{AdminStrings, T, t};
use platform::json;
use shared::api::{BankWord, Card};
use shared::words::media::is_own_recording;
use ui::speech::Speech;
use ui::{Button, group, on, text};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;
use yew::prelude::*;

use microphone::Microphone;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The recording's route.
    pub path: String,
    pub card: Card,
}

#[derive(PartialEq)]
enum Status {
    Ready,
    Listening,
    Busy,
    Failed(Failure),
}

/// What the buttons act on.
#[derive(Clone)]
struct Actions {
    api: &'static Api,
    path: String,
    card: UseStateSetter<Card>,
    status: UseStateSetter<Status>,
}

impl Actions {
    /// Sends a change, and shows and says the word as it then is.
    async fn finish(self, change: ApiResult<(&str, JsValue)>) {
        self.status.set(Status::Busy);
        let card = async {
            let (method, body) = change?;
            self.api.send(method, &self.path, body).await?;
            let word = self.api.send(
                "GET",
                self.path.trim_end_matches("audio").trim_end_matches('/'),
                JsValue::NULL,
            );
            Ok(api::decode::<BankWord>(word.await?)?.card())
        };
        self.status.set(card.await.map_or_else(Status::Failed, |card: Card| {
            Speech::from(&card).say();
            self.card.set(card);
            self.api.reload();
            Status::Ready
        }));
    }

    async fn upload(self, sound: ApiResult<Blob>) {
        self.status.set(Status::Busy);
        let body = async { Ok(("PUT", wav::convert(&sound?).await?.into())) }.await;
        self.finish(body).await;
    }
}

#[component]
pub fn Recording(props: &Props) -> Html {
    let (card, status) = (use_state(|| props.card.clone()), use_state(|| Status::Ready));
    let actions = Actions {
        api: use_api(),
        path: props.path.clone(),
        card: card.setter(),
        status: status.setter(),
    };
    let microphone = use_memo((), |()| Microphone::default());
    use_effect_with((), {
        let microphone = microphone.clone();
        |()| move || microphone.abandon()
    });

    let is_own = card.audio.as_ref().is_some_and(|url| is_own_recording(url));
    let about = match (&*status, &card.audio) {
        (Status::Listening, _) => T::SayItNow,
        (Status::Busy, _) => T::Waiting,
        _ if is_own => T::OwnRecording,
        (_, Some(_)) => T::BuiltInRecording,
        _ if card.audio_parts.is_empty() => T::NoRecordingHint,
        _ => T::WordByWordHint,
    };
    let is_idle = matches!(*status, Status::Ready | Status::Failed(_));
    let button = |icon, label| Button { is_disabled: !is_idle, ..Button::new("", icon, label) };
    let record = match *status {
        _ if !Microphone::exists() => Html::default(),
        Status::Listening => {
            Button::new("danger", "check", T::StopRecording).on(on(move || microphone.stop()))
        }
        _ => button("microphone", T::Record).on(on({
            let actions = actions.clone();
            move || {
                let (actions, microphone) = (actions.clone(), microphone.clone());
                ui::speech::stop();
                actions.status.set(Status::Busy);
                spawn_local(async move {
                    if let Some(sound) = microphone
                        .record(|| actions.status.set(Status::Listening))
                        .await
                        .transpose()
                    {
                        actions.upload(sound).await;
                    }
                });
            }
        })),
    };
    let onchange = {
        let actions = actions.clone();
        move |event: Event| {
            let input = JsValue::from(event.target());
            if let Ok(file) = json::get(&json::get(&input, "files"), "0").dyn_into() {
                spawn_local(actions.clone().upload(Ok(file)));
            }
            json::set(&input, "value", &"".into());
        }
    };
    let upload = html! {
        <label class="button">
            { ui::icon("upload") }<span>{ t(T::UploadRecording) }</span>
            <input class="unseen" type="file" accept="audio/*" disabled={!is_idle} {onchange} />
        </label>
    };
    let delete = on(move || spawn_local(actions.clone().finish(Ok(("DELETE", JsValue::NULL)))));
    let delete =
        if is_own { button("trash", T::DeleteRecording).on(delete) } else { Html::default() };
    let failure = if let Status::Failed(failure) = &*status {
        Some(text("failure", failure.text()))
    } else {
        None
    };
    html! {
        <div class="recording" role="group" aria-label={t(T::Recording)}>
            <div class="toggle"><p class="names" role="status">{ t(about) }</p>{ ui::speech::row_button(&card) }</div>
            { group("recording-tools", [record, upload, delete]) }
            <div role="alert">{ failure }</div>
        </div>
    }
}
