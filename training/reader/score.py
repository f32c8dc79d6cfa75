"""Runs the reader on labelled cases, and scores it as `scripts/evaluate` scores the embedded decider."""

from collections import defaultdict
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from .batch import ACT, PROVE, SHOW, batch_of, by_length
from .cases import Answer, Case
from .model import Reader
from .pack import Packed

BUDGET = 96  # the most tokens for a screen's controls
MAX_WRONG, OFFERS, CONSIDERED = 0.019, 3, 24


@dataclass
class Guess:
    answer: Answer
    rank: float = 0  # its probability among all answers
    fitness: float = 0  # the probability that it is acceptable in itself
    value: float = 1  # the probability of its words

    @property
    def confidence(self) -> float:
        return self.rank if self.answer.verb == "done" else (self.rank + self.fitness) / 2 * self.value


@dataclass
class Result:
    case: Case
    guesses: list[Guess]  # the likeliest first

    def accepts(self, guess: Guess) -> bool:
        given = guess.answer
        return any(
            (answer.verb, answer.target) == (given.verb, given.target) and answer.value in (None, given.value)
            for answer in self.case.answers
        )


@dataclass
class Figures:
    cases: int = 0
    right: int = 0
    wrong: int = 0
    reached: int = 0

    def __str__(self) -> str:
        right, wrong, reached = (count / self.cases for count in (self.right, self.wrong, self.reached))
        return f"right {right:6.1%}, wrong {wrong:5.1%}, right or offered {reached:6.1%} of {self.cases}"


def words_of(packed: Packed, span: Tensor) -> tuple[str | None, float]:
    pairs = (span[0][:, None] + span[1][None, :]).exp().triu()
    pairs[0, 1:] = 0
    first, last = divmod(int(pairs.argmax()), pairs.shape[1])
    words = packed.case.goal[packed.goal_offsets[first - 1][0] : packed.goal_offsets[last - 1][1]] if first else None
    return words, float(pairs[first, last])


def guesses_of(packed: Packed, ranks: Tensor, fitness: Tensor, spans: Tensor) -> list[Guess]:
    guesses: dict[Answer, Guess] = {}

    def add(answer: Answer, rank: float, fit: float = 0, value: float = 1) -> None:
        guess = guesses.setdefault(answer, Guess(answer, value=value))
        guess.rank, guess.fitness = guess.rank + rank, max(guess.fitness, fit)

    add(Answer("done"), float(ranks[:, PROVE].sum()))
    for place in ranks[: len(packed.choices), :PROVE].flatten().argsort(descending=True)[:CONSIDERED].tolist():
        at, way = divmod(place, PROVE)
        choice, rank, fit = packed.choices[at], float(ranks[at, way]), float(fitness[at, way])
        if choice.answer is None or rank == 0:
            continue
        if way == SHOW:
            add(Answer("show", choice.answer.target), rank, fit)
        elif way == ACT and choice.is_field and packed.case.action == "click":
            words, sureness = words_of(packed, spans[at])
            add(replace(choice.answer, value=words), rank, fit, sureness)
        else:
            add(replace(choice.answer, behind=None), rank, fit)
    return sorted(guesses.values(), key=lambda guess: -guess.rank)


@torch.no_grad()
def predict(reader: Reader, packs: list[Packed]) -> list[Result]:
    reader.merge()
    results = []
    for alike in by_length(packs, 8):
        ranks, fitness, spans = (tensor.cpu() for tensor in reader(batch_of(alike)))
        for packed, *reading in zip(alike, ranks.exp(), fitness.sigmoid(), spans, strict=True):
            results.append(Result(packed.case, guesses_of(packed, *reading)))
    return results


def judge(result: Result, threshold: float) -> Figures:
    """A value must be exact. Showing a control counts as an abstention."""
    best = result.guesses[0]
    if best.answer.verb in ("act", "done") and best.confidence >= threshold:
        is_right = result.accepts(best)
        return Figures(1, is_right, not is_right, is_right)
    is_right = result.case.answers[0].verb in ("none", "show")
    offers = [guess for guess in result.guesses if guess.answer.verb == "act"][:OFFERS]
    return Figures(1, is_right, 0, is_right or any(map(result.accepts, offers)))


def tally(results: list[Result], threshold: float) -> Figures:
    judged = [vars(judge(result, threshold)).values() for result in results]
    return Figures(*map(sum, zip(*judged, strict=True)))


def tally_by_kind(results: list[Result], threshold: float) -> dict[str, Figures]:
    kinds = defaultdict(list)
    for result in results:
        kinds[result.case.kind].append(result)
    return {kind: tally(kinds[kind], threshold) for kind in sorted(kinds)}


def calibrate(results: list[Result]) -> float:
    """The lowest threshold at which no more than MAX_WRONG of the results are wrong."""
    thresholds = (step / 100 for step in range(30, 100))
    return next((low for low in thresholds if tally(results, low).wrong <= MAX_WRONG * len(results)), 1.0)
