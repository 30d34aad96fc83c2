import pytest

from tests.support.model import Model


@pytest.fixture
def model():
    return Model()
