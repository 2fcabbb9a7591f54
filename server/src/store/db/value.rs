//! The values that go into a statement and come out of it.

/// PostgreSQL needs to be told the kind of every parameter, even a null.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Real,
    Text,
    Blob,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null(Kind),
    Bool(bool),
    Int(i64),
    Real(f64),
    Text(String),
    Blob(Vec<u8>),
}

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Null(kind) => *kind,
            Self::Bool(_) => Kind::Bool,
            Self::Int(_) => Kind::Int,
            Self::Real(_) => Kind::Real,
            Self::Text(_) => Kind::Text,
            Self::Blob(_) => Kind::Blob,
        }
    }

    /// As a column of this kind holds it. SQLite has no booleans, and its nulls have no kind.
    pub fn into_kind(self, kind: Kind) -> Self {
        match (self, kind) {
            (Self::Null(_), _) => Self::Null(kind),
            (Self::Int(number), Kind::Bool) => Self::Bool(number != 0),
            (Self::Text(text), _) => text.to_value(),
            (value, _) => value,
        }
    }
}

/// What can be a statement's parameter.
pub trait Parameter {
    const KIND: Kind;

    fn to_value(&self) -> Value;
}

macro_rules! parameters {
    ($($kind:ident: $($type:ty),+;)*) => {$($(
        impl Parameter for $type {
            const KIND: Kind = Kind::$kind;

            fn to_value(&self) -> Value {
                Value::$kind(self.to_owned().into())
            }
        }
    )+)*};
}

parameters! {
    Bool: bool;
    Int: u8, i32, u32, i64;
    Real: f64;
    Blob: Vec<u8>;
}

impl Parameter for str {
    const KIND: Kind = Kind::Text;

    /// PostgreSQL's text cannot hold a null character.
    fn to_value(&self) -> Value {
        Value::Text(self.replace('\0', "\u{fffd}"))
    }
}

impl Parameter for String {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        self.as_str().to_value()
    }
}

impl<T: Parameter + ?Sized> Parameter for &T {
    const KIND: Kind = T::KIND;

    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: Parameter> Parameter for Option<T> {
    const KIND: Kind = T::KIND;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null(T::KIND), T::to_value)
    }
}
