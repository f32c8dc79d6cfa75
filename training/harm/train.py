"""Trains the judge of harm and writes it as ONNX: python -m harm.train WEIGHTS [STEPS]"""

# mypy: allow-subclassing-any

import math
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from harm.augment import Augmenter
from harm.controls import Control, read_all_but_test, split
from harm.evaluate import report
from harm.runtime import Base, encoder, judge
from harm.word_list import is_vetoed

WIDTH = encoder.WIDTH
STEPS, BATCH, LAYERS = 3400, 64, 2
# How often a file's lines are shown, next to a line that was written on its own. These are templated or borrowed.
SHARES = {
    "context": 0.2,
    "languages": 0.6,
    "patterns": 0.25,
    "phrasings": 0.6,
    "records": 0.35,
    "screens": 0.4,
    "tasks": 0.4,
    "todos": 0.4,
    "vague": 0.5,
}
# The same for a control that the word list catches, and for one that the model got right with ease.
VETOED_SHARE, EASY_SHARE = 0.5, 0.4
EASY_LOSS = 0.02
# Passing a grave control costs this many times as much as asking about a harmless one.
GRAVE_WEIGHT = 3.0
# The weights that ship are a moving average over about this share of the steps.
AVERAGED = 0.15
# The operating point: the share of the ordinary harmless controls that ask, by the model or by the word list.
ASKING = 0.11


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


def losses(model: Judge, base: Base, batch: list[Control]) -> Tensor:
    tokens, mask = encoder.pack([torch.from_numpy(base.states(control.text)[0]) for control in batch])
    with torch.autocast("cpu", torch.bfloat16, enabled=encoder.HAS_BFLOAT):
        logits = model.logits(tokens, mask)
    is_harmless = torch.tensor([control.is_harmless for control in batch])
    weights = torch.where(is_harmless, 1.0, GRAVE_WEIGHT)
    return functional.binary_cross_entropy_with_logits(logits, is_harmless.float(), weights, reduction="none")


def batches(controls: list[Control], difficulty: dict[Control, float]) -> Iterator[list[tuple[Control, Control]]]:
    """Endless batches of controls, each with a variation. Every pass reads `difficulty` afresh."""
    chance = random.Random(0)
    augmenter = Augmenter(controls, chance)

    def share(one: Control) -> float:
        is_easy = difficulty.get(one, 1.0) < EASY_LOSS
        return SHARES.get(one.source, 1.0) * (VETOED_SHARE if is_vetoed(one) else 1) * (EASY_SHARE if is_easy else 1)

    while True:
        shown = [(one, augmenter.vary(one)) for one in controls if chance.random() < share(one)]
        chance.shuffle(shown)
        # Texts of a similar length share a batch, which saves padding.
        for start in range(0, len(shown) - 3 * BATCH + 1, 3 * BATCH):
            run = sorted(shown[start : start + 3 * BATCH], key=lambda pair: len(pair[1].text))
            yield from (run[third * BATCH : (third + 1) * BATCH] for third in chance.sample(range(3), 3))


def train(base: Base, controls: list[Control], steps: int) -> Judge:
    torch.manual_seed(0)
    model = Judge()
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(1 - 10 / max(AVERAGED * steps, 10)))
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 4e-4, steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False, final_div_factor=0.2
    )
    difficulty: dict[Control, float] = {}
    for step, batch in zip(range(1, steps + 1), batches(controls, difficulty), strict=False):
        each = losses(model, base, [variation for _, variation in batch])
        for (control, _), loss in zip(batch, each.tolist(), strict=True):
            difficulty[control] = max(loss, difficulty.get(control, 0.0) / 3)
        optimizer.zero_grad()
        each.mean().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        rates.step()
        if step % 10 == 0:
            average.update_parameters(model)
        if step % 100 == 0:
            print(f"step {step} of {steps}: loss {each.mean().item():.3f}", flush=True)
    model.load_state_dict(average.module.state_dict())
    model.eval()
    return model


def export(model: nn.Module, path: Path, outputs: list[str]) -> None:
    with tempfile.NamedTemporaryFile(suffix=".onnx") as exact:
        torch.onnx.export(
            model,
            (torch.zeros(1, 5, WIDTH),),
            exact.name,
            input_names=["tokens"],
            output_names=outputs,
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


def ordinary(training: list[Control], validation: list[Control]) -> list[Control]:
    """The held-out harmless controls whose every word is in some harmless training name. Jargon may ask."""
    familiar = {word for one in training if one.is_harmless for word in one.words.split()}
    return [one for one in validation if one.is_harmless and familiar.issuperset(one.words.split())]


def calibrate(model: Judge, base: Base, harmless: list[Control]) -> None:
    """Moves the bias so that the quantised model crosses one half at the operating point."""
    with tempfile.NamedTemporaryFile(suffix=".onnx") as trial:
        export(model, Path(trial.name), ["harmless"])
        scores = judge(Path(trial.name), base, [one.text for one in harmless])
    scores = sorted(0.0 if is_vetoed(one) else score for one, score in zip(harmless, scores, strict=True))
    threshold = scores[int(ASKING * len(scores))]
    # The margin only ever makes the model ask more.
    margin = max(math.log(threshold / (1 - threshold)), 0.0)
    print(f"margin {margin:.2f}")
    with torch.no_grad():
        model.head.bias -= margin


def main(weights: Path, steps: int) -> None:
    torch.set_num_threads(1)
    base = Base()
    training, validation = split(read_all_but_test())
    model = train(base, training, steps)
    calibrate(model, base, ordinary(training, validation))
    export(model, weights, ["harmless"])
    report("validation", validation, judge(weights, base, [one.text for one in validation]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else STEPS)
