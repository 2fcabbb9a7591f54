//! A pupil's pages.

mod card;
mod class;
mod test;
mod work;

pub use card::CardPage;
pub use class::ClassPage;
pub use work::WorkPage;
