//! Listing, searching and ranking accounts.

use serde::Deserialize;
use shared::accounts::Role;
use shared::api::{Page, Rank, User};
use shared::text;
use utoipa::{IntoParams, ToSchema};

use super::query::{Order, Paging, Sql, push_contains};
use super::users::AccountRow;
use super::{Account, Result, Store, StoreError};

/// Which accounts to list.
#[derive(Default, PartialEq, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct UserFilter {
    /// Part of a username or a nickname.
    q: Option<String>,
    /// Only accounts with this role.
    role: Option<Role>,
    min_level: Option<u32>,
    max_level: Option<u32>,
    min_xp: Option<u32>,
    max_xp: Option<u32>,
    min_stages: Option<u32>,
    max_stages: Option<u32>,
    min_words: Option<u32>,
    max_words: Option<u32>,
    /// Only approved accounts, or only the others. It counts only for admins.
    approved: Option<bool>,
    /// Only banned accounts, or only the others. It counts only for admins.
    banned: Option<bool>,
}

/// How to order them.
#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Ranking {
    /// By default `stages` for players, `words` for setters, and otherwise `xp`.
    #[param(inline)]
    sort: Option<UserSort>,
    /// By default the best and the newest come first, and names run upwards.
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum UserSort {
    Stages,
    Xp,
    Level,
    Words,
    Username,
    Nickname,
    Joined,
}

impl Ranking {
    /// Each column to sort by, and whether it runs upwards. The last is unique.
    fn columns(self, role: Option<Role>) -> Vec<(&'static str, bool)> {
        let sort = self.sort.unwrap_or(match role {
            Some(Role::Player) => UserSort::Stages,
            Some(Role::Setter) => UserSort::Words,
            _ => UserSort::Xp,
        });
        let best_by = |column| vec![(column, false), ("xp", false), ("id", true)];
        let usual = match sort {
            UserSort::Stages => best_by("stages"),
            UserSort::Level => best_by("level"),
            UserSort::Words => best_by("words"),
            UserSort::Xp => vec![("xp", false), ("id", true)],
            UserSort::Username => vec![("key", true)],
            UserSort::Nickname => vec![("nickname_key", true), ("id", true)],
            UserSort::Joined => vec![("id", false)],
        };
        let is_reversed = self.order.is_some_and(|order| matches!(order, Order::Asc) != usual[0].1);
        usual.into_iter().map(|(column, is_upwards)| (column, is_upwards != is_reversed)).collect()
    }

    fn push(self, sql: &mut Sql, role: Option<Role>) {
        let term =
            |(column, is_upwards)| format!("{column} {}", if is_upwards { "ASC" } else { "DESC" });
        sql.push(self.columns(role).into_iter().map(term).collect::<Vec<_>>().join(", "));
    }
}

impl UserFilter {
    fn push(&self, sql: &mut Sql) {
        if let Some(role) = self.role {
            sql.push(" AND role = ").push_bind(role.name());
        }
        if let Some(q) = &self.q {
            push_contains(sql.push(" AND "), &["key", "nickname_key"], &text::key(q));
        }
        for (test, bound) in [
            ("level >=", self.min_level),
            ("level <=", self.max_level),
            ("xp >=", self.min_xp),
            ("xp <=", self.max_xp),
            ("stages >=", self.min_stages),
            ("stages <=", self.max_stages),
            ("words >=", self.min_words),
            ("words <=", self.max_words),
        ] {
            bound.map(|bound| sql.push(format!(" AND {test} ")).push_bind(bound));
        }
    }
}

impl Store {
    /// Players and setters who are not banned, with only what anyone may see.
    pub async fn users(
        &self,
        filter: &UserFilter,
        ranking: Ranking,
        paging: Paging,
    ) -> Result<Page<User>> {
        let from = |sql: &mut Sql| {
            filter.push(sql.push(" FROM users WHERE NOT banned AND role <> 'admin'"))
        };
        // A whole class keeps asking for this page, and one JSON value crosses from the database
        // several times faster than its fifty rows would.
        let mut sql = Sql::new(
            "SELECT json_group_array(json_object('username', username, 'nickname', nickname,
                'role', role, 'level', level, 'xp', xp, 'stages', stages, 'words', words)), (",
        );
        if *filter
            == (UserFilter { role: filter.role, banned: filter.banned, ..UserFilter::default() })
        {
            sql.push("SELECT COALESCE(SUM(count), 0) FROM ranked_users WHERE role = COALESCE(");
            sql.push_bind(filter.role.map(Role::name)).push(", role)");
        } else {
            from(sql.push("SELECT COUNT(*)"));
        }
        from(sql.push(") FROM (SELECT *"));
        ranking.push(sql.push(" ORDER BY "), filter.role);
        paging.push(&mut sql)?;
        let (items, total): (String, _) =
            sql.push(") AS page").build_query_as().fetch_one(&self.readers).await?;
        let items =
            serde_json::from_str(&items).map_err(|it| StoreError::Failed(it.to_string()))?;
        Ok(Page { items, total })
    }

    /// Every account, as an admin sees it.
    pub async fn accounts(
        &self,
        filter: &UserFilter,
        ranking: Ranking,
        paging: Paging,
    ) -> Result<Page<User>> {
        let from = |sql: &mut Sql| {
            sql.push("FROM users WHERE TRUE");
            for (column, wanted) in [("approved", filter.approved), ("banned", filter.banned)] {
                wanted.map(|it| sql.push(format!(" AND {} {column}", if it { "" } else { "NOT" })));
            }
            filter.push(sql);
        };
        let order = |sql: &mut Sql| ranking.push(sql, filter.role);
        let Page { items, total } =
            self.page::<AccountRow, Account>("*", from, order, paging).await?;
        Ok(Page { items: items.into_iter().map(|it| it.user).collect(), total })
    }

    /// An account's place among those of its role.
    pub async fn rank(&self, id: i64, ranking: Ranking) -> Result<Rank> {
        let user = self.account(id).await?.user;
        if user.role == Role::Admin {
            return Ok(Rank { rank: None, user });
        }
        // Those ahead on the first column, then those level on it and ahead on the next, and so on.
        let (mut sql, mut level_on) = (Sql::new("SELECT 1"), String::new());
        for (column, is_upwards) in ranking.columns(Some(user.role)) {
            let ahead = if is_upwards { '<' } else { '>' };
            sql.push(format!(
                " + (SELECT COUNT(*) FROM users WHERE NOT banned AND role = me.role{level_on}
                    AND {column} {ahead} me.{column})"
            ));
            level_on += &format!(" AND {column} = me.{column}");
        }
        sql.push(" FROM users AS me WHERE id = ").push_bind(id);
        Ok(Rank { rank: sql.build_query_scalar().fetch_optional(&self.readers).await?, user })
    }
}
