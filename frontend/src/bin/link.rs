//! The page of Link.

fn main() {
    frontend::start_link();
}
