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
from listener.questions import Screen, screens

WIDTH = encoder.WIDTH
STEPS, BATCH, LAYERS = 4000, 64, 3
# The shares of a batch that are the reader's requests, and that are a value with no word around it.
REQUESTS, BARE_VALUES = 0.22, 0.05
# The decider goes by the listener from this probability on.
SURE = 0.8
# Every so many steps also train on questions, of so many screens.
QUESTIONS_EVERY, SCREENS, QUESTIONS_PER_SCREEN = 3, 8, 6
# A label's logit is its cosine with the question, less the second, times the first. The decider has the same numbers.
SHARPNESS, LIKENESS_OF_NONE = 15.0, 0.45


class Listener(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(encoder.Layer(encoder.FIRST_TRAINED_LAYER + index) for index in range(LAYERS))
        self.kind, self.mark = nn.Linear(WIDTH, len(KINDS)), nn.Linear(WIDTH, 1)
        self.topic = nn.Linear(WIDTH, WIDTH, bias=False)
        nn.init.eye_(self.topic.weight)

    def logits(self, tokens: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
        for layer in self.layers:
            tokens = layer(tokens, mask)
        pooled = tokens.mean(0, keepdim=True) if mask is None else encoder.mean_pool(tokens, mask)
        return self.kind(pooled).float(), self.mark(tokens).float().reshape(-1), self.topic(pooled).float()

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        kinds, marks, topic = self.logits(tokens.reshape(-1, WIDTH), None)
        return kinds.softmax(-1), marks.sigmoid(), topic


def marked(base: Base, message: Message) -> list[bool]:
    offsets = base.tokenizer.encode(message.text).offsets
    return [end > start and any(low <= start < high for low, high in message.marks) for start, end in offsets]


def hear(model: Listener, base: Base, texts: list[str]) -> tuple[Tensor, Tensor, Tensor]:
    tokens, mask = encoder.pack([torch.from_numpy(base.states(text)[0]) for text in texts])
    with torch.autocast("cpu", torch.bfloat16, enabled=encoder.HAS_BFLOAT):
        return model.logits(tokens, mask)


def answer_logits(questions: Tensor, labels: Tensor) -> Tensor:
    """For each question, a logit for each label and a last one for none."""
    cosines = functional.normalize(questions) @ functional.normalize(labels).T
    return functional.pad(SHARPNESS * (cosines - LIKENESS_OF_NONE), (0, 1))


def question_loss(model: Listener, base: Base, batch: list[Screen], chance: random.Random) -> Tensor:
    asked = [chance.sample(screen.questions, QUESTIONS_PER_SCREEN) for screen in batch]
    groups = [screen.labels for screen in batch] + [[question for question, _ in some] for some in asked]
    topics = hear(model, base, [text for group in groups for text in group])[2].split([len(group) for group in groups])
    losses = [
        functional.cross_entropy(answer_logits(questions, labels), torch.tensor([answer for _, answer in some]))
        for labels, questions, some in zip(topics, topics[len(batch) :], asked, strict=False)
    ]
    return torch.stack(losses).mean()


def loss(model: Listener, base: Base, batch: list[Message]) -> Tensor:
    kinds, marks, _ = hear(model, base, [message.text for message in batch])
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
    model, chance, labelled = Listener(), random.Random(0), screens(held_out=False)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 3.5e-4, steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    for step, batch in zip(range(1, steps + 1), batches(templates), strict=False):
        missed = loss(model, base, batch)
        if step % QUESTIONS_EVERY == 0:
            missed = missed + question_loss(model, base, chance.sample(labelled, SCREENS), chance)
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
        kinds, marks, _ = session.run(None, {"tokens": base.states(message.text)})
        is_right = KINDS[kinds.argmax()] == message.kind
        counts["unsure" if kinds.max() < SURE else "right" if is_right else "wrong"] += 1
        counts["marked exactly"] += (marks > 0.5).tolist() == marked(base, message)
    shares = ", ".join(f"{key} {count / len(templates):.1%}" for key, count in sorted(counts.items()))
    print(f"{len(templates)} held-out {name}: {shares}")


def report_answers(weights: Path, base: Base) -> None:
    session, counts, labelled = open_session(weights), Counter[str](), screens(held_out=True)

    def topics(texts: list[str]) -> Tensor:
        return torch.cat([torch.from_numpy(session.run(["topic"], {"tokens": base.states(text)})[0]) for text in texts])

    for screen in labelled:
        odds = answer_logits(topics([question for question, _ in screen.questions]), topics(screen.labels)).softmax(1)
        for (_, answer), own in zip(screen.questions, odds[:, :-1], strict=True):
            group = "unanswerable" if answer == len(screen.labels) else "answerable"
            counts[f"{group} {'unsure' if own.max() < SURE else 'right' if own.argmax() == answer else 'wrong'}"] += 1
    print(f"{counts.total()} held-out questions: {dict(sorted(counts.items()))}")


def main(weights: Path, steps: int) -> None:
    torch.set_num_threads(1)
    base, templates = Base(), written()
    model = train(base, [template for template in templates if not template.is_held_out], steps)
    export(model, weights, ["kinds", "marks", "topic"])
    report("messages", weights, base, [template for template in templates if template.is_held_out])
    report("orders", weights, base, [order for order in requests() if order.is_held_out])
    report_answers(weights, base)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else STEPS)
