//! The name of each interface string. `build.rs` writes them from the English language files.

/// An interface string, as its index among the sorted keys of the language files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct T(pub u16);

include!(concat!(env!("OUT_DIR"), "/strings.rs"));
