"""A small network that ranks the choices by likeness and tags alone, with no words. The reader learns what it misses.

A step of it costs about a hundredth of the reader's, so it learns from each case many times over.
"""

from collections import deque
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from .batch import SUMMARY, Batch
from .encoder import NEVER

HIDDEN, REMEMBERED, CASES_PER_STEP = 96, 100_000, 128


def normalised(scores: Tensor, allowed: Tensor) -> Tensor:
    """One softmax over all the ways to point at all of a case's choices."""
    return scores.masked_fill(~allowed, NEVER).flatten(1).log_softmax(1).view_as(scores)


def missed(ranks: Tensor, wanted: Tensor) -> Tensor:
    return -(ranks.masked_fill(~wanted, NEVER).flatten(1).logsumexp(1) * wanted.flatten(1).any(1)).sum()


class Prior(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Sequential(nn.Linear(SUMMARY, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN))
        self.own, self.rivals = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, HIDDEN)
        self.score, self.direct = nn.Linear(HIDDEN, 3), nn.Linear(SUMMARY, 3)

    def forward(self, summary: Tensor, allowed: Tensor) -> Tensor:
        read = self.read(summary).relu()
        pooled = functional.dropout((read * allowed.any(2, keepdim=True)).amax(1, keepdim=True), 0.2, self.training)
        return normalised(self.score((self.own(read) + self.rivals(pooled)).relu()) + self.direct(summary), allowed)


class Rehearsal:
    """Trains the prior on the cases that have been drawn so far."""

    def __init__(self, prior: Prior, chance: Random) -> None:
        self.prior, self.chance = prior.eval(), chance
        self.optimizer = torch.optim.AdamW(prior.parameters(), weight_decay=0.1, fused=True)
        self.cases: deque[tuple[Tensor, ...]] = deque(maxlen=REMEMBERED)

    def remember(self, batch: Batch) -> None:
        self.cases.extend(zip(batch.summary.half(), batch.allowed, batch.right, strict=True))

    def train(self, steps: int, rate: float) -> None:
        self.prior.train()
        self.optimizer.param_groups[0]["lr"] = rate
        for _ in range(steps):
            columns = zip(*self.chance.choices(self.cases, k=CASES_PER_STEP), strict=True)
            summary, allowed, right = (pad_sequence(list(column), batch_first=True) for column in columns)
            self.optimizer.zero_grad()
            (missed(self.prior(summary.float(), allowed), right) / CASES_PER_STEP).backward()
            self.optimizer.step()
        self.prior.eval()
