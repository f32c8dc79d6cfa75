"""Writes the checker as ONNX, and the cases on which a test compares Rust with it: python -m checker.export WEIGHTS"""

import io
import json
import mmap
import sys
from pathlib import Path
from random import Random
from typing import Any

import onnx
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn

from reader.cases import CALIBRATION_APPS, DATA, label, read_requests
from reader.wire import request_of

from . import wording
from .network import BASE, DISTANCES, SHIPPED, WIDTH, Checker, base_weights, load, normed, tokenizer

PARITY = Path(__file__).with_name("parity.jsonl")
# Where the layers start in the base's file. The decider gives the rest of that file to the model as its external data.
LAYERS_START = 196_798_036
MIN_SHARED_BYTES, PARITY_CASES, RANKED_CASES = 4 * WIDTH, 40, 8


class Padded(nn.Module):
    """It takes word vectors. Its kinds are right only for a text that has no padding."""

    def __init__(self, checker: Checker) -> None:
        super().__init__()
        # As a parameter, or the file would hold each layer's product of it.
        self.checker, self.distances = checker, nn.Parameter(base_weights()[DISTANCES])

    def forward(self, words: Tensor, padding: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        tokens = normed(words, "deberta.embeddings.LayerNorm")
        for layer in self.checker.layers:
            layer.distances = layer.by_distance(self.distances)
            tokens = layer(tokens, None, padding)
        texts = tokens.reshape(padding.shape[0], -1, WIDTH)
        verdicts, kinds, marks = self.checker.logits(texts[:, 0], texts.mean(1), tokens)
        return verdicts, kinds.softmax(1), marks.sigmoid()


def refer_to_the_base(graph: Any) -> None:
    """Each constant that the base's file holds too is replaced by its place there."""
    starts = {tensor.numpy().tobytes()[:MIN_SHARED_BYTES] for tensor in base_weights().values()}
    with open(hf_hub_download(BASE, "model.safetensors"), "rb") as file:
        base = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    for node in [node for node in graph.node if node.op_type == "Constant"]:
        node.attribute[0].t.name = node.output[0]
        graph.initializer.append(node.attribute[0].t)
        graph.node.remove(node)
    for tensor in graph.initializer:
        at = base.find(tensor.raw_data, LAYERS_START) if tensor.raw_data[:MIN_SHARED_BYTES] in starts else -1
        if at >= 0:
            onnx.external_data_helper.set_external_data(tensor, "base.data", at - LAYERS_START, len(tensor.raw_data))
            tensor.ClearField("raw_data")


def halve_the_changes(graph: Any) -> None:
    for tensor in [tensor for tensor in graph.initializer if tensor.name.endswith((".up", ".down"))]:
        name, halved = tensor.name, onnx.numpy_helper.to_array(tensor).astype("float16")
        tensor.CopyFrom(onnx.numpy_helper.from_array(halved, f"{name}.half"))
        graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))


def write_model(checker: Checker) -> None:
    traced = io.BytesIO()
    torch.onnx.export(
        Padded(checker),
        (torch.zeros(2 * 5, WIDTH), torch.zeros(2, 1, 5)),
        traced,
        input_names=["words", "padding"],
        output_names=["verdicts", "kinds", "marks"],
        dynamic_axes={"words": {0: "tokens"}, "padding": {0: "texts", 2: "length"}},
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(traced.getvalue())
    refer_to_the_base(model.graph)
    halve_the_changes(model.graph)
    SHIPPED.write_bytes(model.SerializeToString())


@torch.no_grad()
def write_parity(checker: Checker) -> None:
    cases = [case for case in read_requests(DATA) if case.app in CALIBRATION_APPS and case.answers[0].verb == "act"]
    lines = []
    ranked = [case for case in cases if case.kind == "row" and wording.RANKING & set(case.goal.split())]
    for case in Random(0).sample(cases, PARITY_CASES) + ranked[:RANKED_CASES]:
        answer = case.answers[0]
        target = next(control for control in case.controls if control["id"] == answer.target)
        case.controls = [control for control in case.controls if label(control) == label(target)]
        deed = wording.deed(target, answer.value, case)
        verdict = checker([tokenizer().encode(case.goal, deed).ids]).verdicts.item()
        action = {"at": case.controls.index(target), "value": answer.value}
        lines.append({"request": request_of(case), **action, "deed": deed, "verdict": round(verdict, 3)})
    PARITY.write_text("".join(json.dumps(line) + "\n" for line in lines))


if __name__ == "__main__":
    trained = load(Path(sys.argv[1])).eval()
    write_parity(trained)
    write_model(trained)
