//! What every collection's query shares: paging, order and searching.

use serde::Deserialize;
use shared::api::{MAX_PAGE, Page};
use shared::message::Code;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, QueryBuilder, Sqlite};
use utoipa::{IntoParams, ToSchema};

use super::{Result, Store};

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
    pub(super) fn checked(self) -> Result<(u32, u32)> {
        match self.limit.unwrap_or(USUAL_PAGE) {
            _ if self.is_all => Ok((u32::MAX, 0)),
            limit @ ..=MAX_PAGE => Ok((limit, self.offset.unwrap_or(0))),
            _ => Err(Code::Invalid.with(format!("limit is at most {MAX_PAGE}")).into()),
        }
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
        let items = self.rows::<R, T>(columns, &from, order, paging).await?;
        let (limit, offset) = paging.checked()?;
        // A page that is not full is the last, so there is nothing to count.
        if (1..limit).contains(&(items.len() as u32)) {
            return Ok(Page { total: offset + items.len() as u32, items });
        }
        let mut count = Sql::new("SELECT COUNT(*) ");
        from(&mut count);
        Ok(Page { items, total: count.build_query_scalar().fetch_one(&self.readers).await? })
    }

    /// Like [`Self::page`], without the count.
    pub(super) async fn rows<R, T>(
        &self,
        columns: &str,
        from: impl Fn(&mut Sql),
        order: impl FnOnce(&mut Sql),
        paging: Paging,
    ) -> Result<Vec<T>>
    where
        R: for<'r> FromRow<'r, SqliteRow> + Into<T> + Send + Unpin,
    {
        let (limit, offset) = paging.checked()?;
        let mut sql = Sql::new(format!("SELECT {columns} "));
        from(&mut sql);
        order(sql.push(" ORDER BY "));
        sql.push(" LIMIT ").push_bind(limit).push(" OFFSET ").push_bind(offset);
        let rows: Vec<R> = sql.build_query_as().fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(Into::into).collect())
    }
}
