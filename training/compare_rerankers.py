"""Tries learned rerankers over the ranker's best four controls, and scores each on apps left out whole.

Run `cases features target/features` first, then: python training/compare_rerankers.py target/features
"""

import sys
from pathlib import Path
from typing import Any

import torch
from sklearn.ensemble import HistGradientBoostingClassifier
from torch import Tensor, nn

from encoder_layers import FIRST_TRAINED_LAYER, WIDTH, Layer, frozen_states, mean_pool, pack
from ranker_data import Data, load
from train_ranker import best_divisors, is_real, is_written, leave_apps_out

TOP, EPOCHS, BATCH = 4, 2, 16
Prediction = tuple[Tensor, ...]


def pair_text(request: dict[str, Any], index: int) -> str:
    control = request["controls"][min(index, len(request["controls"]) - 1)]
    label = control["name"] or control.get("hint", "")
    state = next((("off", "on")[control[key]] for key in ("checked", "pressed", "selected", "expanded", "current") if key in control), "")
    used = "used" if any(entry.endswith(f": {label}") for entry in request["history"]) else ""
    row = " ".join(control.get("within", [""])[-1].split()[:4])
    return f"{request['goal']} [SEP] {control['role']} {' '.join(label.split()[:7])} {state} {used} ; {row}"


class CrossEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(index) for index in range(FIRST_TRAINED_LAYER, FIRST_TRAINED_LAYER + 2))
        self.score = nn.Linear(WIDTH, 1)
        nn.init.zeros_(self.score.weight)

    def forward(self, texts: list[Tensor]) -> Tensor:
        tokens, mask = pack(texts)
        tokens = tokens.float()
        for layer in self.layers:
            tokens = layer(tokens, mask)
        return self.score(mean_pool(tokens, mask)).reshape(-1, TOP)


def with_cross_encoder(data: Data, prediction: Prediction, training: Tensor, test: Tensor) -> Prediction:
    """It reads the request with each control's state, row and history, and is trained listwise to correct the ranker's odds."""
    chance, is_right, done = prediction
    top = chance.topk(TOP)
    # Cases that the ranker is sure and right about teach little.
    training = training[(top.values[training, 0] < 0.97) | ~is_right.gather(1, top.indices)[training, 0]]
    texts = {int(case): [pair_text(data.cases[case]["request"], int(index)) for index in top.indices[case]] for case in torch.cat([training, test])}
    states = frozen_states([text for pairs in texts.values() for text in pairs])
    prior = torch.cat([top.values, done[:, None], (1 - top.values.sum(1) - done)[:, None]], 1).clamp(min=1e-4).log()
    wanted = torch.cat([is_right.gather(1, top.indices), (data.outcome == 1)[:, None]], 1)
    wanted = torch.cat([wanted, ~wanted.any(1, keepdim=True)], 1)
    model = CrossEncoder()

    def posterior(cases: Tensor) -> Tensor:
        return (prior[cases] + nn.functional.pad(model([states[text] for case in cases for text in texts[int(case)]]), (0, 2))).softmax(1)

    batches = [batch for _ in range(EPOCHS) for batch in training[torch.randperm(len(training))].split(BATCH)]
    optimizer = torch.optim.AdamW([{"params": model.layers.parameters()}, {"params": model.score.parameters()}])
    rates = torch.optim.lr_scheduler.OneCycleLR(optimizer, [1e-4, 2e-3], len(batches), pct_start=0.1)
    for batch in batches:
        optimizer.zero_grad()
        (-(posterior(batch) * wanted[batch]).sum(1).log().mean()).backward()
        optimizer.step()
        rates.step()
    model.eval()
    with torch.no_grad():
        reranked = torch.cat([posterior(batch) for batch in test.split(64)])
    return torch.zeros_like(chance[test]).scatter(1, top.indices[test], reranked[:, :TOP]), is_right[test], reranked[:, TOP]


def with_boosted_trees(data: Data, prediction: Prediction, training: Tensor, test: Tensor) -> Prediction:
    """They judge each of the best controls from its features and the ranker's probabilities."""
    chance, is_right, done = prediction
    top = chance.topk(TOP)
    controls = data.control[data.parts].masked_fill(~data.may_act[data.parts] | (data.parts < 0)[..., None], -1).flatten(1)
    item = (controls[:, None, :] == top.indices[..., None]).int().argmax(2)
    features = data.features[data.parts.gather(1, item // data.features.shape[1]), item % data.features.shape[1]]
    context = torch.cat([top.values, done[:, None]], 1)[:, None].expand(-1, TOP, -1)
    rows = torch.cat([features, context, top.values[..., None]], 2)
    trees = HistGradientBoostingClassifier(max_iter=200, learning_rate=0.05, min_samples_leaf=40, random_state=0)
    trees.fit(rows[training].flatten(0, 1).numpy(), is_right.gather(1, top.indices)[training].flatten().numpy())
    judged = torch.from_numpy(trees.predict_proba(rows[test].flatten(0, 1).numpy())[:, 1]).float().reshape(-1, TOP)
    return torch.zeros_like(chance[test]).scatter(1, top.indices[test], judged), is_right[test], done[test]


def compare(data: Data) -> None:
    torch.manual_seed(0)
    prediction = leave_apps_out(data, 1, with_invented=True)
    left_out = sorted({case["app"] for case in data.cases if is_real(case)})[::3]
    usable = [(index, case["app"] in left_out) for index, case in enumerate(data.cases) if is_written(case)]
    training, test = (torch.tensor([index for index, is_test in usable if is_test == side]) for side in (False, True))
    print(f"{len(test)} requests on {', '.join(left_out)}")
    rerankers = {"the ranker alone": lambda *_: tuple(values[test] for values in prediction), "boosted trees": with_boosted_trees, "cross-encoder": with_cross_encoder}
    for name, rerank in rerankers.items():
        _, figures = best_divisors(rerank(data, prediction, training, test), data.outcome[test])
        print("{}: right {:.1%}, wrong {:.1%}, right or offered {:.1%}".format(name, *figures), flush=True)


if __name__ == "__main__":
    compare(load(Path(sys.argv[1])))
