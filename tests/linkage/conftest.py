import pytest

from primeter.analysis.signatures.item import Signer
from primeter.runtime.cache import ModelCache
from primeter.runtime.settings import Settings


@pytest.fixture(scope="session")
def signer():
    return Signer(ModelCache(Settings()))
