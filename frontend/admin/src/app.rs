//! The root component, which chooses a screen by the route and by who is signed in.

use api::{Api, use_api};
use platform::i18n::{AdminStrings, T, t};
use platform::refresh::use_refresh;
use platform::route::{AdminRoute, Route, SchoolRoute};
use platform::{appearance, nav};
use shared::accounts::Role;
use shared::api::User;
use ui::account::{approval_notice, avatar, sign_in_form, sign_out_form, teaching};
use ui::{Button, group, status};
use yew::prelude::*;

use crate::approvals::PendingApprovals;
use crate::backups::BackupScreen;
use crate::import::ImportScreen;
use crate::join::{AddressChangedNotice, JoinScreen};
use crate::lists::ListsScreen;
use crate::live::LiveScreen;
use crate::overlay_view::OverlayView;
use crate::roster::RosterScreen;
use crate::setup;
use crate::tabs::{self, Tab};
use crate::tokens::TokensScreen;
use crate::users::UsersScreen;
use crate::words::WordsScreen;

#[component]
pub fn App() -> Html {
    use_refresh();
    let api = use_api();
    appearance::set_title(T::Manage);
    let visit = api.visit();
    match (nav::route(), api.user()) {
        (Some(AdminRoute::Setup), _) => {
            card_page(T::Welcome, status::loaded(visit, |visit| setup::form(visit.has_admin)))
        }
        (_, None) => card_page(T::SignIn, status::loaded(visit, |_| sign_in_form(api, false))),
        (_, Some(user)) if user.role == Role::Player => card_page(
            T::Manage,
            group("fields", [ui::text("question", t(T::NotForPlayers)), sign_out_form()]),
        ),
        (Some(AdminRoute::Home), Some(user)) => workspace(api, &user, Some(AdminRoute::Words)),
        (route, Some(user)) => workspace(api, &user, route),
    }
}

fn home_button() -> Html {
    Button::new("round", "back", T::Home).to(Route::Home)
}

/// A page with one card and no tabs, for setting up and signing in.
fn card_page(heading: T, content: Html) -> Html {
    html! {
        <main class="page account" key={heading.0}>
            { ui::bar(home_button(), heading, ui::language_button()) }
            { group("card padded", [content]) }
        </main>
    }
}

/// The tabs and the current screen. `route` is `None` for an unknown path.
fn workspace(api: &'static Api, user: &User, route: Option<AdminRoute>) -> Html {
    let path = route.map_or_else(nav::path, |route| route.as_ref().into());
    let current_tab = tabs::containing(&path, user.role);
    // A screen that the user's role may not open is shown as not found.
    let (heading, screen) = screen(route.filter(|_| current_tab.is_some()));
    appearance::set_title(heading);

    let is_admin = user.role == Role::Admin;
    let is_landing_screen =
        route == Some(AdminRoute::Words) && nav::query("list").or(nav::query("author")).is_none();
    let link = |tab: &'static Tab| {
        let href: &str = tab.route.as_ref();
        let is_current = current_tab.is_some_and(|current| current.route == tab.route);
        html! {
            <a onclick={ui::follow(href)} {href} aria-current={is_current.then_some("page")}>
                { ui::icon(tab.icon) }<span>{ t(tab.label) }</span>
            </a>
        }
    };
    let classes = (user.role >= Role::Teacher)
        .then(|| Button::new("round", "people", teaching(api)).to(SchoolRoute::Teach));
    let href: &str = Route::Account.as_ref();
    let me = html! { <a class="me" {href} aria-label={t(T::MyAccount)}>{ avatar(user) }</a> };
    html! {
        <div class="workspace">
            <nav>{ for tabs::visible_to(user.role).map(link) }</nav>
            <main class="page">
                { ui::bar(home_button(), heading, group("tools", [classes.unwrap_or_default(), ui::language_button(), me])) }
                { approval_notice(api) }
                if is_admin && (is_landing_screen || route == Some(AdminRoute::Join)) { <AddressChangedNotice /> }
                if is_admin && is_landing_screen { <PendingApprovals /> }
                { screen }
            </main>
            <OverlayView />
        </div>
    }
}

/// A screen's heading and content.
fn screen(route: Option<AdminRoute>) -> (T, Html) {
    match route {
        Some(AdminRoute::Words) => (T::Words, html! { <WordsScreen /> }),
        Some(AdminRoute::Import) => (T::ImportWords, html! { <ImportScreen /> }),
        Some(AdminRoute::Lists) => (T::Lists, html! { <ListsScreen /> }),
        Some(AdminRoute::Users) => (T::People, html! { <UsersScreen /> }),
        Some(AdminRoute::Roster) => (T::AddAClass, html! { <RosterScreen /> }),
        Some(AdminRoute::Join) => (T::Joining, html! { <JoinScreen /> }),
        Some(AdminRoute::Live) => (T::Live, html! { <LiveScreen /> }),
        Some(AdminRoute::Backup) => (T::Backup, html! { <BackupScreen /> }),
        Some(AdminRoute::Tokens) => (T::Tokens, html! { <TokensScreen /> }),
        // `App` has already handled `Home` and `Setup`.
        Some(AdminRoute::Home | AdminRoute::Setup) | None => (T::NotFound, Html::default()),
    }
}
