use alloc::string::String;
use alloc::vec::Vec;

use super::Skipped;
use crate::accounts::Role;

super::bodies! {
    /// An account.
    pub struct User {
        /// Unique, whatever its case. In place of an unlisted one, strangers get `~` and a number.
        pub username: String,
        /// The name to show. In place of an unlisted one, strangers get an alias in their `Accept-Language`.
        pub nickname: String,
        /// Whether anyone but the account itself and admins may see its names.
        pub listed: bool,
        /// What it may do.
        pub role: Role,
        /// The highest reached, from 1.
        pub level: u32,
        /// All that it has earned, less what it has lost.
        pub xp: u32,
        /// How many of WordHunter's stages it has passed.
        pub stages: u32,
        /// How many of the bank's words it added.
        pub words: u32,
        /// Shown only to the account itself and to admins.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub standing: Option<Standing>,
    }

    /// What is private about an account.
    pub struct Standing {
        /// Whether a setter's words and lists reach other people while approval is on.
        pub approved: bool,
        /// A banned account cannot sign in.
        pub banned: bool,
        /// The built-in admin has no password, and owns whatever is made on the command line.
        pub built_in: bool,
        /// Milliseconds since 1970.
        pub created_at: i64,
        /// The stages passed before signing up. The next stage follows these and `stages`.
        pub guest_stages: u32,
        /// The name that strangers see while it is unlisted.
        pub alias: String,
    }

    /// A new account.
    pub struct SignUp {
        /// 1–32 letters, digits or Chinese characters, perhaps with `_`, `-` or `.` inside.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub username: String,
        /// 1–32 characters.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub nickname: String,
        /// 8–128 characters.
        pub password: String,
        /// `player` or `setter`.
        pub role: String,
        /// Whether strangers may see both names, as they may by default.
        pub listed: Option<bool>,
        /// As in signing in.
        pub keep_signed_in: Option<bool>,
        /// As in signing in.
        #[serde(default)]
        pub handheld: bool,
        /// The stages passed as a guest, of which up to 100 carry over. No ranking counts them.
        #[serde(default)]
        pub guest_stages: u32,
    }

    /// The first admin.
    pub struct Setup {
        /// What follows `#` in the link that the server printed.
        pub code: String,
        /// As for any account.
        pub username: String,
        /// As for any account.
        pub nickname: String,
        /// As for any account.
        pub password: String,
        /// As for any account.
        pub listed: Option<bool>,
        /// Whether approval stays on, as it does by default.
        pub approval: Option<bool>,
        /// Whether the server is a family's.
        #[serde(default)]
        pub family: bool,
    }

    /// What signs someone in.
    pub struct Credentials {
        /// In any case.
        pub username: String,
        /// The account's password.
        pub password: String,
        /// Whether to last 90 days, or else to end with the browser or after two idle hours. By
        /// default it lasts on a family's server, and for a player who is `handheld`.
        pub keep_signed_in: Option<bool>,
        /// Whether the device is a phone or a tablet.
        #[serde(default)]
        pub handheld: bool,
    }

    /// What a page needs to know about its visitor.
    #[derive(Default)]
    pub struct Visit {
        /// Null for a guest.
        pub user: Option<User>,
        /// The rules of this server.
        pub settings: Settings,
        /// Whether the first admin has been made.
        pub has_admin: bool,
        /// Whether the sign-in is by a card or a picture, and so cannot change or export the account.
        pub by_card: bool,
        /// Whether the account is in a class.
        pub in_class: bool,
    }

    /// The rules of this server.
    #[derive(Copy, Default)]
    pub struct Settings {
        /// Whether anyone can make an account.
        pub sign_up_open: bool,
        /// Whether a setter's words and lists reach nobody else until that setter is approved.
        pub approval: bool,
        /// Whether the server is a family's, where everyone stays signed in by default.
        pub family: bool,
        /// Whether someone with no account can open a room.
        pub guest_hosts: bool,
        /// Whether guests may play.
        pub guest_play: bool,
    }

    /// The settings to change.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct SettingsChange {
        /// Opens or closes sign-up.
        pub sign_up_open: Option<bool>,
        /// Switches approval on or off.
        pub approval: Option<bool>,
        /// Says whether the server is a family's.
        pub family: Option<bool>,
        /// Lets guests open rooms, or stops them and closes theirs.
        pub guest_hosts: Option<bool>,
        /// Whether guests may play.
        pub guest_play: Option<bool>,
    }

    /// Where other devices reach the server.
    #[derive(Default)]
    pub struct Addresses {
        /// URLs, the chosen or else the likeliest first.
        pub items: Vec<String>,
        /// How many there are.
        pub total: u32,
        /// Whether an admin chose the first.
        pub chosen: bool,
        /// For an admin, the address that password slips were made with, if the first is now another.
        pub on_old_slips: Option<String>,
        /// Whether the server's address is one on the internet, and so may be reached from pupils' homes.
        pub public: bool,
        /// The static site that links to lists and challenges lead to, if an admin has named one.
        pub static_site: Option<String>,
        /// Whether that site's address is one on the internet.
        pub static_site_is_public: bool,
    }

    /// What an admin says about the server's address.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct AddressChange {
        /// The one to put first. Any that is not the server's own leaves the choice to the server.
        pub choose: Option<String>,
        /// Clears `on_old_slips`.
        #[serde(default)]
        pub forget_old_slips: bool,
        /// Names the static site. Blank names none.
        pub static_site: Option<String>,
    }

    /// What anyone can change about their own account.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct ProfileChange {
        /// 1–32 characters.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub nickname: Option<String>,
        /// Whether strangers may see the account's names.
        pub listed: Option<bool>,
    }

    /// A change of one's own password.
    pub struct PasswordChange {
        /// The password until now.
        pub current_password: String,
        /// 8–128 characters.
        pub password: String,
    }

    /// A password, as proof or as news.
    pub struct PlainPassword {
        /// The password.
        pub password: String,
    }

    /// An admin's choice of someone's password.
    #[serde(deny_unknown_fields)]
    pub struct PasswordReset {
        /// If it is left out, the server makes one up.
        pub password: Option<String>,
    }

    /// What an admin changes about an account.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct UserChange {
        /// A new username.
        pub username: Option<String>,
        /// A new nickname.
        pub nickname: Option<String>,
        /// Whether strangers may see its names.
        pub listed: Option<bool>,
        /// A new role. A new setter is approved, unless `approved` says otherwise.
        pub role: Option<Role>,
        /// Lets a setter's words and lists reach other people.
        pub approved: Option<bool>,
        /// A ban ends the account's sign-ins and tokens, and hides its words and lists.
        pub banned: Option<bool>,
    }

    /// A class that needs accounts.
    #[serde(deny_unknown_fields)]
    pub struct Roster {
        /// Up to 200 names, one a line or as pasted from a spreadsheet.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub names: String,
        /// `player`, the default, or `setter`.
        pub role: Option<String>,
        /// Usernames from a dry run that are not wanted.
        #[serde(default)]
        pub omit: Vec<String>,
        /// Reports what would happen, and makes no account.
        #[serde(default)]
        pub dry_run: bool,
    }

    /// The accounts that a roster gave.
    pub struct RosterReport {
        /// In the roster's order.
        pub created: Vec<Pupil>,
        /// Every other line that is not blank.
        pub skipped: Vec<Skipped>,
    }

    /// An account from a roster.
    pub struct Pupil {
        /// The name without its spaces, and with a number if the roster repeats it.
        pub username: String,
        /// The name.
        pub nickname: String,
        /// Shown only this once. Null in a dry run.
        pub password: Option<String>,
        /// The id of the batch of slips that has this password.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub batch: Option<i64>,
    }

    /// The slips of one batch that nobody has signed in with.
    pub struct UnusedSlips {
        /// Its id, which is when it was issued, in milliseconds since 1970.
        pub batch: i64,
        /// How many there are.
        pub count: u32,
        /// The first few of their names.
        pub nicknames: Vec<String>,
    }

    /// An API token.
    pub struct Token {
        /// What revokes it.
        pub id: i64,
        /// What it is for.
        pub name: String,
        /// The username that it acts as.
        pub owner: String,
        /// Milliseconds since 1970.
        pub created_at: i64,
        /// What goes after `Authorization: Bearer`. Shown only when the token is made.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub token: Option<String>,
    }
}
