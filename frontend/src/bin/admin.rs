//! What `/admin` downloads.

fn main() {
    frontend::start_admin();
}
