"""The reader: a pretrained encoder with low-rank changes, which points at a choice and at the words to enter."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batch import Batch
from .encoder import LAYERS, NEVER, PARTS, PRECISION, WIDTH, Weights, encode, is_norm
from .likeness import MEASURES
from .pack import GOAL_AT, TAG, TAGS
from .prior import Prior, missed, normalised

RANK, HIDDEN, SPAN_WIDTH = 32, 256, 64


class LowRankLinear(torch.autograd.Function):
    """Multiplies by a weight that already holds `up @ down`, and never forms the gradient of the whole weight."""

    @staticmethod
    def forward(context: Any, tokens: Tensor, merged: Tensor, bias: Tensor, up: Tensor, down: Tensor) -> Tensor:
        context.save_for_backward(tokens, merged, up.to(PRECISION), down.to(PRECISION))
        return functional.linear(tokens, merged, bias.to(PRECISION))

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor | None, ...]:
        tokens, merged, up, down = context.saved_tensors
        return slope @ merged, None, slope.sum(0), ((down @ tokens.T) @ slope).T, (slope @ up).T @ tokens


class Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        outputs, inputs = weight.shape
        self.frozen, self.merged = weight.to(PRECISION), weight.to(PRECISION)
        self.bias = nn.Parameter(bias.clone())
        self.down = nn.Parameter(torch.randn(RANK, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def merge(self) -> None:
        self.merged = torch.addmm(self.frozen, self.up.detach().to(PRECISION), self.down.detach().to(PRECISION))

    def as_plain(self) -> nn.Linear:
        plain = nn.Linear(*reversed(self.merged.shape))
        plain.load_state_dict({"weight": self.merged, "bias": self.bias})
        return plain

    def forward(self, tokens: Tensor) -> Tensor:
        return LowRankLinear.apply(tokens, self.merged, self.bias, self.up, self.down)


class Norm(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(weight.clone()), nn.Parameter(bias.clone())

    def forward(self, tokens: Tensor) -> Tensor:
        return functional.layer_norm(tokens, [WIDTH], self.weight.to(PRECISION), self.bias.to(PRECISION), 1e-12)


class Reading(NamedTuple):
    """Each is indexed by case and then by choice."""

    ranks: Tensor  # log probabilities, in one softmax, of acting on it, showing it, and taking it as proof of "done"
    fitness: Tensor  # logits of whether acting on it, and showing it, is acceptable in itself
    spans: Tensor  # log probabilities of its value's first and last token, where 0, the goal's marker, is no value


class Reader(nn.Module):
    """Its `state_dict` holds only what is learned. Call `merge` whenever that has changed."""

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.word_vectors, self.positions = weights["words"], weights["positions"]

        def part(name: str) -> nn.Module:
            return (Norm if is_norm(name) else Linear)(weights[f"{name}.weight"], weights[f"{name}.bias"])

        self.embedded = part("embedded")
        self.layers = nn.ModuleList(
            nn.ModuleDict({name: part(f"layers.{layer}.{name}") for name in PARTS}) for layer in range(LAYERS)
        )
        self.tags = nn.Embedding(len(TAGS), WIDTH, padding_idx=0)
        nn.init.normal_(self.tags.weight[1:], std=0.01)
        self.prior = Prior().eval()
        # An item's likeness to the request and the prior's view of it go into its tokens, and also past the encoder.
        self.likeness = nn.Sequential(nn.Linear(MEASURES + 3, 128), nn.GELU())
        self.to_tokens, self.to_hidden = nn.Linear(128, WIDTH), nn.Linear(128, HIDDEN)
        self.hidden, self.score = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, 6)
        for linear in (self.to_tokens, self.to_hidden):
            nn.init.zeros_(linear.weight)
            nn.init.zeros_(linear.bias)
        self.asks, self.words = nn.Linear(WIDTH, 2 * SPAN_WIDTH), nn.Linear(WIDTH, 2 * SPAN_WIDTH)

    def merge(self) -> None:
        for module in self.modules():
            if isinstance(module, Linear):
                module.merge()

    def words_of(self, batch: Batch) -> Tensor:
        return self.word_vectors[batch.ids] + self.positions[: batch.ids.shape[1]]

    def forward(self, batch: Batch) -> Reading:
        return self.read(self.words_of(batch), batch)

    def read(self, vectors: Tensor, batch: Batch) -> Reading:
        places = torch.arange(batch.allowed.shape[1], device=batch.ids.device)
        owns = (batch.owner[:, None, :] == places[None, :, None]).float()
        with torch.no_grad():
            prior = self.prior(batch.summary, batch.allowed)
        likeness = self.likeness(torch.cat([batch.likeness, owns.transpose(1, 2) @ (3 * (prior / 2).exp())], 2))
        # A product with one-hot rows has a much cheaper gradient than a look-up.
        tags = (batch.tags[..., None] == torch.arange(1, len(TAGS), device=vectors.device)).float().sum(2)
        with torch.autocast(vectors.device.type, PRECISION, enabled=torch.float32 != PRECISION):
            vectors = vectors + tags @ self.tags.weight[1:] + 0.1 * self.to_tokens(likeness)
        read = encode(vectors, batch.is_token, lambda name, tokens: self.get_submodule(name)(tokens)).float()

        pooling = owns / owns.sum(2, keepdim=True).clamp(min=1)
        choices = pooling @ read
        hidden = functional.gelu(self.hidden(choices) + self.to_hidden(pooling @ likeness))
        corrections, fitness, wants_on = self.score(hidden).split([3, 2, 1], 2)
        # It says which state is wanted, and whether that holds already is worked out here rather than learned.
        is_met = wants_on * (batch.summary[..., TAG["on"], None] - batch.summary[..., TAG["off"], None])
        corrections = corrections + is_met * is_met.new_tensor([-1, 0, 1])
        ranks = normalised(prior + corrections, batch.allowed)
        fitness = fitness + 0.5 * prior[..., :2].clamp(min=-12) - is_met * is_met.new_tensor([1, 0]) - 1

        goal = self.words(read[:, GOAL_AT - 1 : GOAL_AT + batch.goal_length.max()])
        ends = zip(self.asks(choices).split(SPAN_WIDTH, 2), goal.split(SPAN_WIDTH, 2), strict=True)
        spans = torch.stack([asks @ words.transpose(1, 2) for asks, words in ends], 2)
        is_past_goal = torch.arange(spans.shape[3], device=read.device)[None, :] > batch.goal_length[:, None]
        spans = (spans * SPAN_WIDTH**-0.5).masked_fill(is_past_goal[:, None, None, :], NEVER)
        return Reading(ranks, fitness, spans.log_softmax(3))


def summed_loss(reading: Reading, batch: Batch) -> Tensor:
    right, allowed = batch.right[..., :2].float(), batch.allowed[..., :2].float()
    unfit = functional.binary_cross_entropy_with_logits(reading.fitness, right, allowed, reduction="sum")
    misread = functional.nll_loss(reading.spans.flatten(0, 2), batch.spans.flatten(), reduction="sum")
    return (
        0.8 * missed(reading.ranks, batch.right) + 0.2 * missed(reading.ranks, batch.best) + 0.3 * unfit + 0.5 * misread
    )
