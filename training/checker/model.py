"""The sentence encoder's tuned top layers, run over a request and a command together."""

import torch
from torch import Tensor, nn

from checker.lessons import ANSWERS, WIDTH
from harm.runtime import encoder
from reader.encoder import FIRST_TUNED_LAYER, LAYERS, NEVER, TOP_LAYERS, load_weights

# How many kinds of tag a token has, the most values of one, and how many measures of likeness.
TAGS, TAG_VALUES, MEASURES = 7, 10, 3
# The columns of a token's part and role, and the roles of the words that give the value in question.
PART, ROLE, GIVING = 0, 2, (1, 2)
# The tags start from nothing, and must grow as large as the states that they are added to.
TAG_SCALE = 4.0


class Checker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(encoder.Layer(index) for index in range(FIRST_TUNED_LAYER, LAYERS))
        tuned = load_weights(TOP_LAYERS)
        for index, layer in enumerate(self.layers, FIRST_TUNED_LAYER):
            layer.load_state_dict({name: tuned[f"layers.{index}.{name}"] for name in layer.state_dict()})
        self.tags, self.likeness = nn.Embedding(TAGS * TAG_VALUES, WIDTH), nn.Linear(MEASURES, WIDTH, bias=False)
        nn.init.normal_(self.tags.weight, std=0.015)
        nn.init.normal_(self.likeness.weight, std=0.02)
        self.head = nn.Sequential(nn.Linear(4 * WIDTH, 192), nn.GELU(), nn.Linear(192, len(ANSWERS)))

    def logits(self, tokens: Tensor, tags: Tensor, likeness: Tensor, mask: Tensor | None) -> Tensor:
        """The inputs hold the sheets end to end. `mask` says where they would lie if padded; None means one sheet."""
        known = self.tags(tags + TAG_VALUES * torch.arange(TAGS, dtype=tags.dtype)).sum(1) + self.likeness(likeness)
        tokens = tokens + TAG_SCALE * known
        for layer in self.layers:
            tokens = layer(tokens, mask)

        def padded(rows: Tensor) -> Tensor:
            return rows[None] if mask is None else rows.new_zeros(*mask.shape, rows.shape[1]).index_put((mask,), rows)

        is_said = tags[:, PART] == 0
        gives = (tags[:, ROLE] == GIVING[0]) | (tags[:, ROLE] == GIVING[1])
        states, groups = padded(tokens), padded(torch.stack([is_said, ~is_said, gives], 1).float())
        means = groups.transpose(1, 2) @ states / groups.sum(1).clamp(min=1)[:, :, None]
        # One word, such as "don't", can decide.
        peaks = (states + (1 - groups[:, :, :1]) * NEVER).amax(1)
        logits: Tensor = self.head(torch.cat([means.flatten(1), peaks], 1))
        return logits

    def forward(self, tokens: Tensor, tags: Tensor, likeness: Tensor) -> Tensor:
        return self.logits(tokens, tags, likeness, None).softmax(1)
