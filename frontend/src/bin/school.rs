//! The entry point of `/teach`, `/class`, `/card`, `/present` and `/print`.

fn main() {
    school::start();
}
