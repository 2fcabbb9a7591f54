//! The page of Moles.

fn main() {
    frontend::start_game::<games::moles::MolesScene>();
}
