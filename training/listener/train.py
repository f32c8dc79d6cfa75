"""Trains the listener and writes it as ONNX: python -m listener.train WEIGHTS [STEPS]"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from harm.runtime import Base, encoder, open_session
from harm.train import export
from listener.messages import KINDS, Filler, Message, Template, requests, written

WIDTH = encoder.WIDTH
STEPS, BATCH, LAYERS = 3000, 64, 2
# The shares of a batch that are the reader's requests, and that are a value with no word around it.
REQUESTS, BARE_VALUES = 0.22, 0.05
# The decider goes by the listener from this probability on.
SURE = 0.8


class Listener(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(encoder.Layer(encoder.FIRST_TRAINED_LAYER + index) for index in range(LAYERS))
        self.kind, self.mark = nn.Linear(WIDTH, len(KINDS)), nn.Linear(WIDTH, 1)

    def logits(self, tokens: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        for layer in self.layers:
            tokens = layer(tokens, mask)
        pooled = tokens.mean(0, keepdim=True) if mask is None else encoder.mean_pool(tokens, mask)
        return self.kind(pooled).float(), self.mark(tokens).float().reshape(-1)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        kinds, marks = self.logits(tokens.reshape(-1, WIDTH), None)
        return kinds.softmax(-1), marks.sigmoid()


def marked(base: Base, message: Message) -> list[bool]:
    offsets = base.tokenizer.encode(message.text).offsets
    return [end > start and any(low <= start < high for low, high in message.marks) for start, end in offsets]


def loss(model: Listener, base: Base, batch: list[Message]) -> Tensor:
    tokens, mask = encoder.pack([torch.from_numpy(base.states(message.text)[0]) for message in batch])
    with torch.autocast("cpu", torch.bfloat16, enabled=encoder.HAS_BFLOAT):
        kinds, marks = model.logits(tokens, mask)
    right_kinds = torch.tensor([KINDS.index(message.kind) for message in batch])
    right_marks = torch.tensor([float(mark) for message in batch for mark in marked(base, message)])
    of_kinds = functional.cross_entropy(kinds, right_kinds, label_smoothing=0.02)
    return of_kinds + 3 * functional.binary_cross_entropy_with_logits(marks, right_marks)


def batches(templates: list[Template]) -> Iterator[list[Message]]:
    chance = random.Random(0)
    filler, orders = Filler(chance), [order for order in requests() if not order.is_held_out]
    sources = [orders, [Template("reply", "[{value}]")], templates]
    shares = [REQUESTS, BARE_VALUES, 1 - REQUESTS - BARE_VALUES]
    while True:
        yield [filler.fill(chance.choice(source)) for source in chance.choices(sources, shares, k=BATCH)]


def train(base: Base, templates: list[Template], steps: int) -> Listener:
    torch.manual_seed(0)
    model = Listener()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 5e-4, steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    for step, batch in zip(range(1, steps + 1), batches(templates), strict=False):
        missed = loss(model, base, batch)
        optimizer.zero_grad()
        missed.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        rates.step()
        if step % 100 == 0:
            print(f"step {step} of {steps}: loss {missed.item():.3f}", flush=True)
    model.eval()
    return model


def report(name: str, weights: Path, base: Base, templates: list[Template]) -> None:
    session, filler, counts = open_session(weights), Filler(random.Random(1)), Counter[str]()
    for message in map(filler.fill, templates):
        kinds, marks = session.run(None, {"tokens": base.states(message.text)})
        is_right = KINDS[kinds.argmax()] == message.kind
        counts["unsure" if kinds.max() < SURE else "right" if is_right else "wrong"] += 1
        counts["marked exactly"] += (marks > 0.5).tolist() == marked(base, message)
    shares = ", ".join(f"{key} {count / len(templates):.1%}" for key, count in sorted(counts.items()))
    print(f"{len(templates)} held-out {name}: {shares}")


def main(weights: Path, steps: int) -> None:
    torch.set_num_threads(1)
    base, templates = Base(), written()
    model = train(base, [template for template in templates if not template.is_held_out], steps)
    export(model, weights, ["kinds", "marks"])
    report("messages", weights, base, [template for template in templates if template.is_held_out])
    report("orders", weights, base, [order for order in requests() if order.is_held_out])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else STEPS)
