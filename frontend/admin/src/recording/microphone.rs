//! Recording from the microphone. Browsers offer it only over HTTPS, or on the server's own computer.

use std::cell::{Cell, RefCell};

use api::{ApiResult, Failure};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::Promise;
use platform::i18n::{AdminStrings, T};
use platform::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, MediaRecorder, MediaStream, MediaStreamTrack};

use super::wav::LONGEST_SECONDS;

#[derive(Default)]
pub struct Microphone {
    recorder: RefCell<Option<MediaRecorder>>,
    is_abandoned: Cell<bool>,
}

impl Microphone {
    pub fn exists() -> bool {
        json::get(&window().navigator(), "mediaDevices").is_object()
            && json::get(&window(), "MediaRecorder").is_function()
    }

    /// Records until it is stopped or time runs out. It gives nothing if it was abandoned.
    pub async fn record(&self, started: impl FnOnce()) -> ApiResult<Option<Blob>> {
        let refused = |_| Failure::Local(T::NoMicrophone);
        let wanted = json::object(&[("audio", true.into())]);
        let asked = window()
            .navigator()
            .media_devices()
            .and_then(|it| it.get_user_media_with_constraints(wanted.unchecked_ref()));
        let stream: MediaStream =
            JsFuture::from(asked.map_err(refused)?).await.map_err(refused)?.unchecked_into();
        let sound = if self.is_abandoned.get() {
            Ok(JsValue::NULL)
        } else {
            self.listen(&stream, started).await
        };
        stream
            .get_tracks()
            .iter()
            .for_each(|track| track.unchecked_into::<MediaStreamTrack>().stop());
        Ok(Some(sound.map_err(refused)?.unchecked_into()).filter(|_| !self.is_abandoned.get()))
    }

    async fn listen(
        &self,
        stream: &MediaStream,
        started: impl FnOnce(),
    ) -> Result<JsValue, JsValue> {
        let recorder = MediaRecorder::new_with_media_stream(stream)?;
        let ended = Promise::new(&mut |resolve, _| recorder.set_ondataavailable(Some(&resolve)));
        recorder.start()?;
        self.recorder.replace(Some(recorder.clone()));
        let _limit = Timeout::new(LONGEST_SECONDS * 1000, move || _ = recorder.stop());
        started();
        Ok(json::get(&JsFuture::from(ended).await?, "data"))
    }

    pub fn stop(&self) {
        self.recorder.take().inspect(|recorder| _ = recorder.stop());
    }

    /// Stops, and keeps nothing.
    pub fn abandon(&self) {
        self.is_abandoned.set(true);
        self.stop();
    }
}
