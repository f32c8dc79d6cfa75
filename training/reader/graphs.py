"""Writes the two ONNX graphs that the product runs. They hold no weights, so only a change of the model's shape needs this.

Each weight of `reader.onnx` is an external file that the product makes in memory: `NAME.data` from a learned tensor, and
`NAME.steps.data` and `NAME.scales.data` from a matrix of the base, by running `merge.onnx`.
"""

import io
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from . import checkpoint
from .base import WIDTH, load_base
from .batch import Batch
from .encoder import PRECISION
from .likeness import MEASURES
from .model import Reader
from .trunk import RANK, Linear

# Seven bits, because a processor without VNNI overflows on eight.
LARGEST_STEP = 63
OPSET = 20


class Merge(nn.Module):
    """A matrix with its low-rank change, transposed and in whole steps of one size for each output."""

    def forward(self, weight: Tensor, up: Tensor, down: Tensor) -> tuple[Tensor, Tensor]:
        merged = weight + up @ down
        scales = merged.abs().amax(1) / LARGEST_STEP
        return (merged / scales[:, None]).round().to(torch.int8).T, scales


class WholeProduct(torch.autograd.Function):
    """Only its symbolic form matters."""

    @staticmethod
    def forward(_: Any, tokens: Tensor, steps: Tensor, scales: Tensor) -> Tensor:
        return tokens @ steps.float() * scales

    @staticmethod
    def symbolic(graph: Any, tokens: Any, steps: Any, scales: Any) -> Any:
        whole, scale, zero = graph.op("DynamicQuantizeLinear", tokens, outputs=3)
        centre = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
        product = graph.op("Cast", graph.op("MatMulInteger", whole, steps, zero, centre), to_i=onnx.TensorProto.FLOAT)
        return graph.op("Mul", product, graph.op("Mul", scale, scales)).setType(tokens.type().with_sizes([None, None]))


class WholeLinear(nn.Module):
    def __init__(self, linear: Linear) -> None:
        super().__init__()
        self.bias = linear.bias
        for name, tensor in zip(("steps", "scales"), Merge()(linear.frozen, linear.up, linear.down), strict=True):
            self.register_buffer(name, tensor.detach())

    def forward(self, tokens: Tensor) -> Tensor:
        return WholeProduct.apply(tokens, self.steps, self.scales) + self.bias


class OneSequence(Reader):
    """It has no padding, and its word vectors come from the downloaded model."""

    def forward(  # type: ignore[override]
        self, words: Tensor, tags: Tensor, likeness: Tensor, owner: Tensor, allowed: Tensor, goal: Tensor
    ) -> tuple[Tensor, ...]:
        states, unused = self.states(words, tags, likeness, None), torch.zeros(0)
        batch = Batch(unused, tags, likeness, owner, unused, allowed > 0, unused, unused, unused, goal, goal.max())
        (ranks, fitness, spans), (kinds, marks, faults) = self.point(states, batch), self.note(states)
        return ranks.exp(), fitness.sigmoid(), spans.exp(), kinds.softmax(1), marks.sigmoid(), faults


def write(name: str, module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: dict[str, Any]) -> None:
    whole = io.BytesIO()
    torch.onnx.export(
        module,
        tuple(inputs.values()),
        whole,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=OPSET,
        do_constant_folding=False,
        dynamo=False,
    )
    model = onnx.load_from_string(whole.getvalue())
    for tensor in model.graph.initializer:
        onnx.external_data_helper.set_external_data(tensor, f"{tensor.name}.data", 0, len(tensor.raw_data))
        tensor.ClearField("raw_data")
    checkpoint.SHIPPED.with_name(name).write_bytes(model.SerializeToString())


def main() -> None:
    assert torch.float32 == PRECISION, "set READER_EXACT=1"
    matrices = {"weight": torch.ones(4, 8), "up": torch.ones(4, RANK), "down": torch.ones(RANK, 8)}
    axes = {"weight": {0: "outputs", 1: "inputs"}, "up": {0: "outputs"}, "down": {1: "inputs"}}
    write("merge.onnx", Merge(), matrices, ["steps", "scales"], axes)

    reader = OneSequence(load_base()).eval()
    for weight in reader.parameters():
        nn.init.normal_(weight)  # the exporter would keep only one of two equal tensors
    for layer in reader.trunk.layers:
        for name, part in list(layer.named_children()):
            setattr(layer, name, WholeLinear(part) if isinstance(part, Linear) else part)
    tokens, choices = 16, 5
    inputs = {
        "words": torch.zeros(1, tokens, WIDTH),
        "tags": torch.zeros(1, tokens, 3, dtype=torch.int64),
        "likeness": torch.zeros(1, tokens, MEASURES),
        "owner": torch.zeros(1, tokens, dtype=torch.int64),
        "allowed": torch.ones(1, choices, 3),
        "goal": torch.tensor([4]),
    }
    axes = {name: {1: "choices" if name == "allowed" else "tokens"} for name in inputs if name != "goal"}
    write("reader.onnx", reader, inputs, ["ranks", "fitness", "spans", "kinds", "marks", "faults"], axes)


if __name__ == "__main__":
    main()
