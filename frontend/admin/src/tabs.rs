//! The navigation tabs, and which roles may open each.

use platform::i18n::{AdminStrings, T};
use platform::route::AdminRoute;
use shared::accounts::Role;

pub struct Tab {
    pub route: AdminRoute,
    pub icon: &'static str,
    pub label: T,
    min_role: Role,
}

static TABS: [Tab; 8] = [
    Tab { route: AdminRoute::Words, icon: "book", label: T::Words, min_role: Role::Setter },
    Tab { route: AdminRoute::Import, icon: "upload", label: T::Import, min_role: Role::Setter },
    Tab { route: AdminRoute::Lists, icon: "list", label: T::Lists, min_role: Role::Setter },
    Tab { route: AdminRoute::Users, icon: "people", label: T::People, min_role: Role::Admin },
    Tab { route: AdminRoute::Join, icon: "qr", label: T::Joining, min_role: Role::Admin },
    Tab { route: AdminRoute::Live, icon: "versus", label: T::Live, min_role: Role::Admin },
    Tab { route: AdminRoute::Backup, icon: "download", label: T::Backup, min_role: Role::Admin },
    Tab { route: AdminRoute::Tokens, icon: "key", label: T::Tokens, min_role: Role::Setter },
];

pub fn visible_to(role: Role) -> impl Iterator<Item = &'static Tab> {
    TABS.iter().filter(move |tab| role >= tab.min_role)
}

/// The tab whose path is `path` or a parent of it. `None` if `role` may open no such tab.
pub fn containing(path: &str, role: Role) -> Option<&'static Tab> {
    visible_to(role).find(|tab| {
        let rest = path.strip_prefix(tab.route.as_ref());
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn label_at(path: &str, role: Role) -> Option<T> {
        containing(path, role).map(|tab| tab.label)
    }

    #[test]
    fn a_tab_contains_the_paths_below_its_own() {
        for path in ["admin/users", "admin/users/roster", "admin/users/unknown"] {
            assert_eq!(label_at(path, Role::Admin), Some(T::People));
        }
        assert_eq!(label_at("admin/usersettings", Role::Admin), None);
    }

    #[test]
    fn a_setter_cannot_open_the_tabs_for_admins() {
        assert_eq!(label_at(AdminRoute::Roster.as_ref(), Role::Setter), None);
        assert_eq!(label_at(AdminRoute::Tokens.as_ref(), Role::Setter), Some(T::Tokens));
    }
}
