//! The page of Blocks with words.

fn main() {
    frontend::start_game::<quiz::WordScene<games::blocks::BlocksScene>>();
}
