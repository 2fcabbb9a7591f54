//! The browser, as the rest of the frontend uses it. Nothing here knows the server or a game.
//!
//! A page has one `localStorage`, one language, one set of settings and one Yew scheduler, so those
//! four keep their state here. All other state belongs to a context that is handed down.

pub mod appearance;
pub mod assets;
pub mod crash;
pub mod dom;
pub mod files;
pub mod format;
pub mod i18n;
pub mod json;
pub mod mailbox;
pub mod nav;
pub mod random;
pub mod refresh;
pub mod route;
pub mod settings;
pub mod site;
pub mod storage;
mod strings;
pub mod tab;
pub mod url;

/// Keeps a value for as long as the page lives, so that any callback can hold a reference to it.
pub fn keep_for_page<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Makes a context equal only to itself, which is what Yew needs to know of it as a prop.
#[macro_export]
macro_rules! equal_only_to_itself {
    ($context:ty) => {
        impl PartialEq for $context {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }
    };
}
