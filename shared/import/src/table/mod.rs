//! From a file's bytes to rows of cells, whatever kind of file it is.
//!
//! JSON, xlsx and a document's tables say where their cells end. Text does not, so it comes back
//! as [`Text`], which is split once the caller has chosen a separator.

#[cfg(feature = "server")]
mod archive;
#[cfg(feature = "server")]
mod bytes;
#[cfg(feature = "server")]
mod docx;
mod json;
mod rows;
mod sheet;
mod text;
#[cfg(feature = "server")]
mod xlsx;

#[cfg(feature = "server")]
pub use bytes::read;
#[cfg(test)]
pub use rows::MAX_CELLS;
pub use rows::{MAX_ROWS, Row, SAMPLE_ROWS, Table, check_rows};
pub use sheet::{File, Part, Sheet, too_large};
pub use text::Text;
