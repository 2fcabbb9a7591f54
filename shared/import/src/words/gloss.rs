//! Recognises what may follow a word: a phonetic, a part of speech or a meaning.

use crate::pattern;

/// A part of speech, without its full stop.
pub const POS: &str = "(?:n|v|a|ad|art|int|(?i:(?:modal|linking) v|vt|vi|adj|adv|aux|abbr|conj|interj|num|phr|pl|prep|pron))";

/// The parts of speech that are not English words, and so need no full stop.
pub const PLAIN_POS: &str = "(?:n|v|vt|vi|adj|adv|conj|prep|pron)";

/// A letter that only a phonetic has.
pub const IPA: &str = r"[\u{250}-\u{2d0}æðθŋ]";

pattern! {
    pub PHONETIC = format!(
        r"^(?:[英美]? ?(?:\[[^\]\p{{Han}}]+\]|［[^］\p{{Han}}]+］|【[^】\p{{Han}}]+】|/[^/\p{{Han}}]+/)|[a-z']*{IPA}[^ \p{{Han}}]*)"
    )
}

pattern! {
    PART_OF_SPEECH = format!(
        r"(?i)^(?:[(（]?(?:{POS}|noun|verb|adjective|adverb|pronoun|preposition|conjunction|determiner|idiom|phrase|[名动副代介连数冠]词|形容词)(?:[.)）/&, ]+|$))+$"
    )
}

pattern! {
    /// How a meaning may start.
    pub MEANING = format!(
        r"^(?:[-–—:：=→]|[(（]?{POS}\.|[(（]{PLAIN_POS}[)）]|{PLAIN_POS}$|(?:[(（\[【〈<…]+|\.{{3}})[^)）]*\p{{Han}}|(?:{POS}|[,，;；])? ?\p{{Han}})"
    )
}

pub fn is_part_of_speech(text: &str) -> bool {
    PART_OF_SPEECH.is_match(text)
}

/// Whether a phonetic or a meaning starts here.
pub fn starts_gloss(text: &str) -> bool {
    MEANING.is_match(text) || starts_phonetic(text)
}

pub fn starts_phonetic(text: &str) -> bool {
    PHONETIC.is_match(text)
}
