import pytest

from tests.product import Product


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One server for a file's tests."""
    product = Product(tmp_path_factory.mktemp("shared")).start()
    yield product
    product.stop()
