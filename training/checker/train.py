"""Trains the checker and writes it as ONNX: python -m checker.train LESSONS CALIBRATION WEIGHTS [MINUTES]"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

from checker.lessons import ANSWERS, Batch, Lesson, Lessons
from checker.model import Checker
from harm.train import export
from reader.encoder import NEVER

MINUTES, BATCH, RATE, WARM_UP, REPORTS = 40.0, 32, 2e-4, 0.03, 6
# How often a lesson of each kind is shown, against the rest. Mismatches that were written as such are few, and hard.
WEIGHTS = {"slip": 0.6, "sibling": 0.6, "incomplete": 0.5, "unasked": 1.5}
# The same by the index of its topic. A literal is mostly easy, and a record with no rival always is.
TOPIC_WEIGHTS = {5: 0.6, 6: 0.15}
# The share of mismatches that the threshold lets through.
ACCEPTED = 0.012


def agreement(model: Checker, batch: Batch) -> Tensor:
    """For each lesson, the logarithm of the probability that all its answers fit."""
    answers = model.logits(batch.tokens, batch.tags, batch.likeness, batch.mask).log_softmax(1)
    fits = answers.masked_fill(~batch.fitting, NEVER).logsumexp(1)
    return torch.zeros(len(batch.holds)).index_add(0, batch.owners, fits)


def loss(model: Checker, batch: Batch) -> Tensor:
    agrees = agreement(model, batch)
    return -torch.where(batch.holds, agrees, (1e-5 - agrees.clamp(max=0).expm1()).log()).mean()


def weight(lesson: Lesson) -> float:
    first = lesson.sheets[0]
    has_a_direction = len(lesson.sheets) == 1 and any(first.fitting[ANSWERS.index("On") : ANSWERS.index("Down") + 1])
    return WEIGHTS.get(lesson.kind, 1) * TOPIC_WEIGHTS.get(first.tags[0][1], 1) * (2.5 if has_a_direction else 1)


def batches(lessons: Lessons) -> Iterator[Batch]:
    """Lessons of about one length go together, which saves padding."""
    chance, open_lessons = random.Random(0), [lesson for lesson in lessons.all if lesson.sheets]
    while True:
        drawn = [each for each in open_lessons for _ in range(int(weight(each) + chance.random()))]
        drawn.sort(key=lambda lesson: len(lesson.sheets[0].rows) + chance.gauss(0, 5))
        starts = range(0, len(drawn), BATCH)
        for start in chance.sample(starts, len(starts)):
            yield lessons.batch(drawn[start : start + BATCH])


@torch.no_grad()
def report(model: Checker, calibration: Lessons) -> None:
    scored: list[tuple[float, Lesson]] = [(0.0, lesson) for lesson in calibration.all if not lesson.sheets]
    open_lessons = [lesson for lesson in calibration.all if lesson.sheets]
    for start in range(0, len(open_lessons), BATCH):
        some = open_lessons[start : start + BATCH]
        scored += zip(agreement(model, calibration.batch(some)).exp().tolist(), some, strict=True)
    wrong = sorted((score for score, lesson in scored if not lesson.holds), reverse=True)
    threshold = wrong[int(ACCEPTED * len(wrong))]
    refused = [score <= threshold for score, lesson in scored if lesson.holds]
    accepted = Counter(lesson.kind for score, lesson in scored if score > threshold and not lesson.holds)
    print(f"above {threshold:.3f}, it refuses {sum(refused) / len(refused):.1%} and accepts {dict(accepted)}", flush=True)


def train(lessons: Lessons, calibration: Lessons, minutes: float) -> Checker:
    torch.manual_seed(0)
    model, start, reported = Checker().eval(), time.process_time(), 0
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    for step, batch in enumerate(batches(lessons)):
        progress = (time.process_time() - start) / 60 / minutes
        if int(progress * REPORTS) > reported:
            reported += 1
            print(f"after {step * BATCH} lessons, ", end="")
            report(model, calibration)
            torch.save(model.state_dict(), "/tmp/les/mid.pt")
        if progress >= 1:
            break
        optimizer.param_groups[0]["lr"] = RATE * min(progress / WARM_UP, 1 - progress)
        optimizer.zero_grad()
        loss(model, batch).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
    return model


def main(lessons: Path, calibration: Path, weights: Path, minutes: float) -> None:
    torch.set_num_threads(1)
    known = Lessons(lessons)
    model = train(known, Lessons(calibration), minutes)
    torch.save(model.state_dict(), lessons.with_suffix(".pt"))
    sample = known.batch(known.all[:1])
    inputs = {"tokens": sample.tokens, "tags": sample.tags, "likeness": sample.likeness}
    export(model, weights, ["answers"], inputs)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), float(sys.argv[4]) if sys.argv[4:] else MINUTES)
