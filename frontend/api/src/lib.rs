//! The server, as a page sees it: requests, the signed-in account, and runs on their way.

pub mod addresses;
mod allowance;
mod attendance;
mod context;
mod failure;
pub mod my_words;
pub mod remote;
mod request;
pub mod scores;
mod session;

pub use context::{Api, use_api};
pub use failure::{ApiResult, Failure};
pub use request::{body, decode, media_url, qr_url, to_text, url};
