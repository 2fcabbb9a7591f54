//! The home page, the settings and the account pages.

fn main() {
    frontend::start_arcade();
}
