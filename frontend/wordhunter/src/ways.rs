//! How each way of asking a word is named and pictured.

use platform::i18n::{T, WordStrings};
use shared::api::Way;

/// Each way but the mixed one, from the easiest, with its icon, its name and what it tells the player to do.
const WAYS: [(Way, &str, T, T); 10] = [
    (Way::Learn, "book", T::Learn, T::CopyIt),
    (Way::ChoosePicture, "picture", T::ChoosePicture, T::WhichPicture),
    (Way::ChooseMeaning, "language", T::ChooseMeaning, T::WhichMeaning),
    (Way::ChooseWord, "list", T::ChooseWord, T::SpellIt),
    (Way::Tiles, "shuffle", T::LetterTiles, T::ArrangeLetters),
    (Way::Flash, "eye", T::Flash, T::TypeIt),
    (Way::Meaning, "edit", T::FromMeaning, T::SpellIt),
    (Way::Ear, "sound", T::ByEar, T::ListenAndType),
    (Way::Gap, "hint", T::FillTheGap, T::WhichFits),
    (Way::Order, "sideways", T::WordOrder, T::ArrangeWords),
];

pub fn all() -> impl Iterator<Item = Way> {
    WAYS.into_iter().map(|(way, ..)| way)
}

fn find(way: Way) -> (Way, &'static str, T, T) {
    WAYS.into_iter().find(|it| it.0 == way).unwrap_or((way, "star", T::MixedWays, T::SpellIt))
}

pub fn icon(way: Way) -> &'static str {
    find(way).1
}

pub fn name(way: Way) -> T {
    find(way).2
}

pub fn instruction(way: Way) -> T {
    find(way).3
}
