//! The entry point of `/teach`, `/class`, `/card`, `/present`, `/print` and `/send`.

fn main() {
    school::start();
}
