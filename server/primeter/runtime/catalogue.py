"""The models that set-up prepares, in the order in which they are needed."""

import hashlib
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HubFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    purpose: str
    converter: str
    """`module:function`, which only the worker imports. It gets the folder of hub files and the folder to fill."""
    revision: int
    """Raised whenever the converter's output changes."""
    repository: str = ""
    files: tuple[HubFile, ...] = ()
    optional: bool = False
    """Whether a weaker model in the package stands in for it, so that set-up succeeds without it."""

    @property
    def key(self) -> str:
        """Changes with anything that changes the converted files."""
        parts = [self.converter, str(self.revision), *(file.sha256 for file in self.files)]
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:12]


TEXT = Model(
    name="text",
    purpose="Reads what a post says about you",
    converter="primeter.analysis.text.vocabulary:convert",
    revision=1,
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    files=(
        HubFile("sentencepiece.bpe.model", 5069051, "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"),
        HubFile("model.safetensors", 470641600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    ),
)

PLACES = Model(
    name="places",
    purpose="Knows the world's towns and their sizes",
    converter="primeter.analysis.text.values:convert_places",
    revision=1,
)

MODELS = (TEXT, PLACES)
