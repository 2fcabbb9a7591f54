//! Seeds and ids, from the browser's secure random generator, which works without HTTPS.

use wasm_bindgen::UnwrapThrowExt;

pub fn number() -> u32 {
    let mut bytes = [0; 4];
    let crypto = gloo::utils::window().crypto().unwrap_throw();
    crypto.get_random_values_with_u8_array(&mut bytes).unwrap_throw();
    u32::from_le_bytes(bytes)
}

/// Joins this many random numbers, each written as eight hexadecimal digits.
pub fn hex(numbers: usize) -> String {
    (0..numbers).fold(String::new(), |digits, _| format!("{digits}{:08x}", number()))
}
