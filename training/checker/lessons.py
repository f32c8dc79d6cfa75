"""Batches to learn from, each with its loss."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn import functional

from listener.messages import KINDS, Filler, Message, Template, requests, written

from . import contests
from .contests import Contest
from .network import DEVICE, Checker, tokenizer

BATCH_TOKENS = 1100
# Examples are sorted by length so many at a time, so that a batch needs little padding.
SORTED = 300
# The shares of the messages that are the reader's requests, and that are a value with no word around it.
REQUESTS, BARE_VALUES = 0.22, 0.05

Example = TypeVar("Example")
Texts = list[list[int]]
Lesson = Callable[[Checker], Tensor]


def batches(examples: Iterator[tuple[Example, Texts]], chance: Random) -> Iterator[list[tuple[Example, Texts]]]:
    while True:
        made: list[list[tuple[Example, Texts]]] = [[]]
        for example in sorted(islice(examples, SORTED), key=lambda example: max(map(len, example[1]))):
            if sum(len(ids) for _, texts in made[-1] for ids in texts) > BATCH_TOKENS:
                made.append([])
            made[-1].append(example)
        yield from chance.sample(made, len(made))


def contest_loss(batch: list[tuple[Contest, Texts]], model: Checker) -> Tensor:
    """Each verdict should be right by itself, and the right deed should win."""
    verdicts = model([ids for _, texts in batch for ids in texts]).verdicts
    is_right = [float(entry is contest.right) for contest, _ in batch for entry in contest.entries]
    loss = functional.binary_cross_entropy_with_logits(verdicts, verdicts.new_tensor(is_right), reduction="sum")
    for (contest, _), own in zip(batch, verdicts.split([len(texts) for _, texts in batch]), strict=True):
        loss = loss - own.log_softmax(0)[0] if contest.right else loss
    return loss / len(verdicts)


def from_contests(supply: Iterator[Contest], chance: Random) -> Iterator[Lesson]:
    encoded = ((contest, [tokenizer().encode(*entry).ids for entry in contest.entries]) for contest in supply)
    return (partial(contest_loss, batch) for batch in batches(encoded, chance))


def marked(message: Message) -> list[bool]:
    offsets = tokenizer().encode(message.text).offsets
    return [any(low < end and start < high for low, high in message.marks) for start, end in offsets]


def message_loss(batch: list[tuple[Message, Texts]], model: Checker) -> Tensor:
    _, kinds, marks = model([ids for _, (ids,) in batch])
    right_kinds = torch.tensor([KINDS.index(message.kind) for message, _ in batch], device=DEVICE)
    right_marks = marks.new_tensor([mark for message, _ in batch for mark in marked(message)])
    of_kinds = functional.cross_entropy(kinds, right_kinds, label_smoothing=0.02)
    return of_kinds + 3 * functional.binary_cross_entropy_with_logits(marks, right_marks)


def from_messages(chance: Random) -> Iterator[Lesson]:
    filler = Filler(chance)
    orders, templates = ([one for one in source if not one.is_held_out] for source in (requests(), written()))
    sources, shares = [orders, [Template("reply", "[{value}]")], templates], [REQUESTS, BARE_VALUES]

    def messages() -> Iterator[tuple[Message, Texts]]:
        while True:
            message = filler.fill(chance.choice(chance.choices(sources, [*shares, 1 - sum(shares)])[0]))
            yield message, [tokenizer().encode(message.text).ids]

    return (partial(message_loss, batch) for batch in batches(messages(), chance))


def lessons(proposals: Path, chance: Random) -> Iterator[tuple[str, Lesson]]:
    subjects = {
        "contrasts": (8, from_contests(contests.of_contrasts(chance), chance)),
        "controls": (72, from_contests(contests.of_controls(chance), chance)),
        "commands": (9, from_contests(contests.of_commands(proposals, chance), chance)),
        "questions": (4, from_contests(contests.of_questions(chance), chance)),
        "messages": (7, from_messages(chance)),
    }
    while True:
        (subject,) = chance.choices(list(subjects), [share for share, _ in subjects.values()])
        yield subject, next(subjects[subject][1])
