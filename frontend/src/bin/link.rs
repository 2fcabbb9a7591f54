//! The page of Link.

fn main() {
    frontend::start_game::<games::link::LinkScene>();
}
