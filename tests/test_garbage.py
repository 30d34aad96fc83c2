import asyncio
import gc
import weakref

import pytest
from websockets.server import ServerProtocol

from app.platform import gc_tuning
from app.platform.http.head_limits import BoundedHttp
from app.platform.http.transport import SocketProtocol
from app.rooms.live.room import LiveRoom
from tests.support.scenes import play
from tests.support.servers import wait_until


class Knot:
    def __init__(self):
        self.me = self


def test_young_cycles_go_at_once_and_old_ones_in_the_end(monkeypatch):
    monkeypatch.setattr(gc_tuning, "WHOLE_EVERY", 3)
    kept = [Knot()]
    gc.collect()
    old, young = weakref.ref(kept.pop()), weakref.ref(Knot())
    alive = []

    async def sleep(_):
        alive.append((young() is not None, old() is not None))
        if len(alive) == 4:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        asyncio.run(gc_tuning.collect(lambda: 0, sleep))
    assert not alive[1][0]
    assert alive[1][1]
    assert alive[3] == (False, False)


def test_a_busy_server_puts_off_its_whole_collection_but_not_for_ever(monkeypatch):
    monkeypatch.setattr(gc_tuning, "WHOLE_EVERY", 2)
    monkeypatch.setattr(gc_tuning, "WHOLE_AT_LATEST", 6)
    generations = []
    monkeypatch.setattr(gc, "collect", generations.append)

    async def sleep(_):
        if len(generations) == 7:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        asyncio.run(gc_tuning.collect(lambda: gc_tuning.QUIET, sleep))
    assert generations == [1, 1, 1, 1, 1, 2, 1]


def test_closed_sockets_and_idle_rooms_are_freed_with_no_collection(own_site):
    site, kinds = own_site(), (SocketProtocol, ServerProtocol, BoundedHttp, LiveRoom)
    gc.collect()
    earlier = [each for each in gc.get_objects() if type(each) in kinds]
    gc.disable()
    try:
        players = site.playing()
        play(players, 4)
        assert players[0].attempt("start") == "not_allowed"
        new = [weakref.ref(o) for o in gc.get_objects() if type(o) in kinds and o not in earlier]
        assert {type(each()) for each in new} == set(kinds)
        site.__exit__()

        def freed():
            site.server.advance(600)
            return not any(each() for each in new)

        wait_until(freed, "all to be freed")
    finally:
        gc.enable()
