//! The entry point of the pages under `/admin`.

fn main() {
    admin::start();
}
