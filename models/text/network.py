"""The lower layers of the sentence encoder, with a head for each thing that we ask of a word."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from primeter.analysis.text.heads import CATEGORIES, ENTITIES, FACETS, IMPLIED, SUBJECTS
from primeter.analysis.text.words import Shape
from primeter.domain.emotion import Emotion

ATTENTION_HEADS, POSITIONS, EPSILON = 12, 512, 1e-5
HEAD_SIZES = [len(labels) for labels in (CATEGORIES, SUBJECTS, IMPLIED, FACETS, ENTITIES)]
_DROPOUT = 0.1


class Layer(nn.Module):
    """A BERT layer. Its attention is spelt out because the fused kernel trains 40% slower on a CPU."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.qkv = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, EPSILON)
        self.up = nn.Linear(width, 4 * width)
        self.down = nn.Linear(4 * width, width)
        self.down_norm = nn.LayerNorm(width, EPSILON)

    def forward(self, hidden: Tensor, padding: Tensor) -> Tensor:
        query, key, value = self.qkv(hidden).float().unflatten(-1, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast(hidden.device.type, enabled=False):
            attended = (query @ key.mT * query.shape[-1] ** -0.5 + padding).softmax(-1) @ value
        hidden = self.mix_norm(hidden + self.mix(attended.transpose(1, 2).flatten(2)))
        inner = self.down(functional.gelu(self.up(hidden)))
        output: Tensor = self.down_norm(hidden + functional.dropout(inner, _DROPOUT, self.training))
        return output


class Network(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.positions = nn.Parameter(torch.zeros(POSITIONS, width))
        self.shapes = nn.Parameter(torch.zeros(len(Shape), width))
        self.norm = nn.LayerNorm(width, EPSILON)
        self.layers = nn.ModuleList(Layer(width) for _ in range(depth))
        self.word_heads = nn.Linear(width, sum(HEAD_SIZES))
        self.emotion_head = nn.Linear(width, len(Emotion))

    def forward(self, vectors: Tensor, shapes: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the word heads, side by side, and of the emotions."""
        hidden = self.norm(vectors + self.positions[: vectors.shape[1]] + self.shapes[shapes])
        hidden = functional.dropout(hidden, _DROPOUT, self.training)
        padding = torch.where(mask, 0.0, -1e4)[:, None, None]
        for layer in self.layers:
            hidden = layer(hidden, padding)
        pooled = (hidden * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return self.word_heads(hidden).float(), self.emotion_head(pooled).float()


def pretrained(bert: Mapping[str, Tensor], depth: int) -> Network:
    """Takes the lowest layers of a BERT or RoBERTa state; RoBERTa leaves its first two positions unused."""
    positions = bert["embeddings.position_embeddings.weight"][-POSITIONS:]
    state = {"positions": positions + bert["embeddings.token_type_embeddings.weight"][0]}
    sources = {
        "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
        "mix": ("attention.output.dense",),
        "mix_norm": ("attention.output.LayerNorm",),
        "up": ("intermediate.dense",),
        "down": ("output.dense",),
        "down_norm": ("output.LayerNorm",),
    }
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for index in range(depth):
            for ours, theirs in sources.items():
                parts = [bert[f"encoder.layer.{index}.{name}.{kind}"] for name in theirs]
                state[f"layers.{index}.{ours}.{kind}"] = torch.cat(parts)
    network = Network(positions.shape[1], depth)
    network.load_state_dict(state, strict=False)
    return network
