//! How well the visitor knows their words. The server keeps that for an account, and this browser for a guest.

mod device;
pub mod marks;

use platform::url::with_query;
use shared::api::MyWords;
use yew::prelude::*;

use crate::remote::use_remote;
use crate::{ApiResult, use_api};
pub use device::Device;

/// Progress with all words, or with the list of this name if it is not blank.
#[hook]
pub fn use_my_words(list: &str) -> Option<ApiResult<MyWords>> {
    let api = use_api();
    let is_guest = api.user().is_none();
    let remote = use_remote(if is_guest {
        String::new()
    } else {
        with_query("progress", &[("list", list)])
    });
    match api.visit()? {
        _ if !is_guest => remote.get(),
        visit => {
            Some(visit.map(|_| Device::read().my_words(Some(list).filter(|it| !it.is_empty()))))
        }
    }
}
