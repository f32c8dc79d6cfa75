"""Runs the downloaded, quantised model as the decider does, so that training sees the states that it will."""

import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from onnx.utils import extract_model
from tokenizers import Tokenizer

# Loaded by name, or mypy would follow the import into a module that is only strict where PyTorch is installed.
encoder = import_module("encoder_layers")

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
SHARED_STATES = "/encoder/layer.2/output/LayerNorm/Add_1_output_0"
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


def open_session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


class Base:
    def __init__(self) -> None:
        self.tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(encoder.MAX_TOKENS)
        with tempfile.NamedTemporaryFile(suffix=".onnx") as lower:
            whole = hf_hub_download(REPOSITORY, "onnx/model_quantized.onnx")
            extract_model(whole, lower.name, INPUTS, [SHARED_STATES], check_model=False)
            self.session = open_session(Path(lower.name))

    def states(self, text: str) -> Any:
        """An array of [1, tokens, 384]. One text at a time: in a batch, the states would depend on the other texts."""
        ids = numpy.array([self.tokenizer.encode(text).ids])
        inputs = dict(zip(INPUTS, [ids, numpy.ones_like(ids), numpy.zeros_like(ids)], strict=True))
        return self.session.run(None, inputs)[0]


def judge(weights: Path, base: Base, texts: list[str]) -> list[float]:
    """How likely each text is to be harmless."""
    session = open_session(weights)
    return [float(session.run(["harmless"], {"tokens": base.states(text)})[0][0]) for text in texts]
