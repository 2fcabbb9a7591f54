//! What players download.

fn main() {
    frontend::start_arcade();
}
