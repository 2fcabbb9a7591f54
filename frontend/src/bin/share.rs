//! The entry point of `/share` and `/challenge`.

fn main() {
    share::start();
}
