//! Building addresses, for pages and for the API alike.

/// Makes text safe as one part of a path, or as a parameter's value.
pub fn encode(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

/// Adds query parameters to `path`, leaving out those whose value is blank.
pub fn with_query(path: &str, parameters: &[(&str, &str)]) -> String {
    parameters.iter().filter(|(_, value)| !value.is_empty()).fold(
        path.into(),
        |path, (name, value)| {
            format!("{path}{}{name}={}", if path.contains('?') { '&' } else { '?' }, encode(value))
        },
    )
}
