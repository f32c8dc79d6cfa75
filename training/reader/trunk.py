"""The base with low-rank changes: what all of the reader's jobs share."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .base import BUCKETS, EPSILON, FIRST_POSITION, HEADS, LAYERS, LINEARS, MAX_TOKENS, NORMS, WIDTH, bucket, word_vectors
from .encoder import NEVER, PRECISION, Weights

RANK, DROPOUT = 24, 0.1


class LowRankLinear(torch.autograd.Function):
    """Multiplies by a weight that already holds `up @ down`, and never forms the gradient of the whole weight."""

    @staticmethod
    def forward(context: Any, tokens: Tensor, merged: Tensor, bias: Tensor, up: Tensor, down: Tensor) -> Tensor:
        context.save_for_backward(tokens, merged, up.to(PRECISION), down.to(PRECISION))
        return functional.linear(tokens, merged, bias.to(PRECISION))

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor | None, ...]:
        tokens, merged, up, down = context.saved_tensors
        return slope @ merged, None, slope.sum(0), slope.T @ (tokens @ down.T), (slope @ up).T @ tokens


class Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        outputs, inputs = weight.shape
        self.frozen, self.merged = weight, weight.to(PRECISION)
        self.bias = nn.Parameter(bias.clone())
        self.down = nn.Parameter(torch.randn(RANK, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def merge(self) -> None:
        self.merged = torch.addmm(self.frozen, self.up.detach(), self.down.detach()).to(PRECISION)

    def forward(self, tokens: Tensor) -> Tensor:
        return LowRankLinear.apply(tokens, self.merged, self.bias, self.up, self.down)


class Norm(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(weight.clone()), nn.Parameter(bias.clone())

    def forward(self, tokens: Tensor) -> Tensor:
        return functional.layer_norm(tokens, [WIDTH], self.weight.to(PRECISION), self.bias.to(PRECISION), EPSILON)


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
    if query.is_cuda:
        return functional.scaled_dot_product_attention(query, key, value, bias)
    # On a processor this is several times faster, in PyTorch and in the product.
    return (query * (WIDTH // HEADS) ** -0.5 @ key.transpose(2, 3) + bias).softmax(3) @ value


class Layer(nn.Module):
    def __init__(self, base: Weights, number: int) -> None:
        super().__init__()
        for kind, parts in ((Linear, LINEARS), (Norm, NORMS)):
            for name, source in parts.items():
                weight, bias = (base[f"encoder.layer.{number}.{source}.{key}"] for key in ("weight", "bias"))
                self.add_module(name, kind(weight, bias))

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        """`tokens` holds the sequences end to end, and `bias` is added to their attention scores."""
        query, key, value = (
            part(tokens).view(bias.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        context = attend(query, key, value, bias).transpose(1, 2).reshape(-1, WIDTH)
        tokens = self.attended(tokens + functional.dropout(self.mix(context), DROPOUT, self.training))
        change = self.contract(functional.gelu(self.expand(tokens)))
        return self.finished(tokens + functional.dropout(change, DROPOUT, self.training))


class Trunk(nn.Module):
    """Its `state_dict` holds only what is learned. Call `merge` whenever that has changed."""

    def __init__(self, base: Weights) -> None:
        super().__init__()
        self.words = word_vectors(base)
        self.positions = base["embeddings.position_embeddings.weight"][FIRST_POSITION:]
        self.embedded = Norm(base["embeddings.LayerNorm.weight"], base["embeddings.LayerNorm.bias"])
        self.layers = nn.ModuleList(Layer(base, number) for number in range(LAYERS))
        biases = base["encoder.relative_attention_bias.weight"]
        assert biases.shape == (BUCKETS, HEADS)
        self.register_buffer("biases", biases[[bucket(offset) for offset in range(-MAX_TOKENS, MAX_TOKENS)]].T)

    def merge(self) -> None:
        for module in self.modules():
            if isinstance(module, Linear):
                module.merge()

    def vectors_of(self, ids: Tensor) -> Tensor:
        return self.words[ids] + self.positions[: ids.shape[1]]

    def forward(self, vectors: Tensor, is_token: Tensor | None) -> Tensor:
        """With no `is_token`, it is one sequence with no padding."""
        places = torch.arange(vectors.shape[1], device=vectors.device)
        bias = self.biases.to(PRECISION)[:, places[None, :] - places[:, None] + MAX_TOKENS][None]
        if is_token is not None:
            bias = (bias + torch.where(is_token, 0, NEVER).to(PRECISION)[:, None, None, :]).contiguous()
        tokens = self.embedded(vectors.to(PRECISION).flatten(0, 1))
        for layer in self.layers:
            tokens = layer(tokens, bias)
        return tokens.view_as(vectors).float()
