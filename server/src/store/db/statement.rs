//! What an engine is given, and what it gives back.

use super::value::Value;

#[derive(Clone)]
pub struct Statement {
    pub text: String,
    /// The values of `$1`, `$2` and so on.
    pub values: Vec<Value>,
    /// Whether it only reads a few rows by their keys.
    pub is_lookup: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    /// How many rows it inserted, updated or deleted.
    pub changed: u64,
}
