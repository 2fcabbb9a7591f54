//! Passwords, tokens, and the limits on guessing them.

pub mod code;
mod password;
mod secret;
mod throttle;

use data_encoding::HEXLOWER;
pub use password::{PasswordHash, generate_password};
pub use secret::{Secret, SecretHash};
pub use throttle::{Browser, PasswordAttempt, RefillTimes, Throttle};

/// 192 random bits, in hexadecimal.
pub fn random_id() -> String {
    HEXLOWER.encode(&random_bytes::<24>())
}

/// A number that cannot be predicted, unlike `fastrand`'s.
pub fn random_u32() -> u32 {
    u32::from_le_bytes(random_bytes())
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
