"""Says phonemes aloud with Kokoro, as MP3."""

import json
import re
import subprocess
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from onnxruntime import quantization

MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
RATE = 24_000
# What the model's first half gives its second: the text by frame, and the pitch and energy by half frame.
TEXT, PITCH, ENERGY = "/encoder/MatMul_1_output_0", "/encoder/Reshape_output_0", "/encoder/Reshape_1_output_0"
FRAMES_BEFORE, FRAMES_AFTER = 5, 8
# Samples quieter than this are silence, and this many of them are kept on each side.
SILENCE, MARGIN = 0.012, RATE // 25
# 24 kbit/s keeps the whole bank under 25 MB. Safari 15 plays MP3, and not Opus.
ENCODER = f"lame --quiet -r -s {RATE // 1000} -m m -b 24 --resample 22.05 --lowpass 9 -t - -"
# Between them these have loud and soft sounds, from which the ranges of 8-bit numbers are chosen.
SAMPLES = ["ˈɛləfənt.", "ʃˈɑɹk!", "hˌW ɑɹ jˈu?", "bˈɪzi.", "ˈA."]

Inputs = dict[str, np.ndarray]


def session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def prepare(tools: Path, speakers: set[str]) -> None:
    """Cuts the model in two, unless that has been done.

    The second half is the slow one. Alone, it need not render the silence around a word. With 8-bit convolutions it
    is twice as fast, and its spectrum differs from the original's about as much as two runs of the original do.
    """
    if (tools / "vocoder.onnx").exists():
        return
    model = onnx.load(hf_hub_download(MODEL, "onnx/model.onnx"))
    for name in {TEXT, PITCH, ENERGY} - {known.name for known in model.graph.value_info}:
        model.graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
    extractor = onnx.utils.Extractor(model)
    onnx.save(extractor.extract_model(["input_ids", "style", "speed"], [TEXT, PITCH, ENERGY]), tools / "planner.onnx")
    vocoder, planner = extractor.extract_model([TEXT, PITCH, ENERGY, "style"], ["waveform"]), Planner(tools)
    plans = (planner.plan(sample, speaker, 0.9) for sample, speaker in zip(cycle(SAMPLES), sorted(speakers) * 2))
    quantization.quantize_static(
        vocoder,
        tools / "vocoder.onnx",
        SimpleNamespace(get_next=lambda: next(plans, None)),
        quantization.QuantFormat.QOperator,
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        nodes_to_quantize=[node.name for node in vocoder.graph.node if is_slow(node)],
    )


def is_slow(node: onnx.NodeProto) -> bool:
    return node.op_type == "Conv" and re.search("generator/(resblocks|noise_res)", node.name) is not None


class Planner:
    """The model's first half, which gives each sound its length, pitch and energy."""

    def __init__(self, tools: Path) -> None:
        self.model, self.speakers = session(tools / "planner.onnx"), tools / "package/voices"
        tokenizer = Path(hf_hub_download(MODEL, "tokenizer.json")).read_text(encoding="utf-8")
        self.tokens: dict[str, int] = json.loads(tokenizer)["model"]["vocab"]

    def plan(self, phonemes: str, speaker: str, speed: float) -> Inputs:
        tokens = [self.tokens[symbol] for symbol in phonemes]
        # A speaker's file has a style for each length of text.
        style = np.fromfile(self.speakers / f"{speaker}.bin", np.float32).reshape(-1, 1, 256)[len(tokens) - 1]
        inputs = {"input_ids": np.array([[0, *tokens, 0]]), "style": style, "speed": np.array([speed], np.float32)}
        text, pitch, energy = self.model.run(None, inputs)

        spoken = np.flatnonzero(energy[0] > energy.min() + np.ptp(energy) / 4) // 2
        start, end = max(spoken[0] - FRAMES_BEFORE, 0), spoken[-1] + FRAMES_AFTER
        halves = slice(2 * start, 2 * end)
        return {TEXT: text[..., start:end], PITCH: pitch[:, halves], ENERGY: energy[:, halves], "style": style}


class Voice:
    def __init__(self, tools: Path) -> None:
        self.planner, self.vocoder = Planner(tools), session(tools / "vocoder.onnx")

    def say(self, phonemes: str, speaker: str, speed: float) -> bytes:
        samples = self.vocoder.run(None, self.planner.plan(phonemes, speaker, speed))[0][0]
        samples *= 0.85 / np.abs(samples).max()
        loud = np.flatnonzero(np.abs(samples) > SILENCE)
        pcm: bytes = (samples[max(loud[0] - MARGIN, 0) : loud[-1] + MARGIN] * 32767).astype("<i2").tobytes()
        return subprocess.run(ENCODER.split(), input=pcm, capture_output=True, check=True).stdout
