//! The names that other people see: which are refused, and what is offered instead.

mod abuse;
mod alias;

use shared::message::{Code, Message};
use shared::text;
use shared::words::spelling::is_han;
use unicode_security::skeleton;

use crate::store::{Store, StoreError};
pub use abuse::{is_abusive, prepare_filter};
pub use alias::{Alias, Language};

/// Names that suggest an admin, and so are reserved like the admins' own.
const RESERVED_TITLES: [&str; 3] = ["admin", "administrator", "管理员"];

/// What a name is for.
#[derive(Clone, Copy)]
pub enum NameKind {
    Username,
    Nickname,
    RoomSeat,
    List,
}

impl NameKind {
    /// The refusal offers another name. It gives no reason, which could reveal an admin's name.
    pub fn refusal(self, language: Language) -> Message {
        let offer = Alias::random().name(language);
        match self {
            Self::Username => Code::UsernameRefused.with(offer.replace(' ', "")),
            Self::Nickname => Code::NicknameRefused.with(offer),
            Self::RoomSeat => Code::NameRefused.with(offer),
            Self::List => Code::ListNameRefused.with(offer),
        }
    }

    pub fn refuse_abuse(self, name: &str, language: Language) -> Result<(), Message> {
        // A list may be named for a class, such as 2B.
        let is_class = |word: &str| {
            word.strip_suffix(char::is_alphabetic).is_some_and(|it| it.parse::<u8>().is_ok())
        };
        let words =
            name.split_whitespace().filter(|it| !(matches!(self, Self::List) && is_class(it)));
        match is_abusive(&Vec::from_iter(words).join(" ")) {
            true => Err(self.refusal(language)),
            false => Ok(()),
        }
    }

    /// Refuses abuse, and names that impersonate an admin. Admins themselves are not checked.
    pub async fn check(
        self,
        name: &str,
        language: Language,
        store: &Store,
    ) -> Result<(), StoreError> {
        self.refuse_abuse(name, language)?;
        let admins = store.admin_names().await?;
        let mut reserved = admins.iter().map(String::as_str).chain(RESERVED_TITLES);
        let is_handle = Alias::from_handle(&text::key(name)).is_some();
        match is_handle || reserved.any(|it| impersonates(name, it)) {
            true => Err(self.refusal(language).into()),
            false => Ok(()),
        }
    }
}

/// A full name or a title, such as Ms Lee or 王老师, matches even inside a longer name. A first name
/// matches only by itself or with a number.
fn impersonates(name: &str, reserved: &str) -> bool {
    let (whole, unnumbered) =
        (look_alike_key(name), look_alike_key(name.trim_end_matches(char::is_numeric)));
    let is_full = reserved.contains(' ') || reserved.chars().filter(|&it| is_han(it)).count() > 2;
    let reserved = look_alike_key(reserved);
    !reserved.is_empty()
        && (whole == reserved || unnumbered == reserved || is_full && whole.contains(&reserved))
}

/// A key that is equal for names that could be mistaken for each other.
fn look_alike_key(name: &str) -> String {
    let letters = skeleton(&text::key(name)).filter(|it| it.is_alphanumeric()).collect::<String>();
    // A capital I looks like an l, and the key has already lower-cased it.
    letters.to_lowercase().replace('i', "l")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_marks_and_look_alike_letters_make_no_other_name() {
        for copy in ["ms lee", "Ms.Lee", "Ｍｓ　Ｌｅｅ", "Ms Lее", "Ms 1ee", "Ms Iee", "Ms Léé ✔"]
        {
            assert_eq!(look_alike_key(copy), look_alike_key("Ms Lee"), "{copy}");
        }
        assert_eq!(look_alike_key("王 老 师。"), look_alike_key("王老师"));
        for other in ["Ms Li", "Lee", "Mr Lee"] {
            assert_ne!(look_alike_key(other), look_alike_key("Ms Lee"));
        }
    }

    #[test]
    fn a_full_name_is_reserved_with_anything_around_it_and_a_first_name_only_with_a_number() {
        for (name, admin) in [
            ("Real Ms Lee", "Ms Lee"),
            ("Ms Lee (teacher)", "Ms Lee"),
            ("真王老师", "王老师"),
            ("Admin 1", "admin"),
        ] {
            assert!(impersonates(name, admin), "{name}");
        }
        for (name, admin) in
            [("Joanna", "Anna"), ("Anna Smith", "Anna"), ("王芳芳", "王芳"), ("Tom", "★")]
        {
            assert!(!impersonates(name, admin), "{name}");
        }
    }
}
