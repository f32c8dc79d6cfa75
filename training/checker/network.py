"""DeBERTa-v3-xsmall with changes of low rank, written so that a batch's padding costs nothing outside attention."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from listener.messages import KINDS

BASE = "cross-encoder/nli-deberta-v3-xsmall"
SHIPPED = Path(__file__).parents[2] / "crates/usher-checker/checker.onnx"
WIDTH, HEADS, LAYERS, RANK = 384, 6, 12, 32
# The layers below this one stay as they are.
FIRST_CHANGED_LAYER = 3
# Up to this length, each distance between two tokens has a vector of its own.
MAX_TOKENS = 128
ZERO_DISTANCE, NEVER = 256, -1e4
WORDS, DISTANCES = "deberta.embeddings.word_embeddings.weight", "deberta.encoder.rel_embeddings.weight"
CONTRADICTION, ENTAILMENT, NEUTRAL = range(3)
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# A processor without these instructions emulates them, many times more slowly.
HAS_BFLOAT = DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported()
PRECISION = torch.bfloat16 if HAS_BFLOAT and "CHECKER_EXACT" not in os.environ else torch.float32


@cache
def base_weights() -> dict[str, Tensor]:
    return dict(load_file(hf_hub_download(BASE, "model.safetensors"), DEVICE))


@cache
def tokenizer() -> Tokenizer:
    loaded = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    loaded.enable_truncation(MAX_TOKENS)
    return loaded


class Matrix(nn.Module):
    """One of the base's linear maps. What is learned is `up @ down`, which is added to it."""

    def __init__(self, source: str, is_changed: bool) -> None:
        super().__init__()
        self.source, self.is_changed = source, is_changed
        self.weight, self.bias = (base_weights()[f"{source}.{part}"].to(PRECISION) for part in ("weight", "bias"))
        if is_changed:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(RANK, inputs) * inputs**-0.5)
            self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, tokens: Tensor) -> Tensor:
        if self.is_changed and torch.onnx.is_in_onnx_export():
            # The runtime works this sum out once, as it loads the model.
            return functional.linear(tokens, self.weight + self.up @ self.down, self.bias)
        mapped = functional.linear(tokens, self.weight, self.bias)
        if not self.is_changed:
            return mapped
        return mapped.addmm_(tokens @ self.down.to(PRECISION).T, self.up.to(PRECISION).T)


def normed(tokens: Tensor, source: str) -> Tensor:
    weight, bias = (base_weights()[f"{source}.{part}"].to(PRECISION) for part in ("weight", "bias"))
    return functional.layer_norm(tokens.to(PRECISION), [WIDTH], weight, bias, 1e-7)


def by_token(by_distance: Tensor) -> Tensor:
    """Of `[heads, texts, n, 2n]`, the `[heads, texts, n, n]` whose entry `i, j` is the one at `i, n + j - i`."""
    length = by_distance.shape[-2]
    shifted = by_distance.reshape(-1, 2 * length * length)[:, length:]
    return shifted.reshape(HEADS, -1, length, 2 * length - 1)[..., :length]


class Layer(nn.Module):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.source = f"deberta.encoder.layer.{index}"
        parts = ["attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"]
        parts += ["attention.output.dense", "intermediate.dense", "output.dense"]
        self.query, self.key, self.value, self.mix, self.expand, self.contract = (
            Matrix(f"{self.source}.{part}", index >= FIRST_CHANGED_LAYER) for part in parts
        )
        self.distances = self.by_distance(base_weights()[DISTANCES])

    def by_distance(self, vectors: Tensor) -> list[Tensor]:
        """Keys and queries. Column `MAX_TOKENS + d` of each is for a token `d` places on. They do not change."""
        distances = normed(vectors, "deberta.encoder.LayerNorm")
        reach = torch.arange(-MAX_TOKENS, MAX_TOKENS)
        return [
            functional.linear(distances[ZERO_DISTANCE + way * reach], matrix.weight, matrix.bias)
            .view(-1, HEADS, WIDTH // HEADS)
            .permute(1, 2, 0)
            for matrix, way in ((self.key, -1), (self.query, 1))
        ]

    def forward(self, tokens: Tensor, places: Tensor | None, padding: Tensor) -> Tensor:
        """`tokens` holds the texts end to end. `places` says where each would lie if padded, unless they are."""
        size, length = padding.shape[0], padding.shape[-1]
        keys, queries = self.distances

        def heads(matrix: Matrix) -> Tensor:
            flat = matrix(tokens)
            padded = flat if places is None else flat.new_zeros(size * length, WIDTH).index_copy_(0, places, flat)
            return padded.view(size, length, HEADS, -1).permute(2, 0, 1, 3).contiguous()

        def with_distances(own: Tensor, distances: Tensor) -> Tensor:
            near = distances[..., MAX_TOKENS - length : MAX_TOKENS + length]
            return by_token((own.reshape(HEADS, size * length, -1) @ near).reshape(HEADS, size, length, -1))

        query, key = heads(self.query), heads(self.key)
        scores = query @ key.transpose(2, 3) + with_distances(query, keys)
        scores = scores + with_distances(key, queries).transpose(2, 3)
        context = torch.add(padding, scores, alpha=(3 * WIDTH // HEADS) ** -0.5).softmax(-1) @ heads(self.value)
        context = context.permute(1, 2, 0, 3).reshape(-1, WIDTH)
        context = context if places is None else context.index_select(0, places)
        tokens = normed(tokens + self.mix(context), f"{self.source}.attention.output.LayerNorm")
        return normed(tokens + self.contract(functional.gelu(self.expand(tokens))), f"{self.source}.output.LayerNorm")


class Checker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(index) for index in range(LAYERS))
        self.pool = Matrix("pooler.dense", is_changed=True)
        self.verdict, self.kind, self.mark = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, len(KINDS)), nn.Linear(WIDTH, 1)
        classes = base_weights()["classifier.weight"]
        self.verdict.weight.data[0] = 0.5 * (classes[ENTAILMENT] - classes[[CONTRADICTION, NEUTRAL]].mean(0))

    def forward(self, texts: list[list[int]]) -> "Logits":
        lengths = torch.tensor([len(ids) for ids in texts], device=DEVICE)
        is_token = torch.arange(int(lengths.max()), device=DEVICE) < lengths[:, None]
        places, padding = is_token.flatten().nonzero()[:, 0], torch.where(is_token, 0, NEVER)[:, None].to(PRECISION)
        tokens = normed(base_weights()[WORDS][[id for ids in texts for id in ids]], "deberta.embeddings.LayerNorm")
        for layer in self.layers:
            tokens = layer(tokens, places, padding)
        means = torch.stack([own.mean(0) for own in tokens.float().split(lengths.tolist())])
        return self.logits(tokens[lengths.cumsum(0) - lengths], means, tokens)

    def logits(self, firsts: Tensor, means: Tensor, tokens: Tensor) -> "Logits":
        verdicts = self.verdict(functional.gelu(self.pool(firsts)).float())
        return Logits(verdicts[:, 0], self.kind(means), self.mark(tokens.float())[:, 0])


class Logits(NamedTuple):
    verdicts: Tensor  # for each pair of texts, that the second is what the first asks for
    kinds: Tensor  # for each message
    marks: Tensor  # for each token of all the messages, that it is among the words that matter


def load(weights: Path) -> Checker:
    """From what training has saved, or from the shipped model."""
    model: Checker = Checker().to(DEVICE)
    if weights.suffix != ".onnx":
        model.load_state_dict(load_file(weights))
        return model
    stored = onnx.load(weights, load_external_data=False).graph.initializer
    by_name = {tensor.name.removeprefix("checker.").removesuffix(".half"): tensor for tensor in stored}
    model.load_state_dict(
        {name: torch.tensor(onnx.numpy_helper.to_array(by_name[name])) for name in model.state_dict()}
    )
    return model
