use argon2::Argon2;
use argon2::password_hash::phc;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use shared::accounts::Password;

use super::{Secret, SecretHash, random_bytes};

/// A password as it is stored: Argon2id, with 19 MiB and two passes. Making or checking one is slow.
#[derive(Clone, serde::Deserialize)]
pub struct PasswordHash(pub String);

impl PasswordHash {
    pub fn of(password: &Password) -> Self {
        let hash = Argon2::default().hash_password(password.reveal().as_bytes());
        Self(hash.expect("the default parameters are valid").to_string())
    }

    pub fn matches(&self, guess: &Password) -> bool {
        let verify = |hash| Argon2::default().verify_password(guess.reveal().as_bytes(), &hash);
        phc::PasswordHash::new(&self.0).is_ok_and(|hash| verify(hash).is_ok())
    }

    /// The value that a browser keeps as proof that it has signed in with this password. The salt
    /// makes it unguessable, and it reveals nothing about the password.
    pub fn browser_proof(&self, browser: &str) -> SecretHash {
        Secret::from(format!("{}.{browser}", self.0).as_str()).hash()
    }
}

/// Five letters and four digits, which a child can copy from paper with one change of keyboard. No
/// two characters look alike, and without vowels they spell no word.
pub fn generate_password() -> Password {
    let pick = |(index, byte): (usize, u8)| {
        let choices: &[u8] = if index < 5 { b"bcdfhjkmnprstwxy" } else { b"23456789" };
        char::from(choices[usize::from(byte) % choices.len()])
    };
    Password::guess(&random_bytes::<9>().into_iter().enumerate().map(pick).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_salted_argon2id_and_matches_only_its_password() {
        let password = generate_password();
        let (hash, again) = (PasswordHash::of(&password), PasswordHash::of(&password));
        assert!(hash.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$") && hash.0 != again.0);
        assert!(hash.matches(&password.reveal().parse().unwrap()));
        assert!(!hash.matches(&Password::guess(&password.reveal().to_uppercase())));
    }
}
