//! An account's values, each checked once by parsing it.

use alloc::string::String;
use core::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::message::{Code, Message};
use crate::text;

/// The username of the admin who has no password, and owns the built-in lists.
pub const BUILT_IN_ADMIN: &str = "recess";
/// What strangers get in place of an unlisted username starts with this, which no username does.
pub const HANDLE_SIGN: char = '~';
/// The longest username or nickname.
pub const MAX_NAME_CHARS: usize = 32;
/// The shortest password.
pub const MIN_PASSWORD_CHARS: usize = 8;
const MAX_PASSWORD_CHARS: usize = 128;

/// What an account may do. Each may do all that those before it may, except earn a player's XP.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Role {
    /// Plays.
    Player,
    /// Adds words, and keeps lists.
    Setter,
    /// Has classes.
    Teacher,
    /// Manages everything.
    Admin,
}

impl Role {
    /// Its name in the API and the database.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The role of this name, if it is one that can be had through the API.
    pub fn open_to_all(name: &str) -> Result<Self, Message> {
        name.parse().ok().filter(|&role| role < Self::Teacher).ok_or(Code::RoleInvalid.into())
    }
}

/// The name that someone signs in with, in any script.
///
/// ```
/// use shared::accounts::Username;
///
/// let (typed, wide): (Username, Username) = ("小明_Li".parse()?, " 小明＿ｌｉ".parse()?);
/// assert_eq!(typed.key(), wide.key());
/// # Ok::<(), shared::message::Message>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Username(String);

impl Username {
    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What two spellings of one username have in common.
    pub fn key(&self) -> String {
        text::key(&self.0)
    }

    /// A person's name without what a username cannot have. From 2 on, `number` follows it.
    pub fn from_name(name: &str, number: u32) -> Result<Self, Message> {
        let stem =
            String::from_iter(name.chars().filter(|&it| Self::allows(it)).take(MAX_NAME_CHARS - 3));
        if number < 2 { stem.parse() } else { alloc::format!("{stem}{number}").parse() }
    }

    /// Whether a username may contain this character.
    pub fn allows(character: char) -> bool {
        let is_selector = matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
        let is_letter = character.is_alphanumeric() || is_combining_mark(character);
        (is_letter && !is_selector) || matches!(character, '_' | '-' | '.' | '·')
    }
}

impl FromStr for Username {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        text::within(&text.nfkc().collect::<String>(), MAX_NAME_CHARS)
            .filter(|name| {
                name.starts_with(char::is_alphanumeric) && name.chars().all(Self::allows)
            })
            .map(Self)
            .ok_or_else(|| Code::UsernameInvalid.with(MAX_NAME_CHARS))
    }
}

/// The name that others see. It need not be unique.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nickname(String);

impl Nickname {
    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Nickname {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let name = text::within(text, MAX_NAME_CHARS);
        name.map(Self).ok_or_else(|| Code::NicknameInvalid.with(MAX_NAME_CHARS))
    }
}

/// A password in the clear. It has no `Debug`, so that it cannot reach a log.
#[derive(Clone)]
pub struct Password(String);

impl Password {
    /// A password typed to sign in, of any length. Full-width characters count as their usual
    /// forms, because a Chinese keyboard may switch to them unasked.
    pub fn guess(text: &str) -> Self {
        Self(text.nfkc().collect())
    }

    /// The text to hash, or to show its owner.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl FromStr for Password {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        if (MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&text.chars().count()) {
            Ok(Self::guess(text))
        } else {
            Err(Code::PasswordInvalid.with(MIN_PASSWORD_CHARS).and(MAX_PASSWORD_CHARS))
        }
    }
}
