"""Trains the ranker, and calibrates it on apps that each fold leaves out whole.

`beliefs` and `outcomes` mirror ranker.rs and verdict.rs in usher-decider.
"""

import sys
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ranker_data import Data, load

NETWORKS, FOLDS, HIDDEN, EPOCHS, BATCH = 6, 4, 64, 8, 96
THRESHOLD = 0.7
# Below the 3% that is promised, since another app is always a little different.
MAX_WRONG = 0.025


class Network(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("scale", sample.std(0).clamp(min=0.1).reciprocal())
        width = sample.shape[1]
        self.read, self.direct = nn.Linear(width, HIDDEN), nn.Linear(width, 2)
        self.own, self.rivals, self.score = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, 2)
        self.rest = nn.Sequential(nn.Linear(HIDDEN, HIDDEN // 2), nn.ReLU(), nn.Linear(HIDDEN // 2, 2))

    def forward(self, features: Tensor, is_item: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """For each item, scores for acting and for done. For the part, scores for nothing and for idle."""
        features = (features - self.mean) * self.scale
        read = functional.dropout(self.read(features).relu(), 0.1, self.training)
        pooled = (read if is_item is None else read * is_item[..., None]).amax(-2, keepdim=True)
        pooled = functional.dropout(pooled, 0.2, self.training)
        compared = (self.own(read) + self.rivals(pooled)).relu()
        return self.score(compared) + self.direct(features), self.rest(pooled).squeeze(-2)


class Ensemble(nn.Module):
    def __init__(self, networks: list[Network], calibration: tuple[float, float]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)
        self.register_buffer("calibration", torch.tensor(calibration))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        items, rest = zip(*(network(features) for network in self.networks))
        return torch.stack(items), torch.stack(rest), self.calibration + 0 * features[0, :2]


def beliefs(network: Network, data: Data, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    items, rest = network(data.features[rows], data.is_item[rows])
    scores = torch.cat([items[..., 0], items[..., 1], rest], 1)
    is_allowed = torch.cat([data.may_act[rows], data.shows_done[rows], torch.ones(len(rows), 1, dtype=torch.bool), data.may_skip[rows, :1]], 1)
    acts, done, _, idle = scores.masked_fill(~is_allowed, -1e9).softmax(1).split([items.shape[1], items.shape[1], 1, 1], 1)
    return acts, done.sum(1), idle[:, 0]


def outcomes(network: Network, data: Data, cases: Tensor) -> tuple[Tensor, Tensor]:
    """The probability of acting on each item of each part of each case, and of done."""
    rows = data.parts[cases]
    is_part = rows >= 0
    acts, done, idle = beliefs(network, data, rows[is_part])

    def per_case(values: Tensor, padding: float) -> Tensor:
        return values.new_full((*rows.shape, *values.shape[1:]), padding).index_put((is_part,), values)

    harmless = idle * data.may_skip[rows[is_part], 1]
    passed = torch.where(data.may_skip[rows[is_part], 2], 1 - acts.sum(1), done + idle)
    is_open = functional.pad(per_case(passed, 1).cumprod(1)[:, :-1], (1, 0), value=1)
    return per_case(acts, 0) * is_open[..., None], per_case(done + harmless, 1).prod(1) - per_case(harmless, 1).prod(1)


def train(data: Data, cases: Tensor, seed: int) -> Network:
    torch.manual_seed(seed)
    rows = data.parts[cases][:, 0]
    network = Network(data.features[rows][data.is_item[rows]])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.2)
    batches = [batch for _ in range(EPOCHS) for batch in cases[torch.randperm(len(cases))].split(BATCH)]
    rates = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, len(batches), pct_start=0.15)
    for batch in batches:
        acts, done = outcomes(network, data, batch)
        is_right = (data.is_right & data.may_act)[data.parts[batch]] & (data.parts[batch] >= 0)[..., None]
        nothing = (1 - acts.sum((1, 2)) - done).clamp(min=0)
        right = torch.stack([(acts * is_right).sum((1, 2)), done, nothing], 1).gather(1, data.outcome[batch, None])[:, 0]
        # Where the rules or the shortlist rule the right answer out, the best that is left is to abstain.
        loss = -(torch.where(right > 0, right, nothing) + 1e-4).log().mean()
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        rates.step()
    return network.eval()


@torch.no_grad()
def predict(networks: list[Network], data: Data, cases: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The probability of each control, whether it is right, and the probability of done."""
    acts, done = (torch.stack(values).mean(0) for values in zip(*(outcomes(network, data, cases) for network in networks)))
    rows = data.parts[cases]
    control, blank = data.control[rows].flatten(1), torch.zeros(len(cases), int(data.control.max()) + 1)
    chance = blank.scatter_add(1, control, acts.flatten(1))
    return chance, blank.scatter_add(1, control, (acts * data.is_right[rows]).flatten(1)) > 0.3 * chance, done


def judge(prediction: tuple[Tensor, ...], outcome: Tensor, divisors: tuple[float, float]) -> tuple[Tensor, Tensor, Tensor]:
    """Which cases are right, wrong, and right or offered."""
    chance, is_right, done = prediction
    best = chance.topk(3)
    acts, completes = (p / (p + (1 - p) * divisor) >= THRESHOLD for p, divisor in zip((best.values[:, 0], done), divisors))
    offered = is_right.gather(1, best.indices)
    right = torch.where(acts, offered[:, 0], torch.where(completes, outcome == 1, outcome == 2))
    return right, (acts | completes) & ~right, right | (~acts & ~completes & offered.any(1))


def is_written(case: dict[str, Any]) -> bool:
    return case["kind"] not in ("mapped", "templated")


def is_real(case: dict[str, Any]) -> bool:
    return not case["app"].startswith("invented-")


def leave_apps_out(data: Data, networks_per_fold: int, with_invented: bool = False) -> tuple[Tensor, ...]:
    apps = sorted({case["app"] for case in data.cases if with_invented or is_real(case)})
    # Unless they are asked for, invented screens are in no fold, and so are only trained on.
    fold = torch.tensor([apps.index(case["app"]) % FOLDS if case["app"] in apps else -1 for case in data.cases])
    left_out = [(fold == number).nonzero()[:, 0] for number in range(FOLDS)]
    trained_on = [((fold != number) & (data.parts[:, 0] >= 0)).nonzero()[:, 0] for number in range(FOLDS)]
    predictions = [predict([train(data, cases, seed) for seed in range(networks_per_fold)], data, unseen) for cases, unseen in zip(trained_on, left_out)]
    joined = [torch.cat(values) for values in zip(*predictions)]
    return tuple(values.new_zeros(len(fold), *values.shape[1:]).index_put((torch.cat(left_out),), values) for values in joined)


def best_divisors(prediction: tuple[Tensor, ...], outcome: Tensor) -> tuple[tuple[float, float], list[float]]:
    """The calibration that does best within MAX_WRONG, and its shares of right, wrong, and right or offered."""
    steps = [0.5 * 1.12**step for step in range(32)]
    figures = {(act, done): [float(holds.float().mean()) for holds in judge(prediction, outcome, (act, done))] for act in steps for done in steps}
    return max(((pair, shares) for pair, shares in figures.items() if shares[1] <= MAX_WRONG), key=lambda entry: entry[1][0] + entry[1][2])


def calibrate(data: Data, prediction: tuple[Tensor, ...]) -> tuple[float, float]:
    counts = torch.tensor([is_written(case) and is_real(case) for case in data.cases])
    divisors, shares = best_divisors(tuple(values[counts] for values in prediction), data.outcome[counts])
    print("apps left out: right {:.1%}, wrong {:.1%}, right or offered {:.1%}".format(*shares), f"at divisors {divisors[0]:.2f} and {divisors[1]:.2f}")
    return divisors


def export(data: Data, divisors: tuple[float, float], path: Path) -> None:
    cases = (data.parts[:, 0] >= 0).nonzero()[:, 0]
    ensemble = Ensemble([train(data, cases, seed) for seed in range(NETWORKS)], divisors).eval()
    torch.onnx.export(ensemble, (data.features[0],), path, input_names=["features"], output_names=["items", "rest", "calibration"],
                      dynamic_axes={"features": {0: "items"}}, opset_version=18, dynamo=False)


if __name__ == "__main__":
    loaded = load(Path(sys.argv[1]))
    export(loaded, calibrate(loaded, leave_apps_out(loaded, 2)), Path(sys.argv[2]))
