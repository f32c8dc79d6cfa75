"""Trains the top layers that turn MiniLM into an encoder of requests and labels.

It sees only the phrasings, never a real screen, so its scores are honest features for the ranker on every app.
"""

import random
import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from encoder_layers import FIRST_TRAINED_LAYER, WIDTH, Layer, frozen_states, mean_pool, pack
from phrasings import Family, read_families

EPOCHS, FAMILIES_PER_BATCH, ASKS_PER_FAMILY, SHARPNESS = 4, 64, 3, 20.0
POLARITY_WIDTH = 16


class TopLayers(nn.Module):
    """Gives a text's meaning, the menu that it would lie behind, and its polarity as a request and as a label."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(index) for index in range(FIRST_TRAINED_LAYER, 6))
        self.menu = nn.Linear(WIDTH, WIDTH)
        self.polarity = nn.Linear(WIDTH, 2 * POLARITY_WIDTH)
        nn.init.zeros_(self.menu.weight)
        nn.init.constant_(self.polarity.bias[POLARITY_WIDTH:], 0.5)

    def forward(self, tokens: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor]:
        tokens = tokens.reshape(-1, WIDTH)
        for layer in self.layers:
            tokens = layer(tokens, mask)
        pooled = tokens.mean(0, keepdim=True) if mask is None else mean_pool(tokens, mask)
        return pooled, pooled + self.menu(pooled), self.polarity(pooled)


def contrast(queries: Tensor, keys: Tensor, is_right: Tensor) -> Tensor:
    scores = SHARPNESS * functional.normalize(queries) @ functional.normalize(keys).T
    return (scores.logsumexp(1) - scores.masked_fill(~is_right, -1e9).logsumexp(1))[is_right.any(1)].mean()


def batch_loss(model: TopLayers, states: dict[str, Tensor], batch: list[Family], chance: random.Random) -> Tensor:
    asks = [(index, *ask) for index, family in enumerate(batch) for ask in chance.sample(family.asks, min(ASKS_PER_FAMILY, len(family.asks)))]
    labels = [chance.choice(family.labels) for family in batch]
    menus = sorted({chance.choice(family.menus) for family in batch if family.menus})
    tokens, mask = pack([states[text] for text in [ask for _, ask, _ in asks] + labels + menus])
    meaning, menu, polarity = model(tokens.float(), mask)
    ask_rows, label_rows, menu_rows = torch.arange(len(meaning)).split([len(asks), len(labels), len(menus)])

    means = torch.tensor([[label in batch[index].labels for label in labels] for index, _, _ in asks])
    lies_behind = torch.tensor([[name in batch[index].menus for name in menus] for index, _, _ in asks])
    loss = contrast(meaning[ask_rows], meaning[label_rows], means) + 0.3 * contrast(meaning[label_rows], meaning[ask_rows], means.T)
    loss = loss + 0.3 * contrast(menu[ask_rows], meaning[menu_rows], lies_behind)
    switched = [(row, len(asks) + index, float(on)) for row, (index, _, on) in enumerate(asks) if on is not None]
    if switched:
        rows, label_of, wanted = map(list, zip(*switched))
        logits = (polarity[rows, :POLARITY_WIDTH] * polarity[label_of, POLARITY_WIDTH:]).sum(1)
        loss = loss + 0.7 * functional.binary_cross_entropy_with_logits(logits, torch.tensor(wanted))
    return loss


def batches(families: list[Family], chance: random.Random) -> list[list[Family]]:
    """Neighbours in a file share a domain, so runs of them make hard negatives."""
    offset = chance.randrange(8)
    runs = [families[max(start, 0):start + 8] for start in range(-offset, len(families), 8)]
    chance.shuffle(runs)
    shuffled = [family for run in runs for family in run]
    return [shuffled[start:start + FAMILIES_PER_BATCH] for start in range(0, len(shuffled) - FAMILIES_PER_BATCH + 1, FAMILIES_PER_BATCH)]


def train() -> TopLayers:
    torch.manual_seed(0)
    chance, families, model = random.Random(0), read_families(), TopLayers()
    states = frozen_states([text for family in families for text in family.labels + family.menus + [ask for ask, _ in family.asks]])
    # An epoch shows each family about as many times as it takes to use all its phrasings.
    schedule = [batch for _ in range(2 * EPOCHS) for batch in batches(families, chance)]
    heads = [*model.menu.parameters(), *model.polarity.parameters()]
    optimizer = torch.optim.AdamW([{"params": model.layers.parameters()}, {"params": heads}])
    rates = torch.optim.lr_scheduler.OneCycleLR(optimizer, [2.5e-4, 1e-3], len(schedule), pct_start=0.1, anneal_strategy="linear", cycle_momentum=False)
    for step, batch in enumerate(schedule):
        loss = batch_loss(model, states, batch, chance)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        rates.step()
        if step % 40 == 0:
            print(f"step {step} of {len(schedule)}: loss {loss.item():.2f}", flush=True)
    return model.eval()


def export(model: TopLayers, path: Path) -> None:
    with tempfile.NamedTemporaryFile(suffix=".onnx") as exact:
        torch.onnx.export(model, (torch.zeros(1, 5, WIDTH),), exact.name, input_names=["tokens"], output_names=["meaning", "menu", "polarity"],
                          dynamic_axes={"tokens": {1: "length"}}, opset_version=17, dynamo=False)
        # Seven bits, because a CPU without VNNI overflows on eight.
        quantize_dynamic(exact.name, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True, extra_options={"MatMulConstBOnly": True})


if __name__ == "__main__":
    export(train(), Path(sys.argv[1]))
