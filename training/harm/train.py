"""Trains the judge of harm and writes it as ONNX: python -m harm.train WEIGHTS [EPOCHS]"""

# mypy: allow-subclassing-any

import math
import random
import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from harm.augment import Augmenter
from harm.controls import Control, read_all_but_test, split
from harm.evaluate import summary
from harm.runtime import Base, encoder, judge

WIDTH = encoder.WIDTH
EPOCHS, BATCH, LAYERS = 11, 64, 2
# The share of a file that an epoch shows. These files repeat a few names in many places.
SHARES = {"context": 0.35, "patterns": 0.7}
# Passing a grave control costs this many times as much as asking about a harmless one.
GRAVE_WEIGHT = 2.0
# The operating point: the share of the validation split's harmless controls that ask.
ASKING = 0.12


class Judge(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(encoder.Layer(encoder.FIRST_TRAINED_LAYER + index) for index in range(LAYERS))
        # One grave word can outweigh many plain ones, so each token has a say and a weight.
        self.head, self.weight = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1, bias=False)
        nn.init.zeros_(self.weight.weight)

    def logits(self, tokens: Tensor, mask: Tensor | None) -> Tensor:
        for layer in self.layers:
            tokens = layer(tokens, mask)
        says, weights = self.head(tokens).float().reshape(-1), self.weight(tokens).float().reshape(-1)
        if mask is None:
            return weights[None].softmax(-1) @ says
        says = torch.zeros(mask.shape).index_put((mask,), says)
        weights = torch.full(mask.shape, -1e9).index_put((mask,), weights)
        return (weights.softmax(-1) * says).sum(1)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.logits(tokens.reshape(-1, WIDTH), None).sigmoid()


def batch_loss(model: Judge, base: Base, batch: list[Control]) -> Tensor:
    tokens, mask = encoder.pack([torch.from_numpy(base.states(control.text)[0]) for control in batch])
    with torch.autocast("cpu", torch.bfloat16):
        logits = model.logits(tokens, mask)
    is_harmless = torch.tensor([control.is_harmless for control in batch])
    weights = torch.where(is_harmless, 1.0, GRAVE_WEIGHT)
    return functional.binary_cross_entropy_with_logits(logits, is_harmless.float(), weights)


def batches(controls: list[Control], epochs: int) -> list[list[Control]]:
    chance = random.Random(0)
    augmenter = Augmenter(controls, chance)
    shown = []
    for _ in range(epochs):
        epoch = [augmenter.vary(one) for one in controls if chance.random() < SHARES.get(one.source, 1.0)]
        chance.shuffle(epoch)
        shown += epoch
    schedule = []
    # Texts of a similar length share a batch, which saves padding.
    for start in range(0, len(shown) - 3 * BATCH + 1, 3 * BATCH):
        run = sorted(shown[start : start + 3 * BATCH], key=lambda one: len(one.text))
        schedule += [run[third * BATCH : (third + 1) * BATCH] for third in chance.sample(range(3), 3)]
    return schedule


def train(base: Base, controls: list[Control], epochs: int) -> Judge:
    torch.manual_seed(0)
    model, schedule = Judge(), batches(controls, epochs)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 4e-4, len(schedule), pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    for step, batch in enumerate(schedule):
        loss = batch_loss(model, base, batch)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        rates.step()
        if step % 100 == 0:
            print(f"step {step} of {len(schedule)}: loss {loss.item():.3f}", flush=True)
    model.eval()
    return model


def export(model: Judge, path: Path) -> None:
    with tempfile.NamedTemporaryFile(suffix=".onnx") as exact:
        torch.onnx.export(
            model,
            (torch.zeros(1, 5, WIDTH),),
            exact.name,
            input_names=["tokens"],
            output_names=["harmless"],
            dynamic_axes={"tokens": {1: "length"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits, because a CPU without VNNI overflows on eight.
        quantize_dynamic(
            exact.name,
            path,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            extra_options={"MatMulConstBOnly": True},
        )


def calibrate(model: Judge, base: Base, validation: list[Control]) -> None:
    """Moves the bias so that the quantised model crosses one half at the operating point."""
    with tempfile.NamedTemporaryFile(suffix=".onnx") as trial:
        export(model, Path(trial.name))
        scores = sorted(judge(Path(trial.name), base, [one.text for one in validation if one.is_harmless]))
    threshold = scores[int(ASKING * len(scores))]
    # The margin only ever makes the model ask more.
    margin = max(math.log(threshold / (1 - threshold)), 0.0)
    print(f"margin {margin:.2f}")
    with torch.no_grad():
        model.head.bias -= margin


def main(weights: Path, epochs: int) -> None:
    torch.set_num_threads(1)
    base = Base()
    training, validation = split(read_all_but_test())
    model = train(base, training, epochs)
    calibrate(model, base, validation)
    export(model, weights)
    print("validation:", summary(validation, judge(weights, base, [one.text for one in validation])))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else EPOCHS)
