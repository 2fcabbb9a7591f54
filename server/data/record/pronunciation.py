"""Turns an entry into Kokoro's phonemes."""

import difflib
import functools
import json
import re
from importlib import resources

# Kokoro has its own symbols for these sounds.
SYMBOLS = {"eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "əʊ": "O", "eə": "ɛː", "tʃ": "ʧ", "dʒ": "ʤ", "e": "ɛ", "r": "ɹ"}
VOWELS = "AIWYOæɑɒɔəɛɜiɪuʊʌ"


def from_phonetic(phonetic: str) -> str:
    """A textbook's IPA in Kokoro's notation, where a stress mark stands just before its vowel."""
    words = re.sub("|".join(SYMBOLS), lambda found: SYMBOLS[found[0]], phonetic).split()
    for index, word in enumerate(words):
        if not re.search("[ˈˌ]", word) and (len(words) == 1 or "ə" not in word):
            word = ("ˌ" if "ˈ" in phonetic else "ˈ") + word
        word = re.sub(f"([ˈˌ])([^{VOWELS}]*)", r"\2\1", word)
        # The l of "apple" and the n of "garden" are syllables.
        words[index] = re.sub(f"(?<=[^{VOWELS}ːl])([lnm])(?![ˈˌj{VOWELS}])", r"ᵊ\1", word)
    return " ".join(words)


def from_lexicon(entry: str, phonetic: str) -> str:
    """The American pronunciation that the voices were trained on. Of several, it is the one nearest the phonetic."""
    words, sounds = re.findall(r"[\w'-]+", entry), from_phonetic(phonetic).split()
    if len(words) != len(sounds):
        return " ".join(sounds)
    return " ".join(nearest(word, sound) for word, sound in zip(words, sounds, strict=True))


def nearest(word: str, sound: str) -> str:
    known = lexicon().get(word) or lexicon().get(word.lower())
    is_weak_form = not re.search("[ˈˌ]", sound)
    if not known or is_weak_form:
        return sound
    forms = [known] if isinstance(known, str) else [form for form in known.values() if form]
    form = max(forms, key=lambda form: difflib.SequenceMatcher(None, form, sound).ratio())
    stressed = form if "ˈ" in form else re.sub(f"ˌ?([{VOWELS}])", r"ˈ\1", form, count=1)
    # This version of the model has other symbols for the t of "water" and of "button".
    return stressed.replace("ɾ", "T").replace("ʔ", "t")


@functools.cache
def lexicon() -> dict[str, str | dict[str, str | None]]:
    words = {}
    for name in ("us_silver.json", "us_gold.json"):
        words.update(json.loads((resources.files("misaki.data") / name).read_text(encoding="utf-8")))
    return words
