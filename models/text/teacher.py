"""RoBERTa, fine-tuned on the same labels: too slow to ship, but a better reader of English to learn from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from models.text.network import Network, pretrained
from primeter.analysis.text.vocabulary import Vocabulary
from primeter.analysis.text.words import Shape

_REPOSITORY = "FacebookAI/roberta-base"
_DEPTH, _FROZEN = 12, 4


class TeacherVocabulary(Vocabulary):
    """Splits the same words as the product does, so that the two models' labels line up."""

    def __init__(self, table: NDArray[np.float32]) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(_REPOSITORY).backend_tokenizer
        self._first, self._space, self._last = self._tokenizer.encode(" ").ids
        self._table = table

    def vectors(self, ids: Sequence[int] | NDArray[np.int64]) -> NDArray[np.float32]:
        return self._table.take(ids, axis=0)

    def _spell(self, form: str, shape: Shape) -> list[int]:
        lead = {Shape.CLITIC: "'", Shape.SYMBOL: "", Shape.BREAK: ""}.get(shape, " ")
        ids: list[int] = self._tokenizer.encode(lead + form, add_special_tokens=False).ids
        return ids


def untrained() -> tuple[Network, Vocabulary]:
    state = AutoModel.from_pretrained(_REPOSITORY, add_pooling_layer=False).state_dict()
    network = pretrained(state, _DEPTH)
    for frozen in (network.shapes, network.norm, network.layers[:_FROZEN]):
        frozen.requires_grad_(False)
    return network, TeacherVocabulary(state["embeddings.word_embeddings.weight"].numpy())
