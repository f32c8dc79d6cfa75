"""The reader: one encoder that points at a choice on a screen, tells what a message is, and checks a command."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .base import WIDTH
from .batch import Batch
from .encoder import NEVER, Weights
from .likeness import MEASURES
from .messages import KINDS
from .pack import GOAL_AT, TAG, TAGS
from .texts import Texts
from .trunk import Trunk

LIKENESS, HIDDEN, SPAN_WIDTH = 96, 192, 48
# The share of each right answer's probability that is spread over the rest, so that none is learned by heart.
SMOOTHING = 0.01


class Reading(NamedTuple):
    """Each is indexed by case and then by choice."""

    ranks: Tensor  # log probabilities, in one softmax, of acting on it, showing it, and taking it as proof of "done"
    fitness: Tensor  # logits of whether acting on it, and showing it, is acceptable in itself
    spans: Tensor  # log probabilities of its value's first and last token, where 0, the goal's marker, is no value


class Notes(NamedTuple):
    """Logits on a sequence that holds no screen."""

    kinds: Tensor  # of a message
    marks: Tensor  # by token: whether it is among the words that matter
    faults: Tensor  # by token: whether the item that it starts is what is wrong with a command


def normalised(scores: Tensor, allowed: Tensor) -> Tensor:
    """One softmax over all the ways to point at all of a case's choices."""
    return scores.masked_fill(~allowed, NEVER).flatten(1).log_softmax(1).view_as(scores)


class Reader(nn.Module):
    def __init__(self, base: Weights) -> None:
        super().__init__()
        self.trunk = Trunk(base)
        self.tags = nn.Embedding(len(TAGS), WIDTH, padding_idx=0)
        nn.init.normal_(self.tags.weight[1:], std=0.01)
        # An item's likeness to the request goes into its tokens, and also past the encoder.
        self.likeness = nn.Sequential(nn.Linear(MEASURES, LIKENESS), nn.GELU())
        self.to_tokens, self.to_hidden = nn.Linear(LIKENESS, WIDTH, bias=False), nn.Linear(LIKENESS, HIDDEN)
        nn.init.zeros_(self.to_tokens.weight)
        self.hidden, self.score = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, 6)
        self.asks, self.words = nn.Linear(WIDTH, 2 * SPAN_WIDTH), nn.Linear(WIDTH, 2 * SPAN_WIDTH)
        self.kinds, self.notes = nn.Linear(WIDTH, len(KINDS)), nn.Linear(WIDTH, 2)

    def states(self, vectors: Tensor, tags: Tensor, likeness: Tensor, is_token: Tensor | None) -> Tensor:
        # A product with one-hot rows has a much cheaper gradient than a look-up.
        tagged = (tags[..., None] == torch.arange(1, len(TAGS), device=vectors.device)).float().sum(2)
        added = tagged @ self.tags.weight[1:] + 0.1 * self.to_tokens(self.likeness(likeness))
        return self.trunk(vectors + added, is_token)

    def forward(self, batch: Batch) -> Reading:
        return self.point(self.states(self.trunk.vectors_of(batch.ids), batch.tags, batch.likeness, batch.is_token), batch)

    def point(self, states: Tensor, batch: Batch) -> Reading:
        places = torch.arange(batch.allowed.shape[1], device=states.device)
        owns = (batch.owner[:, None, :] == places[None, :, None]).float()
        pooling = owns / owns.sum(2, keepdim=True).clamp(min=1)
        choices = pooling @ states
        hidden = functional.gelu(self.hidden(choices) + self.to_hidden(pooling @ self.likeness(batch.likeness)))
        scores, fitness, wants_on = (2 * self.score(hidden)).split([3, 2, 1], 2)
        # It says which state is wanted, and whether that holds already is worked out here rather than learned.
        state = batch.tags[..., 1:2]
        is_met = wants_on * (pooling @ ((state == TAG["on"]).float() - (state == TAG["off"]).float()))
        ranks = normalised(scores + is_met * is_met.new_tensor([-1, 0, 1]), batch.allowed)
        fitness = fitness - is_met * is_met.new_tensor([1, 0]) - 3

        goal = self.words(states[:, GOAL_AT - 1 : GOAL_AT + batch.longest_goal])
        ends = zip(self.asks(choices).split(SPAN_WIDTH, 2), goal.split(SPAN_WIDTH, 2), strict=True)
        spans = torch.stack([asks @ words.transpose(1, 2) for asks, words in ends], 2)
        is_past_goal = torch.arange(spans.shape[3], device=states.device)[None, :] > batch.goal_length[:, None]
        return Reading(ranks, fitness, spans.masked_fill(is_past_goal[:, None, None, :], NEVER).log_softmax(3))

    def note(self, states: Tensor) -> Notes:
        return Notes(4 * self.kinds(states[:, 0]), *(4 * self.notes(states)).unbind(2))

    def read_texts(self, texts: Texts) -> Notes:
        likeness = torch.zeros(*texts.ids.shape, MEASURES, device=texts.ids.device)
        return self.note(self.states(self.trunk.vectors_of(texts.ids), texts.tags, likeness, texts.is_token))


def missed(ranks: Tensor, wanted: Tensor) -> Tensor:
    return -(ranks.masked_fill(~wanted, NEVER).flatten(1).logsumexp(1) * wanted.flatten(1).any(1)).mean()


def spread(ranks: Tensor, allowed: Tensor) -> Tensor:
    return -((ranks * allowed).flatten(1).sum(1) / allowed.flatten(1).sum(1)).mean()


def screen_loss(reading: Reading, batch: Batch) -> Tensor:
    right, allowed = batch.right[..., :2].float(), batch.allowed[..., :2].float()
    unfit = functional.binary_cross_entropy_with_logits(reading.fitness, right, allowed, reduction="sum")
    misread = functional.nll_loss(reading.spans.flatten(0, 2), batch.spans.flatten(), reduction="sum")
    pointing = 0.9 * missed(reading.ranks, batch.right) + 0.1 * missed(reading.ranks, batch.best)
    return pointing + SMOOTHING * spread(reading.ranks, batch.allowed) + (0.3 * unfit + 0.5 * misread) / len(right)


def message_loss(notes: Notes, texts: Texts) -> Tensor:
    of_marks = functional.binary_cross_entropy_with_logits(notes.marks, texts.right.float(), texts.allowed.float())
    return functional.cross_entropy(notes.kinds, texts.kinds, label_smoothing=2 * SMOOTHING) + 6 * of_marks


def command_loss(notes: Notes, texts: Texts) -> Tensor:
    ranks = normalised(notes.faults, texts.allowed)
    verdict = torch.where(texts.right[:, :1], texts.right, texts.allowed)
    verdict[:, 0] = texts.right[:, 0]
    return 0.7 * missed(ranks, verdict) + 0.3 * missed(ranks, texts.right) + SMOOTHING * spread(ranks, texts.allowed)
