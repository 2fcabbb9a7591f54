//! The name of each interface string. `build.rs` writes them from the English language files.

/// An interface string, as its folder's first number plus its index among the sorted keys of that folder's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct T(pub u16);

include!(concat!(env!("OUT_DIR"), "/strings.rs"));
