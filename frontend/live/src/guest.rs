//! What stands in for an account, in rooms and their matches.

use platform::storage::Slot;
use platform::url::with_query;
use platform::{i18n, json, random};

/// What tells this device's guest from others, and gets them their seat back.
pub fn secret() -> String {
    let slot = Slot::new("guest", 1);
    slot.read().and_then(|it| json::get(&it, "secret").as_string()).unwrap_or_else(|| {
        let secret = random::hex(4);
        slot.write(&json::object(&[("secret", secret.as_str().into())]));
        secret
    })
}

/// A route's path, as a guest may call it too. The server ignores the secret of one who is signed in.
pub fn path(route: &str) -> String {
    with_query(route, &[("guest", &secret()), ("lang", i18n::language())])
}
