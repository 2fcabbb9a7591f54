//! Plain JavaScript data. The browser parses and writes the JSON, so the wasm needs no parser.

mod reader;

use js_sys::{JSON, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// A property, or `undefined` if there is none or `value` is not an object.
pub fn get(value: &JsValue, key: &str) -> JsValue {
    Reflect::get(value, &key.into()).unwrap_or_default()
}

pub fn set(object: &JsValue, key: &str, value: &JsValue) {
    Reflect::set(object, &key.into(), value).unwrap_throw();
}

pub fn values(object: &JsValue) -> impl Iterator<Item = JsValue> + use<> {
    Object::values(object.unchecked_ref::<Object>()).into_iter()
}

/// An object with these properties.
pub fn object(entries: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new().into();
    for (key, value) in entries {
        set(&object, key, value);
    }
    object
}

pub fn text(value: &JsValue) -> String {
    JSON::stringify(value).unwrap_throw().into()
}

pub fn from_rust(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}

/// `None` if `value` does not have the right shape.
pub fn to_rust<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    T::deserialize(reader::Reader(value)).ok()
}
