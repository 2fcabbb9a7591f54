//! The pages under `/admin`, where setters keep words and lists, and admins everything.

mod backups;
mod import;
mod join;
mod lists;
mod live;
mod overlay;
mod roster;
mod setup;
mod slips;
mod tokens;
mod user;
mod users;
mod widgets;
mod word;
mod words;

use shared::accounts::Role;
use shared::api::User;
use yew::prelude::*;

use crate::client::session;
use crate::engine::refresh::use_refresh;
use crate::i18n::{T, t};
use crate::ui::account::{approval_notice, avatar, sign_in_form, sign_out_form};
use crate::ui::{self, Button, group, status};
use crate::{appearance, nav};
pub use overlay::listen;

include!(concat!(env!("OUT_DIR"), "/admin_strings.rs"));

struct Tab {
    /// Its path below `admin/`.
    name: &'static str,
    icon: &'static str,
    label: T,
    least: Role,
}

const TABS: [Tab; 8] = [
    Tab { name: "words", icon: "book", label: T::Words, least: Role::Setter },
    Tab { name: "import", icon: "upload", label: T::Import, least: Role::Setter },
    Tab { name: "lists", icon: "list", label: T::Lists, least: Role::Setter },
    Tab { name: "users", icon: "people", label: T::People, least: Role::Admin },
    Tab { name: "join", icon: "qr", label: T::Joining, least: Role::Admin },
    Tab { name: "live", icon: "versus", label: T::Live, least: Role::Admin },
    Tab { name: "backup", icon: "download", label: T::Backup, least: Role::Admin },
    Tab { name: "tokens", icon: "key", label: T::Tokens, least: Role::Setter },
];

#[component]
pub fn Admin() -> Html {
    use_refresh();
    let path = nav::path();
    let path = path.strip_prefix("admin/").unwrap_or("words");
    appearance::set_title(T::Manage);
    let visit = session::visit();
    match session::user() {
        Some(user) if user.role != Role::Player && path != "setup" => workspace(&user, path),
        _ if path == "setup" => {
            doorway(T::Welcome, status::loaded(visit, |it| setup::form(it.has_admin)))
        }
        Some(_) => doorway(
            T::Manage,
            group("fields", [ui::text("question", t(T::NotForPlayers)), sign_out_form()]),
        ),
        None => doorway(T::SignIn, status::loaded(visit, |_| sign_in_form())),
    }
}

fn home_button() -> Html {
    Button::new("round", "back", T::Home).to("./")
}

/// The one card that stands before the workspace.
fn doorway(heading: T, content: Html) -> Html {
    html! {
        <main class="page account" key={heading.0}>
            { ui::bar(home_button(), heading, ui::language_button()) }
            { group("card padded", [content]) }
        </main>
    }
}

fn workspace(user: &User, path: &str) -> Html {
    let tabs = || TABS.iter().filter(|tab| user.role >= tab.least);
    let open = tabs().find(|tab| path.split('/').next() == Some(tab.name));
    let (heading, screen) = match open.map(|_| path) {
        Some("words") => (T::Words, html! { <words::Words /> }),
        Some("import") => (T::ImportWords, html! { <import::Import /> }),
        Some("lists") => (T::Lists, html! { <lists::Lists /> }),
        Some("users") => (T::People, html! { <users::Users /> }),
        Some("users/roster") => (T::AddAClass, html! { <roster::AddClass /> }),
        Some("join") => (T::Joining, html! { <join::Join /> }),
        Some("live") => (T::Live, html! { <live::Live /> }),
        Some("backup") => (T::Backup, backups::screen()),
        Some("tokens") => (T::Tokens, tokens::screen()),
        _ => (T::NotFound, Html::default()),
    };
    appearance::set_title(heading);
    let link = |tab: &Tab| {
        let (href, is_open) =
            (format!("admin/{}", tab.name), open.is_some_and(|it| it.name == tab.name));
        html! {
            <a onclick={ui::follow(&href)} href={href.clone()} aria-current={is_open.then_some("page")}>
                { ui::icon(tab.icon) }<span>{ t(tab.label) }</span>
            </a>
        }
    };
    let me =
        html! { <a class="me" href="account" aria-label={t(T::MyAccount)}>{ avatar(user) }</a> };
    html! {
        <div class="workspace">
            <nav>{ for tabs().map(link) }</nav>
            <main class="page">
                { ui::bar(home_button(), heading, group("tools", [ui::language_button(), me])) }
                { approval_notice() }
                { screen }
            </main>
            <overlay::Overlay />
        </div>
    }
}

/// Whether the visitor may change something that belongs to `owner`.
fn manages(owner: Option<&str>) -> bool {
    session::user().is_some_and(|me| me.role == Role::Admin || owner == Some(&me.username))
}
