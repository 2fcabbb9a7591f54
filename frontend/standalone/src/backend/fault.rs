//! Why a request gets no answer.

use shared::message::{Code, Message};
use wasm_bindgen::JsValue;

pub enum Fault {
    Refused(Message),
    /// One of the site's files could not be fetched.
    Unreachable(JsValue),
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<Message> for Fault {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl From<Code> for Fault {
    fn from(code: Code) -> Self {
        Self::Refused(code.into())
    }
}

impl From<JsValue> for Fault {
    fn from(cause: JsValue) -> Self {
        Self::Unreachable(cause)
    }
}
