//! The page of Link with words.

fn main() {
    frontend::start_game::<games::link::WordLinkScene>();
}
