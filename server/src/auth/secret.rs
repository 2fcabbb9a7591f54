use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use super::random_id;

/// A token in the clear: a cookie, an API token or the first-admin code. It is never stored.
pub struct Secret(String);

/// The stored form of a [`Secret`]. A secret is 192 random bits, so it needs no salt and no slow
/// hash.
#[derive(Clone, PartialEq, Eq)]
pub struct SecretHash(String);

impl Secret {
    /// The prefix lets people and scanners recognise a leaked secret.
    pub fn generate() -> Self {
        Self(format!("recess_{}", random_id()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> SecretHash {
        SecretHash(URL_SAFE_NO_PAD.encode(Sha256::digest(&self.0)))
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl SecretHash {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
