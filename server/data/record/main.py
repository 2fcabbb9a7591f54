"""Records each built-in word that has no recording, or whose phonetic has changed. `./x record` runs it.

School words come first. It saves as it goes, so it can be stopped and run again.
"""

import csv
import functools
import multiprocessing
import os
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import listener
import voice
from pronunciation import from_lexicon, from_phonetic

DATA = Path(__file__).parents[1]
RECORDINGS = DATA / "recordings"
LEFT_OUT = DATA / "unrecorded.tsv"
SAVE_EVERY = 200


class Take(NamedTuple):
    speaker: str
    speed: float
    uses_phonetic: bool = False


# A word gets each in turn, until one is heard right.
TAKES = [
    Take("af_heart", 0.95),
    Take("af_bella", 0.95),
    Take("af_heart", 0.8),
    Take("af_sarah", 0.9),
    Take("af_heart", 0.9, uses_phonetic=True),
    Take("af_aoede", 0.9),
    Take("af_kore", 0.9),
    Take("am_michael", 0.95),
    Take("af_bella", 1.1, uses_phonetic=True),
    Take("am_fenrir", 0.9),
    Take("am_puck", 0.9),
    Take("bf_emma", 0.9, uses_phonetic=True),
]
# A school word that is still misheard gets these as well.
MORE_TAKES = [
    Take(speaker, speed)
    for speed in (0.85, 1.05, 0.7)
    for speaker in ("bf_isabella", "af_nova", "am_onyx", "af_sky", "af_alloy", "am_echo", "bm_george", "af_river")
]


class Entry(NamedTuple):
    word: str
    phonetic: str
    is_for_school: bool


class Clip(NamedTuple):
    phonetic: str
    mp3: bytes


@functools.cache
def studio(tools: Path) -> tuple[voice.Voice, listener.Listener]:
    """Each process loads the models once."""
    return voice.Voice(tools), listener.Listener(tools)


def record(tools: Path, entry: Entry) -> tuple[Entry, Clip | str]:
    """A clip that was heard right, or else what the first take was heard as."""
    (reader, checker), heard = studio(tools), []
    for speaker, speed, uses_phonetic in TAKES + (MORE_TAKES if entry.is_for_school else []):
        phonemes = from_phonetic(entry.phonetic) if uses_phonetic else from_lexicon(entry.word, entry.phonetic)
        mp3 = reader.say(phonemes + (entry.word[-1] if entry.word[-1] in "?!" else "."), speaker, speed)
        mishearing = checker.mishearing(mp3, entry.word)
        if mishearing is None:
            return entry, Clip(entry.phonetic, mp3)
        heard.append(mishearing)
    return entry, heard[0]


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def load() -> dict[str, Clip]:
    """Each clip by its word in lower case. A file's comment is the phonetic that it was made from, percent-encoded."""
    clips = {}
    for path in RECORDINGS.glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            for file in archive.infolist():
                clips[file.filename.removesuffix(".mp3")] = Clip(unquote(file.comment), archive.read(file))
    return clips


def save(clips: dict[str, Clip], left_out: dict[str, str]) -> None:
    """One archive for each first letter, so that a new recording changes little."""
    RECORDINGS.mkdir(exist_ok=True)
    unfinished = DATA / "recordings.tmp"
    for letter in {key[0] for key in clips}:
        with zipfile.ZipFile(unfinished, "w") as archive:
            for key in sorted(key for key in clips if key[0] == letter):
                file = zipfile.ZipInfo(f"{key}.mp3")
                file.comment = quote(clips[key].phonetic).encode()
                archive.writestr(file, clips[key].mp3)
        unfinished.replace(RECORDINGS / f"{letter}.zip")
    rows = [("word", "heard_as"), *sorted(left_out.items())]
    LEFT_OUT.write_text("".join(f"{word}\t{heard}\n" for word, heard in rows), encoding="utf-8")


def main(tools: Path) -> None:
    entries = [Entry(row["word"], row["phonetic"], bool(row["example"])) for row in table(DATA / "words.tsv")]
    phonetics = {entry.word.lower(): entry.phonetic for entry in entries}
    clips = {key: clip for key, clip in load().items() if clip.phonetic == phonetics.get(key)}
    left_out = {row["word"]: row["heard_as"] for row in table(LEFT_OUT)}
    to_do = [entry for entry in entries if entry.word.lower() not in clips and entry.word not in left_out]
    to_do.sort(key=lambda entry: not entry.is_for_school)

    voice.prepare(tools, {take.speaker for take in TAKES})
    listener.prepare(tools)
    with multiprocessing.get_context("spawn").Pool(os.cpu_count()) as pool:
        for done, (entry, result) in enumerate(pool.imap_unordered(functools.partial(record, tools), to_do), 1):
            if isinstance(result, Clip):
                clips[entry.word.lower()] = result
            else:
                left_out[entry.word] = result
            if done % SAVE_EVERY == 0:
                save(clips, left_out)
                print(f"{done} of {len(to_do)} done, {len(left_out)} left out", flush=True)
    save(clips, left_out)
    print(f"{len(clips)} of {len(entries)} words have a recording.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
