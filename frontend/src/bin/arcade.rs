//! The home page, the account pages, and the games that the engine runs.

fn main() {
    frontend::start_arcade();
}
