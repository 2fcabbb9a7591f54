//! What a site with no server has in place of one.
//!
//! [`backend`] answers the routes that a guest's solo play uses, by the rules in `shared`, so no other page knows
//! the difference. [`pages`] are where lists of one's own are made, and progress is saved to a file.

mod backend;
mod own_lists;
mod pages;

pub use backend::start_backend;
pub use pages::start_pages;
