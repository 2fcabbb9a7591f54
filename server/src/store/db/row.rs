//! Reading a row into any type that Serde can make.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, Deserializer, Error as _, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::Error;

use super::value::Value;

/// A struct's field takes the column of its name. One that has no column must be a struct, and is read from the same
/// row. A list is read from JSON text.
pub fn read<'a, T: Deserialize<'a>>(
    columns: &'a [String],
    values: &'a [Value],
) -> Result<T, Error> {
    T::deserialize(Reader { columns, values, value: values.first().ok_or("any") })
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    columns: &'a [String],
    values: &'a [Value],
    /// What to read as a single value, or else the name of the column that is missing.
    value: Result<&'a Value, &'static str>,
}

impl<'a> Reader<'a> {
    fn value(self) -> Result<&'a Value, Error> {
        self.value.map_err(Error::missing_field)
    }
}

impl<'a> IntoDeserializer<'a, Error> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value()? {
            Value::Null(_) => visitor.visit_unit(),
            Value::Bool(it) => visitor.visit_bool(*it),
            Value::Int(it) => visitor.visit_i64(*it),
            Value::Real(it) => visitor.visit_f64(*it),
            Value::Text(it) => visitor.visit_str(it),
            Value::Blob(it) => visitor.visit_seq(SeqDeserializer::new(it.iter().copied())),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value()? {
            Value::Int(it) => visitor.visit_bool(*it != 0),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value()? {
            Value::Null(_) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value()? {
            Value::Text(json) => serde_json::Deserializer::from_str(json).deserialize_seq(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(String::deserialize(self)?.into_deserializer())
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        let each = self.values.iter().map(|it| Self { value: Ok(it), ..self });
        SeqDeserializer::new(each).deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let field = |&name: &&'static str| {
            let place = self.columns.iter().position(|it| it == name);
            (name, Self { value: place.map(|it| &self.values[it]).ok_or(name), ..self })
        };
        visitor.visit_map(MapDeserializer::new(fields.iter().map(field)))
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct tuple_struct map
        identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::super::value::Kind;
    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Outer {
        inner: Inner,
        ids: Vec<u32>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Inner {
        is_on: bool,
        note: Option<String>,
    }

    #[test]
    fn a_row_is_read_as_one_value_a_tuple_or_nested_structs_and_a_missing_column_is_named() {
        let columns = ["is_on", "ids", "note"].map(String::from);
        let values = [Value::Int(1), Value::Text("[7, 8]".into()), Value::Null(Kind::Text)];
        assert_eq!(read::<u8>(&columns, &values).unwrap(), 1);
        let tuple: (bool, String, Option<i64>) = read(&columns, &values).unwrap();
        assert_eq!(tuple, (true, "[7, 8]".into(), None));
        let outer = Outer { inner: Inner { is_on: true, note: None }, ids: vec![7, 8] };
        assert_eq!(read::<Outer>(&columns, &values).unwrap(), outer);
        let error = read::<Outer>(&columns[..2], &values[..2]).unwrap_err();
        assert_eq!(error.to_string(), "missing field `note`");
    }
}
