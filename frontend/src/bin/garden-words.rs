//! The page of Garden with words.

fn main() {
    frontend::start_game::<quiz::WordScene<games::garden::GardenScene>>();
}
