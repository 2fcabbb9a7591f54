//! The entry point of `/lists` and `/progress`, on a site with no server.

fn main() {
    standalone::start_pages();
}
