//! Running SQL on SQLite or on PostgreSQL. `docs/developers/storage.md` has the SQL that both take.

mod group;
mod lane;
mod postgres;
mod row;
mod scope;
mod sql;
mod sqlite;
mod statement;
mod target;
mod value;

pub use lane::Lane;
pub use postgres::PostgresUrl;
pub use scope::Scope;
pub use sql::Sql;
pub use sqlite::Access;
pub use target::{Db, Transaction};
pub use value::{Kind, Value};
