import asyncio
import gc
import weakref

import pytest

from app import garbage


class Knot:
    def __init__(self):
        self.me = self


def test_young_cycles_go_at_once_and_old_ones_in_the_end(monkeypatch):
    monkeypatch.setattr(garbage, "WHOLE_EVERY", 3)
    kept = [Knot()]
    gc.collect()
    old, young = weakref.ref(kept.pop()), weakref.ref(Knot())
    alive = []

    async def sleep(_):
        alive.append((young() is not None, old() is not None))
        if len(alive) == 4:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        asyncio.run(garbage.collect(sleep))
    assert not alive[1][0]
    assert alive[1][1]
    assert alive[3] == (False, False)
