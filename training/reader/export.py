"""Writes the ONNX file that the product runs, and the cases that the Rust side is checked on."""

import argparse
import json
import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from . import checkpoint
from .batch import ACT, PROVE, Batch, batch_of
from .cases import DATA, read_requests
from .encoder import PARTS, PRECISION, TOP_LAYERS
from .model import Linear, Reader
from .pack import Packed
from .score import BUDGET, words_of
from .steps import steps
from .wire import request_of

ROOT = Path(__file__).parents[2]
MODEL, PARITY = ROOT / "crates/usher-reader/reader.onnx", Path(__file__).parent / "parity.jsonl"
PARITY_CASES, MAX_PARITY_CONTROLS = 40, 45
INPUTS = {"words": "tokens", "tags": "tokens", "likeness": "tokens", "owner": "tokens"}
INPUTS |= {"summary": "choices", "allowed": "choices"}


class OneCase(nn.Module):
    """The reader of one unpadded sequence, whose word vectors come from the downloaded model."""

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        for layer in reader.layers:
            for name, part in layer.items():
                layer[name] = part.as_plain() if isinstance(part, Linear) else part
        self.reader = reader.eval()

    def forward(
        self,
        words: Tensor,
        tags: Tensor,
        likeness: Tensor,
        owner: Tensor,
        summary: Tensor,
        allowed: Tensor,
        goal: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        unused = torch.zeros(0)
        batch = Batch(owner, tags, likeness, owner, owner > -2, summary, allowed > 0, unused, unused, unused, goal)
        ranks, fitness, spans = self.reader.read(words, batch)
        return ranks.exp(), fitness.sigmoid(), spans.exp()


def write_model(reader: Reader, example: Batch) -> None:
    inputs = reader.words_of(example), example.tags, example.likeness, example.owner, example.summary
    with tempfile.NamedTemporaryFile(suffix=".onnx") as exact:
        torch.onnx.export(
            OneCase(reader),
            (*inputs, example.allowed.float(), example.goal_length),
            exact.name,
            input_names=[*INPUTS, "goal"],
            output_names=["ranks", "fitness", "spans"],
            dynamic_axes={name: {1: axis} for name, axis in INPUTS.items()},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits, because a CPU without VNNI overflows on eight. The small layers stay exact.
        nodes = [node.name for node in onnx.load(exact.name).graph.node if node.op_type in ("MatMul", "Gemm")]
        exact_nodes = [name for name in nodes if name.split("/")[1].split("_")[0] not in PARTS]
        quantize_dynamic(
            exact.name,
            MODEL,
            op_types_to_quantize=["MatMul"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            nodes_to_exclude=exact_nodes + [f"{name}_MatMul" for name in exact_nodes],
            extra_options={"MatMulConstBOnly": True},
        )


@torch.no_grad()
def expected(reader: Reader, packed: Packed) -> str:
    ranks, _, spans = (tensor[0] for tensor in reader(batch_of([packed])))
    acts: dict[str, float] = {}
    values: dict[str, str] = {}
    for choice, rank, span in zip(packed.choices, ranks.exp(), spans, strict=True):
        if choice.answer and choice.answer.target:
            acts[choice.answer.target] = round(acts.get(choice.answer.target, 0) + float(rank[ACT]), 3)
            words, sureness = words_of(packed, span)
            values |= {choice.answer.target: words} if choice.is_field and words and sureness > 0.9 else {}
    done = round(float(ranks.exp()[1, ACT] + ranks.exp()[:, PROVE].sum()), 3)
    likely = {target: rank for target, rank in acts.items() if rank > 0.02}
    values = {target: words for target, words in values.items() if target in likely}
    return json.dumps({"request": request_of(packed.case), "acts": likely, "values": values, "done": done})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs="?", default=checkpoint.COMMITTED)
    assert torch.float32 == PRECISION, "set READER_EXACT=1"
    reader, packer, _ = checkpoint.load(parser.parse_args().weights, TOP_LAYERS)
    reader.merge()
    small = [case for case in read_requests(DATA) + steps(True) if len(case.controls) <= MAX_PARITY_CONTROLS]
    packs = packer.pack(small[:: len(small) // PARITY_CASES][:PARITY_CASES], BUDGET)
    PARITY.write_text("".join(expected(reader, packed) + "\n" for packed in packs))
    write_model(reader, batch_of(packs[:1]))


if __name__ == "__main__":
    main()
