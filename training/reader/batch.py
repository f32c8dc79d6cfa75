"""Pads packed cases into tensors, with the answers that each should get."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from .cases import UNKNOWN, UNSAID, Answer
from .encoder import DEVICE
from .likeness import MEASURES, OF_CASE, OF_ITEM
from .pack import TAGS, Choice, Packed

# The ways to point at a choice.
ACT, SHOW, PROVE = 0, 1, 2
UNLABELLED = -100
SUMMARY = len(TAGS) + OF_ITEM + OF_CASE


@dataclass
class Batch:
    # By case and token.
    ids: Tensor
    tags: Tensor
    likeness: Tensor
    owner: Tensor
    is_token: Tensor
    # By case and choice, its tags and its likeness.
    summary: Tensor
    # By case, choice and way to point.
    allowed: Tensor
    right: Tensor
    best: Tensor
    # By case and choice, the first and the last token of the value. For "none" those are the subject's.
    spans: Tensor
    goal_length: Tensor


def ways(answer: Answer, choice: Choice) -> list[int]:
    """The ways of pointing at `choice` that give `answer`. A field's value is pointed at separately."""
    given = choice.answer
    if answer.verb in ("none", "done"):
        return [ACT] if given == answer else [PROVE] if answer.verb == "done" and choice.can_prove else []
    if given is None or given.target != answer.target or given.behind not in (None, answer.behind):
        return []
    if answer.verb == "show":
        return [SHOW] if choice.can_show else []
    return [ACT] if choice.is_field or answer.value in (None, UNKNOWN, given.value or UNSAID) else []


def span_of(packed: Packed, value: str | None) -> tuple[int, int]:
    if not value:
        return 0, 0
    goal = packed.case.goal
    starts = [at for at in range(len(goal)) if goal.startswith(value, at)]
    if not starts:
        return UNLABELLED, UNLABELLED
    whole = [at for at in starts if not goal[at - 1 : at].isalnum() and not goal[at + len(value) :][:1].isalnum()]
    first = (whole or starts)[-1]
    inside = [
        at + 1 for at, (start, end) in enumerate(packed.goal_offsets) if end > first and start < first + len(value)
    ]
    return (inside[0], inside[-1]) if inside else (UNLABELLED, UNLABELLED)


def batch_of(packs: list[Packed]) -> Batch:
    # Few distinct lengths, because the processor's kernels are compiled and cached for each shape.
    by_token = len(packs), -(-max(len(packed.ids) for packed in packs) // 16) * 16
    by_choice = len(packs), max(len(packed.choices) for packed in packs)
    ids, tags, owner = np.zeros(by_token, np.int64), np.zeros((*by_token, 3), np.int64), np.full(by_token, -1)
    likeness, is_token = np.zeros((*by_token, MEASURES), np.float32), np.zeros(by_token, bool)
    allowed, right, best = (np.zeros((*by_choice, 3), bool) for _ in range(3))
    spans = np.full((*by_choice, 2), UNLABELLED)
    summary = np.zeros((*by_choice, SUMMARY), np.float32)
    for row, packed in enumerate(packs):
        filled = row, slice(len(packed.ids))
        ids[filled], tags[filled], owner[filled] = packed.ids, packed.tags, packed.owner
        likeness[filled], is_token[filled] = packed.likeness, True
        for at, choice in enumerate(packed.choices):
            marker = packed.owner.index(at)
            summary[row, at, list(packed.tags[marker])] = 1
            summary[row, at, len(TAGS) :] = packed.likeness[marker, : OF_ITEM + OF_CASE]
            allowed[row, at] = choice.answer is not None, choice.can_show, choice.can_prove
            for number, answer in enumerate(packed.case.answers):
                for way in ways(answer, choice):
                    right[row, at, way] = True
                    best[row, at, way] |= number == 0
                    if choice.is_field and way == ACT and packed.case.action == "click":
                        spans[row, at] = span_of(packed, answer.value)
        spans[row, 0] = span_of(packed, packed.case.subject)
        # Where the shortlist has cut every right answer, the best that is left is to abstain.
        right[row, 0, ACT] |= not right[row].any()
    goal_length = np.array([len(packed.goal_offsets) for packed in packs])
    arrays = ids, tags, likeness, owner, is_token, summary, allowed, right, best, spans, goal_length
    return Batch(*(torch.from_numpy(array).to(DEVICE) for array in arrays))


def by_length(packs: list[Packed], size: int) -> Iterator[list[Packed]]:
    ordered = sorted(packs, key=lambda packed: len(packed.ids))
    return (ordered[start : start + size] for start in range(0, len(ordered), size))
