import gc

import pytest


@pytest.fixture(scope="module", autouse=True)
def spare_the_collector():
    """Going through the engine's tables and the shared games takes it half a second each time."""
    gc.freeze()
