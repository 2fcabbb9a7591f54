//! Fetching a word list by its name.

use api::remote::use_remote;
use platform::url::encode;
use shared::api::List;
use yew::prelude::*;

/// The list of this name, if there is one.
#[hook]
pub fn use_list(name: &str) -> Option<List> {
    let is_name = name.contains(char::is_alphanumeric);
    use_remote(if is_name { format!("lists/{}", encode(name)) } else { String::new() }).ok()
}
