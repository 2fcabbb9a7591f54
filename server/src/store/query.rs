//! What every collection's query shares: paging, order and searching.

use serde::{Deserialize, Serialize};
use shared::api::{MAX_PAGE, Page};
use shared::message::Code;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, QueryBuilder, Sqlite};
use utoipa::{IntoParams, ToSchema};

use super::Store;
use super::error::Result;

pub type Sql = QueryBuilder<Sqlite>;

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

/// Adds a test of whether any of `columns` contains `text`, in which `%` and `_` are only text.
pub fn push_contains(sql: &mut Sql, columns: &[&str], text: &str) {
    let escaped = text.replace('!', "!!").replace('%', "!%").replace('_', "!_");
    let mut any = sql.push("(").separated(" OR ");
    for column in columns {
        any.push(format!("{column} LIKE ")).push_bind_unseparated(format!("%{escaped}%"));
        any.push_unseparated(" ESCAPE '!'");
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
        R: for<'r> FromRow<'r, SqliteRow> + Into<T> + Send + Unpin,
    {
        let mut rows = Sql::new(format!("SELECT {columns} "));
        from(&mut rows);
        order(rows.push(" ORDER BY "));
        let (limit, offset) = paging.push(&mut rows)?;
        let rows: Vec<R> = rows.build_query_as().fetch_all(&self.readers).await?;
        let items: Vec<T> = rows.into_iter().map(Into::into).collect();
        // A page that is not full is the last, so there is nothing to count.
        if (1..limit).contains(&(items.len() as u32)) {
            return Ok(Page { total: offset + items.len() as u32, items });
        }
        let mut count = Sql::new("SELECT COUNT(*) ");
        from(&mut count);
        Ok(Page { items, total: count.build_query_scalar().fetch_one(&self.readers).await? })
    }
}
