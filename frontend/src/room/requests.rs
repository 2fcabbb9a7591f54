//! What a host asks of the server.

use api::{Api, ApiResult, Failure};
use live::guest;
use platform::dom;
use platform::i18n::T;
use serde::Serialize;
use shared::live::protocol::FromPlayer;
use ui::Button;
use ui::form::Form;
use wasm_bindgen::JsValue;

use super::context::Rooms;

/// A request to one of a room's routes.
#[derive(Clone)]
pub struct HostRequest {
    method: &'static str,
    path: String,
    body: JsValue,
}

impl HostRequest {
    pub fn new(method: &'static str, code: &str, route: &str) -> Self {
        Self {
            method,
            path: guest::path(&format!("live/rooms/{code}{route}")),
            body: JsValue::NULL,
        }
    }

    pub fn with(self, body: &impl Serialize) -> Self {
        Self { body: api::body(body), ..self }
    }

    pub async fn send(&self, api: &Api) -> ApiResult<()> {
        api.send(self.method, &self.path, self.body.clone()).await.map(drop)
    }

    /// A button that shows why the request failed.
    pub fn form(self, button: Button) -> Form {
        Form::new(button, Vec::new(), async move |api: &Api, _| self.send(api).await)
    }

    /// For a switch or an option. A failure leaves it as it was, and the socket tells of a lost connection.
    pub fn on_click(self, api: &'static Api) -> ui::Click {
        self.on_click_or(api, ui::Click::noop())
    }

    /// Likewise, but if the server refuses, the click goes to `otherwise`.
    pub fn on_click_or(self, api: &'static Api, otherwise: ui::Click) -> ui::Click {
        ui::Click::from(move |click| {
            let (request, otherwise) = (self.clone(), otherwise.clone());
            wasm_bindgen_futures::spawn_local(async move {
                if let Err(Failure::Refused(_)) = request.send(api).await {
                    otherwise.emit(click);
                }
            });
        })
    }
}

/// Sends a message, and fails if the socket is not open, so that a form can say so.
pub fn send_or_fail(rooms: &Rooms, message: &FromPlayer) -> ApiResult<()> {
    rooms.client.send(message);
    rooms.client.state().is_connected.then_some(()).ok_or(Failure::Local(T::Unreachable))
}

/// The button that downloads a stored match, and with it the room's other rounds. It is no link that could be
/// copied and shared, since its address has a guest's secret.
pub fn download(id: &str, label: T, whole_room: bool) -> yew::Html {
    let path = guest::path(&format!("matches/{id}/results?whole_room={whole_room}"));
    Button::new("", "download", label).on(ui::on(move || {
        let link = dom::create("a");
        dom::set_attribute(&link, "href", &api::url(&path));
        dom::set_attribute(&link, "download", "");
        link.click();
    }))
}
