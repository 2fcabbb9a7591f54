//! The account on whose behalf something is done.

use shared::accounts::Role;

#[derive(Clone, Copy)]
pub struct Actor {
    pub id: i64,
    pub role: Role,
}

impl Actor {
    /// The admin with no password, as whom the command line acts.
    pub const BUILT_IN: Self = Self { id: 1, role: Role::Admin };

    pub fn is_admin(self) -> bool {
        self.role == Role::Admin
    }

    pub fn manages(self, owner: Option<i64>) -> bool {
        self.is_admin() || owner == Some(self.id)
    }
}
