//! Listing, searching and ranking accounts.

use serde::Deserialize;
use shared::accounts::Role;
use shared::api::{Page, Rank, User};
use shared::text;
use utoipa::{IntoParams, ToSchema};

use super::Store;
use super::db::Sql;
use super::error::Result;
use super::query::{Order, Paging, json, push_contains};
use crate::names::Alias;
use crate::privacy::{Account, Names, Person, Viewer};

/// Which accounts to list.
#[derive(Default, PartialEq, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct UserFilter {
    /// Part of a username or a nickname, or of an unlisted account's alias.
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
    /// Each column to sort by, and whether it runs upwards. The last is unique. Only an admin's
    /// order depends on an unlisted account's name or age, since a place in it would give those away.
    fn columns(self, viewer: Viewer, role: Option<Role>) -> Vec<(&'static str, bool)> {
        let [age, username, nickname] = match viewer.is_admin() {
            true => ["id", "key", "nickname_key"],
            false => ["seniority", "public_key", "public_nickname_key"],
        };
        let sort = self.sort.unwrap_or(match role {
            Some(Role::Player) => UserSort::Stages,
            Some(Role::Setter) => UserSort::Words,
            _ => UserSort::Xp,
        });
        let best_by = |column| vec![(column, false), ("xp", false), (age, true)];
        let usual = match sort {
            UserSort::Stages => best_by("stages"),
            UserSort::Level => best_by("level"),
            UserSort::Words => best_by("words"),
            UserSort::Xp => vec![("xp", false), (age, true)],
            UserSort::Username => vec![(username, true), (age, true)],
            UserSort::Nickname => vec![(nickname, true), (age, true)],
            UserSort::Joined => vec![(age, false)],
        };
        let is_reversed = self.order.is_some_and(|order| matches!(order, Order::Asc) != usual[0].1);
        usual.into_iter().map(|(column, is_upwards)| (column, is_upwards != is_reversed)).collect()
    }

    fn push(self, sql: &mut Sql, viewer: Viewer, role: Option<Role>) {
        let term =
            |(column, is_upwards)| format!("{column} {}", if is_upwards { "ASC" } else { "DESC" });
        sql.push(self.columns(viewer, role).into_iter().map(term).collect::<Vec<_>>().join(", "));
    }
}

impl UserFilter {
    fn push(&self, sql: &mut Sql, viewer: Viewer) {
        if let Some(role) = self.role {
            sql.push(" AND role = ").push_bind(role.name());
        }
        if let Some(q) = &self.q {
            sql.push(format!(" AND ({} AND ", viewer.knows_sql()));
            push_contains(sql, &["key", "nickname_key"], &text::key(q));
            sql.push(format!(
                " OR NOT listed AND alias % {} IN (SELECT CAST(atom AS BIGINT) FROM json_each(",
                Alias::PAIRS
            ));
            sql.push_bind(json(&Alias::matching(q))).push(")))");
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

#[derive(Deserialize)]
struct RankedRow {
    person: Person,
    role: Role,
    level: u32,
    xp: u32,
    stages: u32,
    words: u32,
}

impl Store {
    /// An admin gets every account. Anyone else gets those who are neither admins nor banned.
    pub async fn users(
        &self,
        viewer: Viewer,
        filter: &UserFilter,
        ranking: Ranking,
        paging: Paging,
    ) -> Result<Page<User>> {
        if viewer.is_admin() {
            return self.accounts(viewer, filter, ranking, paging).await;
        }
        let from = |sql: &mut Sql| {
            filter.push(sql.push(" FROM users WHERE NOT banned AND role <> 'admin'"), viewer)
        };
        let mut count = Sql::new("SELECT ");
        if *filter
            == (UserFilter { role: filter.role, banned: filter.banned, ..UserFilter::default() })
        {
            count.push(
                "CAST(COALESCE(SUM(count), 0) AS BIGINT) FROM ranked_users WHERE role = COALESCE(",
            );
            count.push_bind(filter.role.map(Role::name)).push(", role)");
        } else {
            from(count.push("COUNT(*)"));
        }
        let mut page = Sql::new(
            "SELECT id, username, nickname, listed, alias, classes, role, level, xp, stages, words",
        );
        from(&mut page);
        ranking.push(page.push(" ORDER BY "), viewer, filter.role);
        paging.push(&mut page)?;
        let (rows, total) =
            (page.fetch_all(&self.readers).await?, count.fetch_one(&self.readers).await?);
        let user = |RankedRow { person, role, level, xp, stages, words }| {
            let (Names { username, nickname }, listed) =
                (viewer.names(&person), person.is_listed());
            User { username, nickname, listed, role, level, xp, stages, words, standing: None }
        };
        Ok(Page { items: rows.into_iter().map(user).collect(), total })
    }

    async fn accounts(
        &self,
        admin: Viewer,
        filter: &UserFilter,
        ranking: Ranking,
        paging: Paging,
    ) -> Result<Page<User>> {
        let from = |sql: &mut Sql| {
            sql.push("FROM users WHERE TRUE");
            for (column, wanted) in [("approved", filter.approved), ("banned", filter.banned)] {
                wanted.map(|it| sql.push(format!(" AND {} {column}", if it { "" } else { "NOT" })));
            }
            filter.push(sql, admin);
        };
        let order = |sql: &mut Sql| ranking.push(sql, admin, filter.role);
        let Page { items, total } = self.page::<Account, Account>("*", from, order, paging).await?;
        Ok(Page { items: items.iter().map(|it| admin.user(it)).collect(), total })
    }

    /// An account's place among those of its role.
    pub async fn rank(&self, viewer: Viewer, id: i64, ranking: Ranking) -> Result<Rank> {
        let user = viewer.user(&self.account(id).await?);
        if user.role == Role::Admin {
            return Ok(Rank { rank: None, user });
        }
        // Counts those ahead on the first column, then those tied on it and ahead on the next, and
        // so on.
        let (mut sql, mut level_on) = (Sql::new("SELECT 1"), String::new());
        for (column, is_upwards) in ranking.columns(viewer, Some(user.role)) {
            let ahead = if is_upwards { '<' } else { '>' };
            sql.push(format!(
                " + (SELECT COUNT(*) FROM users WHERE NOT banned AND role = me.role{level_on}
                    AND {column} {ahead} me.{column})"
            ));
            level_on += &format!(" AND {column} = me.{column}");
        }
        sql.push(" FROM users AS me WHERE id = ").push_bind(id);
        Ok(Rank { rank: sql.fetch_optional(&self.readers).await?, user })
    }
}
