//! The addresses of pages that take parameters.

use platform::route::{AdminRoute, RoomRoute};
use platform::url::with_query;

/// The words screen, filtered by list and by author. A blank filter is left out.
pub fn words_address(list: &str, author: &str) -> String {
    with_query(AdminRoute::Words.as_ref(), &[("list", list), ("author", author)])
}

/// The page that opens a word race with this list.
pub fn hosting_address(list: &str) -> String {
    with_query(
        RoomRoute::NewWordRace.as_ref(),
        &[("list", list), ("from", &platform::nav::below_base())],
    )
}
