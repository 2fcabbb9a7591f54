//! The limits that whoever runs the server may change. `docs/hosts/limits.md` lists these and the fixed ones.

use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use strum::{Display, EnumCount, EnumString, VariantArray};

/// Its name in kebab case is what `--limit` takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Display, EnumCount, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Limit {
    Connections,
    ConnectionsPerAddress,
    SocketsPerAddress,
    WaitSeconds,
    UploadSeconds,
    BufferMegabytes,
    RequestsPerMinute,
    PasswordsPerMinute,
    SignUpsPerHour,
    CodesPerHour,
    RoundsPerHour,
    RoomEntriesPerHour,
    MatchesPerHour,
    ExportsPerHour,
    Rooms,
    RunKilobytes,
    Words,
    Lists,
    ListWords,
    ClipKilobytes,
}

impl Limit {
    /// Enough for a school of a thousand phones behind one address.
    fn usual(self) -> u32 {
        match self {
            Self::Connections => 16_000,
            Self::ConnectionsPerAddress => 8000,
            Self::SocketsPerAddress => 4000,
            Self::WaitSeconds => 30,
            Self::UploadSeconds => 300,
            Self::BufferMegabytes => 64,
            Self::RequestsPerMinute => 60_000,
            Self::PasswordsPerMinute => 2000,
            Self::SignUpsPerHour => 2000,
            Self::CodesPerHour => 5000,
            Self::RoundsPerHour => 20_000,
            Self::RoomEntriesPerHour => 20_000,
            Self::MatchesPerHour => 2000,
            Self::ExportsPerHour => 200,
            Self::Rooms => 200,
            Self::RunKilobytes => 50_000,
            Self::Words => 100_000,
            Self::Lists => 1000,
            Self::ListWords => 200_000,
            Self::ClipKilobytes => 50_000,
        }
    }
}

/// A limit's new value, typed as `rooms=500`.
#[derive(Clone, Copy)]
pub struct Change(pub Limit, pub NonZero<u32>);

impl FromStr for Change {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) =
            text.split_once('=').ok_or("expected NAME=NUMBER, such as rooms=500")?;
        let names = Vec::from_iter(Limit::VARIANTS.iter().map(Limit::to_string));
        let unknown = |_| format!("the limits are {}", names.join(", "));
        let limit = name.trim().replace('_', "-").parse().map_err(unknown)?;
        Ok(Self(limit, value.trim().parse().map_err(|_| "a limit is a whole number from 1")?))
    }
}

/// The value of every [`Limit`].
#[derive(Clone, Copy)]
pub struct Limits([u32; Limit::COUNT]);

impl Default for Limits {
    fn default() -> Self {
        Self(std::array::from_fn(|index| Limit::VARIANTS[index].usual()))
    }
}

impl Limits {
    pub fn with(mut self, Change(limit, value): Change) -> Self {
        self.0[limit as usize] = value.get();
        self
    }

    pub fn get(&self, limit: Limit) -> u32 {
        self.0[limit as usize]
    }

    pub fn seconds(&self, limit: Limit) -> Duration {
        Duration::from_secs(self.get(limit).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_give_each_limit_with_its_usual_value() {
        let docs = include_str!("../../docs/hosts/limits.md").replace(',', "");
        for limit in Limit::VARIANTS {
            let row = docs.lines().find(|it| it.contains(&format!("| `{limit}` ")));
            let value = row.and_then(|it| it.split('|').nth(2)?.split_whitespace().next());
            assert_eq!(value, Some(&*limit.usual().to_string()), "{limit}");
        }
    }

    #[test]
    fn a_change_is_read_as_typed_or_says_what_is_wrong() {
        let change = " List_Words = 7".parse().unwrap();
        assert_eq!(Limits::default().with(change).get(Limit::ListWords), 7);
        for (typed, advice) in [("rooms", "NAME="), ("room=1", "rooms, "), ("rooms=0", "from 1")] {
            assert!(typed.parse::<Change>().err().unwrap().contains(advice));
        }
    }
}
