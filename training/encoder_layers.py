"""MiniLM's layers, written so that a batch's padding costs nothing outside attention."""

from functools import cache

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

BASE = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, MAX_TOKENS = 384, 12, 48
# The layers below this one are the downloaded model's, and stay as they are.
FIRST_TRAINED_LAYER = 3
# A processor without these instructions emulates them, many times more slowly.
HAS_BFLOAT = torch.cpu._is_avx512_bf16_supported()


@cache
def base_weights() -> dict[str, Tensor]:
    return load_file(hf_hub_download(BASE, "model.safetensors"))


class Layer(nn.Module):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.expand, self.contract = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.attended, self.finished = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        sources = {
            "query": "attention.self.query", "key": "attention.self.key", "value": "attention.self.value",
            "mix": "attention.output.dense", "attended": "attention.output.LayerNorm",
            "expand": "intermediate.dense", "contract": "output.dense", "finished": "output.LayerNorm",
        }
        self.load_state_dict({
            f"{name}.{part}": base_weights()[f"encoder.layer.{index}.{source}.{part}"]
            for name, source in sources.items() for part in ("weight", "bias")
        })

    def forward(self, tokens: Tensor, mask: Tensor | None) -> Tensor:
        """`tokens` holds the texts end to end. `mask` says where they would lie if padded; None means one text."""

        def heads(projection: nn.Linear) -> Tensor:
            flat = projection(tokens)
            padded = flat[None] if mask is None else flat.new_zeros(*mask.shape, WIDTH).index_put((mask,), flat)
            return padded.reshape(padded.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)

        scores = heads(self.query) @ heads(self.key).transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None, None, :], -1e9)
        context = (scores.softmax(-1) @ heads(self.value)).transpose(1, 2)
        context = context.reshape(-1, WIDTH) if mask is None else context[mask].flatten(1)
        tokens = self.attended(tokens + functional.dropout(self.mix(context), 0.1, self.training))
        return self.finished(tokens + functional.dropout(self.contract(functional.gelu(self.expand(tokens))), 0.1, self.training))


def pack(texts: list[Tensor]) -> tuple[Tensor, Tensor]:
    lengths = torch.tensor([len(text) for text in texts])
    return torch.cat(texts), torch.arange(int(lengths.max()))[None] < lengths[:, None]


def mean_pool(tokens: Tensor, mask: Tensor) -> Tensor:
    return tokens.new_zeros(*mask.shape, WIDTH).index_put((mask,), tokens).sum(1) / mask.sum(1, keepdim=True)


@torch.no_grad()
def frozen_states(texts: list[str]) -> dict[str, Tensor]:
    """What the frozen layers make of each text."""
    weights = base_weights()
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    layers = [Layer(index).eval() for index in range(FIRST_TRAINED_LAYER)]
    texts = sorted(set(texts), key=lambda text: (len(text), text))
    states: dict[str, Tensor] = {}
    for start in range(0, len(texts), 256):
        batch = texts[start:start + 256]
        ids, mask = pack([torch.tensor(encoding.ids) for encoding in tokenizer.encode_batch(batch)])
        tokens = weights["embeddings.word_embeddings.weight"][ids] + weights["embeddings.token_type_embeddings.weight"][0]
        tokens = tokens + weights["embeddings.position_embeddings.weight"][mask.nonzero()[:, 1]]
        tokens = functional.layer_norm(tokens, [WIDTH], weights["embeddings.LayerNorm.weight"], weights["embeddings.LayerNorm.bias"], 1e-12)
        for layer in layers:
            tokens = layer(tokens, mask)
        states.update(zip(batch, tokens.half().split(mask.sum(1).tolist())))
    return states
