"""MiniLM-L6 with the embedded decider's tuned top layers, in plain PyTorch."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

BASE = "sentence-transformers/all-MiniLM-L6-v2"
TOP_LAYERS = Path(__file__).parents[2] / "crates/usher-decider/weights/top_layers.onnx"
WIDTH, HEADS, LAYERS, FIRST_TUNED_LAYER, POLARITY_WIDTH = 384, 12, 6, 3, 16
MAX_GOAL, MAX_TEXT, MAX_CACHED = 96, 46, 200_000
NEVER = -1e4
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
HAS_BFLOAT = DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported()
PRECISION = torch.bfloat16 if HAS_BFLOAT and "READER_EXACT" not in os.environ else torch.float32
# Our name for each part of a layer, and the downloaded model's.
PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "attended": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "finished": "output.LayerNorm",
}
NORMS = ("attended", "finished")

Weights = dict[str, Tensor]
Vector = Any  # a NumPy array


def load_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def load_weights(top_layers: Path) -> Weights:
    """Named as `layers.4.query.weight`. The tuned layers are stored in eight bits, and are widened here."""
    base = load_file(hf_hub_download(BASE, "model.safetensors"))
    weights = {
        "words": base["embeddings.word_embeddings.weight"] + base["embeddings.token_type_embeddings.weight"][0],
        "positions": base["embeddings.position_embeddings.weight"],
    }
    for kind in ("weight", "bias"):
        weights[f"embedded.{kind}"] = base[f"embeddings.LayerNorm.{kind}"]
        for layer in range(LAYERS):
            for part, source in PARTS.items():
                weights[f"layers.{layer}.{part}.{kind}"] = base[f"encoder.layer.{layer}.{source}.{kind}"]
    stored = {
        array.name: torch.tensor(onnx.numpy_helper.to_array(array)) for array in onnx.load(top_layers).graph.initializer
    }
    for name, array in stored.items():
        if name.endswith("_Transposed_quantized"):
            name = name.removesuffix("_Transposed_quantized")
            array = (array.float() - stored[f"{name}_Transposed_zero_point"]) * stored[f"{name}_Transposed_scale"]
            array = array.T.contiguous()
        elif not name.endswith((".weight", ".bias")):
            continue
        if name.startswith("layers."):
            _, layer, rest = name.split(".", 2)
            name = f"layers.{int(layer) + FIRST_TUNED_LAYER}.{rest}"
        weights[name] = array
    return {name: weight.to(DEVICE) for name, weight in weights.items()}


def encode(vectors: Tensor, is_token: Tensor, apply: Callable[[str, Tensor], Tensor]) -> Tensor:
    """Runs the layers over a padded batch. `apply` runs the linear map or the norm that it is given the name of."""
    size, length = is_token.shape
    padding = torch.where(is_token, 0, NEVER).to(PRECISION)[:, None, None, :]
    tokens = apply("embedded", vectors.to(PRECISION).flatten(0, 1))
    for layer in (f"layers.{number}." for number in range(LAYERS)):
        query, key, value = (
            apply(layer + part, tokens).view(size, length, HEADS, -1).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        # On a processor, this is several times faster than scaled_dot_product_attention.
        context = (query * (WIDTH // HEADS) ** -0.5 @ key.transpose(2, 3) + padding).softmax(3) @ value
        tokens = apply(layer + "attended", tokens + apply(layer + "mix", context.transpose(1, 2).reshape(-1, WIDTH)))
        expanded = functional.gelu(apply(layer + "expand", tokens))
        tokens = apply(layer + "finished", tokens + apply(layer + "contract", expanded))
    return tokens.view(size, length, WIDTH)


def is_norm(name: str) -> bool:
    return name.endswith(("embedded", *NORMS))


@dataclass
class Gist:
    """What the sentence encoder makes of a request. All but `polarity` have unit length."""

    meaning: Vector
    menu: Vector  # the name of the menu that it would lie behind
    polarity: Vector
    phrases: Vector  # for each token, the meaning of it and its neighbours


class SentenceEncoder:
    """Embeds each text by itself, as the embedded decider does."""

    def __init__(self, weights: Weights, tokenizer: Tokenizer) -> None:
        self.exact, self.tokenizer = weights, tokenizer
        self.weights = {name: weight.to(PRECISION) for name, weight in weights.items()}
        # A label's meaning, and then its polarity.
        self.labels: dict[str, Vector] = {}

    def apply(self, name: str, tokens: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        if is_norm(name):
            return functional.layer_norm(tokens, [WIDTH], weight, bias, 1e-12)
        return functional.linear(tokens, weight, bias)

    def head(self, name: str, pooled: Tensor) -> Tensor:
        return functional.linear(pooled, self.exact[f"{name}.weight"], self.exact[f"{name}.bias"])

    @torch.no_grad()
    def read(self, texts: Iterable[str], most: int) -> Iterable[tuple[list[str], Tensor, Tensor]]:
        """Batches of texts with the same number of tokens: the texts, their tokens' states, and the means of those."""
        by_length: dict[int, list[tuple[str, list[int]]]] = {}
        for text in sorted(set(texts)):
            first, *words, last = self.tokenizer.encode(text).ids
            by_length.setdefault(min(len(words), most), []).append((text, [first, *words[:most], last]))
        for alike in by_length.values():
            for start in range(0, len(alike), 128):
                batch = alike[start : start + 128]
                ids = torch.tensor([ids for _, ids in batch], device=DEVICE)
                vectors = self.exact["words"][ids] + self.exact["positions"][: ids.shape[1]]
                states = encode(vectors, torch.ones_like(ids, dtype=torch.bool), self.apply).float()
                yield [text for text, _ in batch], states, states.mean(1)

    def learn_labels(self, texts: set[str]) -> None:
        if len(self.labels) > MAX_CACHED:
            self.labels.clear()
        for batch, _, pooled in self.read((text for text in texts if text not in self.labels), MAX_TEXT):
            joined = torch.cat([functional.normalize(pooled), self.head("polarity", pooled)[:, POLARITY_WIDTH:]], 1)
            self.labels.update(zip(batch, joined.cpu().numpy(), strict=True))
        self.labels[""] = np.zeros(WIDTH + POLARITY_WIDTH, np.float32)

    def gists(self, goals: Iterable[str]) -> dict[str, Gist]:
        found = {}
        for batch, states, pooled in self.read(goals, MAX_GOAL):
            columns = (
                functional.normalize(pooled),
                functional.normalize(pooled + self.head("menu", pooled)),
                self.head("polarity", pooled)[:, :POLARITY_WIDTH],
                functional.normalize(states[:, :-2] + 2 * states[:, 1:-1] + states[:, 2:], dim=2),
            )
            for goal, *parts in zip(batch, *(column.cpu().numpy() for column in columns), strict=True):
                found[goal] = Gist(*parts)
        return found
