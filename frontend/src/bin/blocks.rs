//! The page of Blocks.

fn main() {
    frontend::start_blocks();
}
