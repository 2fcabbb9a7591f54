use alloc::string::String;
use alloc::vec::Vec;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::RunError;

/// Commands in the order they happened, usually two bytes each.
///
/// An entry is the [postcard] encoding of `(ticks since the entry before, command)`.
/// Serialised, the whole log is one base64 string.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log(Vec<u8>);

impl Log {
    /// Appends a command that came `wait` ticks after the one before.
    pub fn push<C: Serialize>(&mut self, wait: u32, command: C) {
        let bytes = postcard::to_extend(&(wait, command), core::mem::take(&mut self.0));
        self.0 = bytes.unwrap_or_else(|_| panic!("commands are plain data"));
    }

    /// The encoded length in bytes.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The part of the log from byte `offset` on.
    pub fn since(&self, offset: usize) -> Self {
        Self(self.0.get(offset..).unwrap_or_default().into())
    }

    /// Appends a part of the same log.
    pub(super) fn append(&mut self, part: &Self) {
        self.0.extend_from_slice(&part.0);
    }

    /// Each wait with its command, up to any damage.
    pub fn entries<C: DeserializeOwned>(&self) -> impl Iterator<Item = (u32, C)> {
        let mut rest = &self.0[..];
        core::iter::from_fn(move || {
            let entry;
            (entry, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(entry)
        })
    }

    /// The wait and the command that start at byte `offset`, or `None` at the end of the log.
    pub(super) fn entry<C: DeserializeOwned>(
        &self,
        offset: usize,
    ) -> Result<Option<(u32, C)>, RunError> {
        match &self.0[offset..] {
            [] => Ok(None),
            rest => postcard::from_bytes(rest).map(Some).map_err(|_| RunError::DamagedLog),
        }
    }
}

impl Serialize for Log {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Log {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(Self).map_err(|_| D::Error::custom("inputs are not base64"))
    }
}
