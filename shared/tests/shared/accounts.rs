//! What counts as a username, a nickname and a password.

use shared::accounts::{Nickname, Password, Role, Username};

#[test]
fn a_username_may_be_in_any_script_and_ignores_case_and_width() {
    let key = |text: &str| text.parse::<Username>().unwrap().key();
    for (one, other) in [
        ("Mei_Li", " ｍｅｉ＿ＬＩ "),
        ("阿依·古丽", "阿依·古\u{200b}丽"),
        ("Zoë", "ZOE\u{308}"),
        ("STRASSE", "straße"),
        ("ΟΔΟΣ", "οδος"),
    ] {
        assert_eq!(key(one), key(other));
    }
}

#[test]
fn a_username_is_never_blank_markup_or_a_path() {
    let too_long = "长".repeat(33);
    for text in ["", "\u{3164}", "..", "a/b", "a b", "<b>", "=1+1", "-x", "a\u{fe0f}", &too_long] {
        assert!(text.parse::<Username>().is_err(), "{text}");
    }
}

#[test]
fn a_nickname_is_any_visible_text() {
    let shown = |text: &str| text.parse::<Nickname>().map(|it| it.as_str().to_owned()).ok();
    assert_eq!(shown(" <b>小明</b>\n🦦\u{202e}").unwrap(), "<b>小明</b> 🦦");
    assert_eq!([shown(" \u{3164}"), shown(&"a".repeat(33))], [None, None]);
}

#[test]
fn a_password_keeps_its_case_and_spaces_but_not_its_width() {
    assert_eq!(" Ｏｔｔｅｒ！ ".parse::<Password>().unwrap().reveal(), " Otter! ");
    assert!(["七个字的短密码", &"a".repeat(129)].iter().all(|it| it.parse::<Password>().is_err()));
}

#[test]
fn nobody_can_ask_to_be_an_admin() {
    assert_eq!(Role::open_to_all("Setter"), Ok(Role::Setter));
    assert!(["admin", "ADMIN", "teacher"].iter().all(|name| Role::open_to_all(name).is_err()));
}
