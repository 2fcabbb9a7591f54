//! Fetching recordings ahead, and playing them in turn. They play through Web Audio, which starts at
//! once and, on a phone, needs only one tap to be allowed for good.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gloo::utils::window;
use js_sys::{Map, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioContext, AudioScheduledSourceNode, Response,
};

/// A decoded word takes about 150 KB.
const MOST_KEPT: u32 = 40;

#[derive(Default)]
pub struct Player {
    context: OnceCell<Option<AudioContext>>,
    /// A promise of each decoded recording, by its URL. The oldest is first.
    loads: Map,
    playing: RefCell<Vec<AudioBufferSourceNode>>,
    /// Goes up with each stop, so that a recording which arrives late is not played.
    turn: Cell<u32>,
}

thread_local! {
    /// A page says one thing at a time.
    static PLAYER: Rc<Player> = Rc::default();
}

pub fn player() -> Rc<Player> {
    PLAYER.with(Rc::clone)
}

impl Player {
    /// The audio output, which is started if the browser allows that now.
    pub fn wake(&self) -> Option<&AudioContext> {
        let context = self.context.get_or_init(|| AudioContext::new().ok()).as_ref()?;
        let _ = context.resume();
        Some(context)
    }

    /// A promise of the decoded recording, or of null if it cannot be had.
    pub fn load(self: &Rc<Self>, url: &str) -> Promise {
        let key = JsValue::from(url);
        if !self.loads.has(&key) {
            if self.loads.size() >= MOST_KEPT {
                self.loads
                    .delete(&self.loads.keys().next().map(|it| it.value()).unwrap_or_default());
            }
            let (player, url) = (self.clone(), url.to_owned());
            let load = future_to_promise(async move {
                let buffer = player.fetch(&url).await;
                // The next try asks the server again.
                Ok(buffer
                    .inspect_err(|_| _ = player.loads.delete(&url.into()))
                    .unwrap_or(JsValue::NULL))
            });
            self.loads.set(&key, &load);
        }
        self.loads.get(&key).unchecked_into()
    }

    async fn fetch(&self, url: &str) -> Result<JsValue, JsValue> {
        let response: Response =
            JsFuture::from(window().fetch_with_str(api::media_url(url))).await?.into();
        let bytes = JsFuture::from(response.array_buffer()?).await?;
        JsFuture::from(self.wake().ok_or(JsValue::NULL)?.decode_audio_data(&bytes.into())?).await
    }

    /// It fails if a recording cannot be had, unless something else has been said since.
    pub async fn play(self: Rc<Self>, urls: &[String]) -> Result<(), JsValue> {
        let (turn, mut buffers) = (self.turn.get(), Vec::new());
        for load in Vec::from_iter(urls.iter().map(|url| self.load(url))) {
            buffers.push(JsFuture::from(load).await?);
        }
        if turn != self.turn.get() {
            return Ok(());
        }
        let buffers: Vec<AudioBuffer> =
            buffers.into_iter().map(JsCast::dyn_into).collect::<Result<_, _>>()?;
        let context = self.wake().ok_or(JsValue::NULL)?;
        let mut time = context.current_time();
        for buffer in buffers {
            let source = context.create_buffer_source()?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&context.destination())?;
            source.start_with_when(time)?;
            time += buffer.duration();
            self.playing.borrow_mut().push(source);
        }
        Ok(())
    }

    pub fn stop(&self) {
        self.turn.set(self.turn.get() + 1);
        self.playing.take().iter().for_each(|source| _ = AudioScheduledSourceNode::stop(source));
    }
}
