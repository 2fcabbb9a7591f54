//! What every collection's query shares: paging, order and searching.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shared::api::{MAX_PAGE, Page};
use shared::message::Code;
use utoipa::{IntoParams, ToSchema};

use super::Store;
use super::db::Sql;
use super::error::{Result, StoreError};

const USUAL_PAGE: u32 = 50;

/// Which part of a collection to give.
#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many items to give.
    #[param(default = 50, maximum = 200)]
    limit: Option<u32>,
    /// How many items to pass over first.
    offset: Option<u32>,
    #[serde(skip)]
    is_all: bool,
}

impl Paging {
    /// The whole collection, which no request can ask for.
    pub const ALL: Self = Self { limit: None, offset: None, is_all: true };

    /// The limit and the offset.
    pub(super) fn bounds(self) -> Result<(u32, u32)> {
        match self.limit.unwrap_or(USUAL_PAGE) {
            _ if self.is_all => Ok((u32::MAX, 0)),
            limit @ ..=MAX_PAGE => Ok((limit, self.offset.unwrap_or(0))),
            _ => Err(Code::Invalid.with(format!("limit is at most {MAX_PAGE}")).into()),
        }
    }

    /// Writes the limit and the offset, and returns them.
    pub(super) fn push(self, sql: &mut Sql) -> Result<(u32, u32)> {
        let (limit, offset) = self.bounds()?;
        sql.push(" LIMIT ").push_bind(limit).push(" OFFSET ").push_bind(offset);
        Ok((limit, offset))
    }
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Asc,
    Desc,
}

impl Order {
    pub(super) fn sql(self) -> &'static str {
        match self {
            Self::Asc => "ASC",
            Self::Desc => "DESC",
        }
    }
}

/// Many values as one parameter, for `json_each` to make a table of.
pub fn json(values: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(values).expect("it is plain data")
}

/// Reads a column that holds JSON.
pub fn parse<T: DeserializeOwned>(stored: &str) -> Result<T> {
    serde_json::from_str(stored).map_err(StoreError::damaged)
}

/// Text as part of a pattern for `LIKE ... ESCAPE '!'`, in which `%` and `_` are only text.
pub fn escaped(text: &str) -> String {
    text.replace('!', "!!").replace('%', "!%").replace('_', "!_")
}

/// Adds a test of whether any of `columns` contains `text`. Both must be in lower case.
pub fn push_contains(sql: &mut Sql, columns: &[&str], text: &str) {
    for (place, column) in columns.iter().enumerate() {
        sql.push(if place == 0 { "(" } else { " OR " }).push(column).push(" LIKE ");
        sql.push_bind(format!("%{}%", escaped(text))).push(" ESCAPE '!'");
    }
    sql.push(")");
}

impl Store {
    /// One page of rows and their count. `from` writes `FROM` and `WHERE`, and `order` what follows
    /// `ORDER BY`.
    pub(super) async fn page<R, T>(
        &self,
        columns: &str,
        from: impl Fn(&mut Sql),
        order: impl FnOnce(&mut Sql),
        paging: Paging,
    ) -> Result<Page<T>>
    where
        R: DeserializeOwned + Into<T>,
    {
        let mut rows = Sql::new(format!("SELECT {columns} "));
        from(&mut rows);
        order(rows.push(" ORDER BY "));
        let (limit, offset) = paging.push(&mut rows)?;
        let rows: Vec<R> = rows.fetch_all(&self.readers).await?;
        let items: Vec<T> = rows.into_iter().map(Into::into).collect();
        // A page that is not full is the last, so there is nothing to count.
        if (1..limit).contains(&(items.len() as u32)) {
            return Ok(Page { total: offset + items.len() as u32, items });
        }
        let mut count = Sql::new("SELECT COUNT(*) ");
        from(&mut count);
        Ok(Page { items, total: count.fetch_one(&self.readers).await? })
    }
}
