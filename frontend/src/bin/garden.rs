//! The page of Garden.

fn main() {
    frontend::start_game::<games::garden::GardenScene>();
}
