//! Text that travels after the `#` of a link, which no host is sent.
//!
//! A fragment is the digit of its version, and then zlib in base 32. Capitals and digits take the least room in a QR
//! code, and no chat app takes them for markup. zlib's checksum finds a link that was cut or changed.
//!
//! ```
//! use shared::fragment;
//!
//! assert_eq!(fragment::unpack(&fragment::pack("cat\t猫")?)?, "cat\t猫");
//! # Ok::<(), shared::message::Message>(())
//! ```

use alloc::format;
use alloc::string::String;

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::message::{Code, Message};

/// Links get printed, so every later release must read this version.
const VERSION: char = '1';
/// The longest fragment, in characters.
pub const LONGEST: usize = 16_000;
/// The longest that is put in a QR code, which then has at most 141 modules a side.
pub const LONGEST_IN_QR: usize = 2300;
const MOST_UNPACKED_BYTES: usize = 100_000;
const BEST_COMPRESSION: u8 = 10;

/// The fragment that carries `text`.
pub fn pack(text: &str) -> Result<String, Message> {
    let packed = || {
        format!(
            "{VERSION}{}",
            BASE32_NOPAD.encode(&compress_to_vec_zlib(text.as_bytes(), BEST_COMPRESSION))
        )
    };
    let fragment = (text.len() <= MOST_UNPACKED_BYTES).then(packed);
    fragment.filter(|it| it.len() <= LONGEST).ok_or(Code::LinkTooLong.into())
}

/// The text of a fragment. It forgives what a message does to a link: line breaks, letter case, and a mark at the end.
pub fn unpack(fragment: &str) -> Result<String, Message> {
    if fragment.len() > 2 * LONGEST {
        return Err(Code::LinkTooLong.into());
    }
    let joined = ["%20", "%0A", "%0D"]
        .into_iter()
        .fold(fragment.to_ascii_uppercase(), |all, gap| all.replace(gap, ""));
    let digits = match joined.strip_prefix(VERSION) {
        Some(rest) => rest.split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or_default(),
        None if joined.starts_with(|it| matches!(it, '2'..='9')) => {
            return Err(Code::LinkTooNew.into());
        }
        None => return Err(Code::LinkDamaged.into()),
    };
    let packed = BASE32_NOPAD.decode(digits.as_bytes()).map_err(|_| Code::LinkDamaged)?;
    match decompress_to_vec_zlib_with_limit(&packed, MOST_UNPACKED_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| Code::LinkDamaged.into()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Code::LinkTooLong.into()),
        Err(_) => Err(Code::LinkDamaged.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Pets\ncat\t猫\ndog\t狗";

    fn refusal(fragment: &str) -> Code {
        unpack(fragment).unwrap_err().code
    }

    #[test]
    fn what_a_message_does_to_a_link_is_forgiven() {
        let whole = pack(TEXT).unwrap();
        let (start, end) = whole.split_at(20);
        for sent in [
            whole.to_lowercase(),
            format!("{start}%0a%20{end}"),
            format!("{whole}%E3%80%82"),
            format!("{whole})."),
        ] {
            assert_eq!(unpack(&sent).unwrap(), TEXT);
        }
    }

    #[test]
    fn a_link_that_is_cut_anywhere_is_damaged_and_a_changed_one_never_gives_other_text() {
        let whole = pack(TEXT).unwrap();
        for place in 0..whole.len() {
            assert_eq!(refusal(&whole[..place]), Code::LinkDamaged, "{place}");
            for other in ["A", "7", "0"] {
                let changed = format!("{}{other}{}", &whole[..place], &whole[place + 1..]);
                assert!(unpack(&changed).ok().is_none_or(|it| it == TEXT), "{changed}");
            }
        }
    }

    #[test]
    fn a_later_version_is_told_apart_from_damage() {
        assert_eq!(refusal(&pack(TEXT).unwrap().replacen('1', "2", 1)), Code::LinkTooNew);
    }

    #[test]
    fn a_link_that_is_too_long_or_unpacks_to_too_much_is_refused() {
        let zeros = compress_to_vec_zlib(&[0; MOST_UNPACKED_BYTES + 1], BEST_COMPRESSION);
        assert_eq!(refusal(&format!("1{}", BASE32_NOPAD.encode(&zeros))), Code::LinkTooLong);
        assert_eq!(refusal(&"1".repeat(3 * LONGEST)), Code::LinkTooLong);
        assert_eq!(pack(&"a".repeat(MOST_UNPACKED_BYTES + 1)).unwrap_err().code, Code::LinkTooLong);
    }
}
