//! Writing a statement, and running it.

use std::fmt::{Display, Write};

use serde::de::DeserializeOwned;

use super::row;
use super::statement::{Outcome, Statement};
use super::target::Db;
use super::value::{Parameter, Value};
use crate::store::error::{Result, StoreError};

/// A statement and its parameters. What people typed goes in only as a parameter.
pub struct Sql(Statement);

impl Sql {
    pub fn new(text: impl Into<String>) -> Self {
        Self(Statement { text: text.into(), values: Vec::new(), is_lookup: false })
    }

    /// A statement that only reads a few rows by their keys, and so needs no thread of its own.
    pub fn lookup(text: impl Into<String>) -> Self {
        Self(Statement { is_lookup: true, ..Self::new(text).0 })
    }

    /// Gives the value of the next of the parameters that the text has.
    pub fn bind(mut self, value: impl Parameter) -> Self {
        self.0.values.push(value.to_value());
        self
    }

    pub fn push(&mut self, text: impl Display) -> &mut Self {
        write!(self.0.text, "{text}").expect("a string takes any text");
        self
    }

    /// Writes a new parameter, and gives its value.
    pub fn push_bind(&mut self, value: impl Parameter) -> &mut Self {
        self.push_value(value.to_value())
    }

    pub fn push_value(&mut self, value: Value) -> &mut Self {
        self.0.values.push(value);
        let number = self.0.values.len();
        self.push(format_args!("${number}"))
    }

    /// Returns how many rows it changed.
    pub async fn execute(&self, db: &Db) -> Result<u64> {
        Ok(db.run(&self.0).await?.changed)
    }

    pub async fn fetch_values(&self, db: &Db) -> Result<Vec<Vec<Value>>> {
        Ok(db.run(&self.0).await?.rows)
    }

    /// Each row as one value, a tuple in the columns' order, or a struct by their names.
    pub async fn fetch_all<T: DeserializeOwned>(&self, db: &Db) -> Result<Vec<T>> {
        let Outcome { columns, rows, .. } = db.run(&self.0).await?;
        rows.into_iter().map(|it| row::read(&columns, &it).map_err(StoreError::damaged)).collect()
    }

    pub async fn fetch_optional<T: DeserializeOwned>(&self, db: &Db) -> Result<Option<T>> {
        Ok(self.fetch_all(db).await?.into_iter().next())
    }

    pub async fn fetch_one<T: DeserializeOwned>(&self, db: &Db) -> Result<T> {
        self.fetch_optional(db).await?.ok_or_else(|| StoreError::damaged("a row is missing"))
    }

    pub async fn has_rows(&self, db: &Db) -> Result<bool> {
        Ok(!self.fetch_values(db).await?.is_empty())
    }
}
