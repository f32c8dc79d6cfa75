"""The pretrained encoder that the reader is a change of."""

import math

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

from .encoder import DEVICE, Weights

REPOSITORY = "sentence-transformers/all-mpnet-base-v2"
WIDTH, HEADS, LAYERS, EPSILON = 768, 12, 12, 1e-5
FIRST_POSITION, MAX_TOKENS = 2, 512
BUCKETS, FARTHEST = 32, 128
# Our name for each part of a layer, and the downloaded model's.
LINEARS = {
    "query": "attention.attn.q",
    "key": "attention.attn.k",
    "value": "attention.attn.v",
    "mix": "attention.attn.o",
    "expand": "intermediate.dense",
    "contract": "output.dense",
}
NORMS = {"attended": "attention.LayerNorm", "finished": "output.LayerNorm"}


def load_base() -> Weights:
    return load_file(hf_hub_download(REPOSITORY, "model.safetensors"), DEVICE)  # type: ignore[no-any-return]


def word_vectors(base: Weights) -> Tensor:
    """By MiniLM's token ids. The vocabulary is the same, after four tokens of which two start and end a text."""
    table = base["embeddings.word_embeddings.weight"]
    rows = torch.arange(4, len(table) - 1)
    rows[101], rows[102] = 0, 2
    return table[rows]


def bucket(offset: int) -> int:
    """Which of the learned biases a token has for attending to one that stands `offset` later."""
    exact, distance = BUCKETS // 4, abs(offset)
    if distance >= exact:
        far = math.log(distance / exact) / math.log(FARTHEST / exact)
        distance = min(exact + int(far * exact), 2 * exact - 1)
    return distance + 2 * exact * (offset > 0)
