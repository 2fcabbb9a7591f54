//! What `/room` downloads: the lobby, and every game as it is played in a match.

fn main() {
    frontend::start_rooms();
}
