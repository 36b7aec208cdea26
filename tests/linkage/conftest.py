import pytest

from primeter.analysis.signatures.item import Signer
from primeter.analysis.text.analyser import TextAnalyser
from primeter.runtime.cache import ModelCache
from primeter.runtime.settings import Settings


@pytest.fixture(scope="session")
def signer():
    return Signer(TextAnalyser(ModelCache(Settings())))
