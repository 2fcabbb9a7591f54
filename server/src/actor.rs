//! The account on whose behalf something is done.

use shared::accounts::Role;
use shared::api::MAX_CLASSES;

#[derive(Clone, Copy)]
pub struct Actor {
    pub id: i64,
    pub role: Role,
    pub classes: Classes,
}

/// The ids of the classes that an account is in. Unused places are 0.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(from = "Vec<u32>")]
pub struct Classes([u32; MAX_CLASSES]);

impl From<Vec<u32>> for Classes {
    fn from(ids: Vec<u32>) -> Self {
        Self(std::array::from_fn(|place| ids.get(place).copied().unwrap_or(0)))
    }
}

impl Classes {
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied().take_while(|&it| it != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.0[0] == 0
    }

    pub fn overlap(&self, other: &Self) -> bool {
        self.ids().any(|it| other.0.contains(&it))
    }
}

impl Actor {
    /// The admin with no password, as whom the command line acts.
    pub const BUILT_IN: Self = Self::new(1, Role::Admin);

    /// One who is in no class.
    pub const fn new(id: i64, role: Role) -> Self {
        Self { id, role, classes: Classes([0; MAX_CLASSES]) }
    }

    pub fn is_admin(self) -> bool {
        self.role == Role::Admin
    }

    pub fn manages(self, owner: Option<i64>) -> bool {
        self.is_admin() || owner == Some(self.id)
    }
}
