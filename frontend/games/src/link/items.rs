//! How a race's items are named and pictured.

use platform::i18n::{LinkStrings, T};
use shared::games::link::Item;

/// Its icon, its name, and what its target is told.
pub fn look(item: Item) -> (&'static str, T, T) {
    match item {
        Item::Hint => ("hint", T::Peek, T::Peek),
        Item::Bomb => ("bomb", T::Bomb, T::Bomb),
        Item::Freeze => ("freeze", T::Freeze, T::Frozen),
        Item::Mirror => ("sideways", T::Mirror, T::Mirrored),
        Item::PutBack => ("undo", T::PutBack, T::PairsCameBack),
    }
}
