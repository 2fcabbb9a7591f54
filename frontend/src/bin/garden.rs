//! The page of Garden.

fn main() {
    frontend::start_garden();
}
