//! The page of Blocks.

fn main() {
    frontend::start_game::<games::blocks::BlocksScene>();
}
