import pytest

from models.faces.opencv_files import with_opencv
from primeter.analysis.face.analyser import FaceAnalyser
from primeter.runtime.cache import ModelCache
from primeter.runtime.settings import Settings


@pytest.fixture(scope="session")
def alone(tmp_path_factory):
    """With no hub model."""
    folder = tmp_path_factory.mktemp("no-models")
    return FaceAnalyser(ModelCache(Settings(home=folder, models=folder)))


@pytest.fixture(scope="session")
def default():
    return FaceAnalyser(with_opencv())
