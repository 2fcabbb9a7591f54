"""Checks a recording with Whisper, a speech recogniser that is not told what to expect."""

import functools
import io
import re
import subprocess
from pathlib import Path

import ctranslate2
import numpy as np
import soundfile
from scipy.signal import resample_poly
from transformers import WhisperProcessor

# The quicker one listens first.
MODELS = ["openai/whisper-base", "openai/whisper-small"]
RATE = 16_000
# Whisper's own window of 30 seconds costs four times as much. At 5 it repeats itself.
WINDOW_SECONDS = 10
PROMPT = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
TABLES = Path(__file__).parents[3] / "shared/src/words/tables"


def prepare(tools: Path) -> None:
    """Converts the models for CTranslate2, unless that has been done."""
    for name in MODELS:
        if not (tools / name).exists():
            ctranslate2.converters.TransformersConverter(name).convert(str(tools / name), quantization="int8")


class Listener:
    def __init__(self, tools: Path) -> None:
        self.processor = WhisperProcessor.from_pretrained(MODELS[0], clean_up_tokenization_spaces=False)
        self.models = [ctranslate2.models.Whisper(str(tools / name), intra_threads=1) for name in MODELS]

    def mishearing(self, mp3: bytes, word: str) -> str | None:
        """What was heard in place of the word, or None if a model heard the word."""
        samples, rate = soundfile.read(io.BytesIO(mp3))
        sound = np.pad(resample_poly(samples, RATE, rate), (RATE // 4, 0))
        features = self.processor.feature_extractor(
            sound, sampling_rate=RATE, max_length=WINDOW_SECONDS * RATE, return_tensors="np"
        )
        for model in self.models:
            found = model.generate(
                ctranslate2.StorageView.from_array(features.input_features), [PROMPT], beam_size=1, max_length=24
            )
            heard: str = self.processor.tokenizer.decode(found[0].sequences_ids[0]).split(".")[0].strip()
            if is_same(heard, word):
                return None
        return heard


def is_same(heard: str, word: str) -> bool:
    """Whether they are spelt alike or sound alike, as "8" and "ate" do."""
    pair = {letters(heard), letters(word)}
    return len(pair) == 1 or any(pair <= group for group in sound_alikes()) or reading(heard) == reading(word)


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


@functools.cache
def sound_alikes() -> list[set[str]]:
    tables = [(TABLES / name).read_text(encoding="utf-8") for name in ("homophones.txt", "spellings.txt")]
    return [set(map(letters, line.split())) for table in tables for line in table.splitlines()]


def reading(text: str) -> str:
    """How eSpeak reads a text, without its stresses and pauses."""
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", "--stdin"]
    ipa = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout
    # It has two vowels for "for" and "four", where the voices have one.
    return re.sub(r"[ˈˌ\s]", "", ipa).replace("oː", "ɔː")
