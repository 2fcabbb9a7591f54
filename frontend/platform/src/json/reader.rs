//! Reads parsed JSON into Rust types, and says only whether it fitted.
//!
//! `serde_wasm_bindgen` can do this too, but it words its errors. That brings in the formatting of floats and a
//! description of every type, which each page would download and no player would see.

use js_sys::{Array, Number, Object, Reflect};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};
use wasm_bindgen::{JsCast, JsValue};

#[derive(Debug, thiserror::Error)]
#[error("the value has another shape")]
pub struct Mismatch;

impl de::Error for Mismatch {
    fn custom<T>(_why: T) -> Self {
        Self
    }
}

type Result<T> = std::result::Result<T, Mismatch>;

pub struct Reader(pub JsValue);

impl Reader {
    fn integer(&self) -> Result<i64> {
        let number = self.0.as_f64().filter(|_| Number::is_safe_integer(&self.0));
        number.map(|it| it as i64).ok_or(Mismatch)
    }

    /// An object's properties, or only those among `wanted`, so that a field from a later release does no harm.
    fn entries(self, wanted: Option<&[&str]>) -> Result<Vec<(String, Self)>> {
        let object =
            self.0.is_object().then(|| self.0.unchecked_ref::<Object>()).ok_or(Mismatch)?;
        let mut entries = Vec::new();
        for key in Object::keys(object) {
            let name = key.as_string().ok_or(Mismatch)?;
            if wanted.is_none_or(|it| it.contains(&name.as_str())) {
                entries.push((name, Self(Reflect::get(object, &key).or(Err(Mismatch))?)));
            }
        }
        Ok(entries)
    }
}

impl IntoDeserializer<'static, Mismatch> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Methods that read as another does. Sending them all to `deserialize_any` would give each type the code for every shape.
macro_rules! read_as {
    ($target:ident: $($method:ident($($unused:ty),*))+) => {$(
        fn $method<V: Visitor<'static>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value> {
            self.$target(visitor)
        }
    )+};
}

impl Deserializer<'static> for Reader {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        match &self.0 {
            it if it.is_null_or_undefined() => visitor.visit_unit(),
            it if it.is_string() => self.deserialize_string(visitor),
            it if it.is_array() => self.deserialize_seq(visitor),
            it if it.is_object() => self.deserialize_map(visitor),
            it if Number::is_safe_integer(it) => self.deserialize_i64(visitor),
            it if it.as_f64().is_some() => self.deserialize_f64(visitor),
            _ => self.deserialize_bool(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or(Mismatch)?)
    }

    fn deserialize_i64<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.integer()?)
    }

    fn deserialize_f64<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.0.as_f64().ok_or(Mismatch)?)
    }

    fn deserialize_string<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.0.as_string().ok_or(Mismatch)?)
    }

    fn deserialize_option<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null_or_undefined() { visitor.visit_unit() } else { Err(Mismatch) }
    }

    fn deserialize_ignored_any<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_seq<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        let array: Array = self.0.dyn_into().or(Err(Mismatch))?;
        visitor.visit_seq(SeqDeserializer::new(array.into_iter().map(Self)))
    }

    fn deserialize_map<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(MapDeserializer::new(self.entries(None)?.into_iter()))
    }

    fn deserialize_newtype_struct<V: Visitor<'static>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'static>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(MapDeserializer::new(self.entries(Some(fields))?.into_iter()))
    }

    /// A variant is its name alone, or an object with that name as its one key.
    fn deserialize_enum<V: Visitor<'static>>(
        self,
        _name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let variant = match self.0.as_string() {
            Some(name) => vec![(name, Self(JsValue::NULL))],
            None => self.entries(None)?,
        };
        if variant.len() != 1 {
            return Err(Mismatch);
        }
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(variant.into_iter())))
    }

    read_as!(deserialize_i64: deserialize_i8() deserialize_i16() deserialize_i32());
    read_as!(deserialize_i64: deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64());
    read_as!(deserialize_f64: deserialize_f32());
    read_as!(deserialize_string: deserialize_char() deserialize_str() deserialize_identifier());
    read_as!(deserialize_unit: deserialize_unit_struct(&'static str));
    read_as!(deserialize_seq: deserialize_bytes() deserialize_byte_buf());
    read_as!(deserialize_seq: deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize));
}
