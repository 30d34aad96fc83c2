"""People who watch a room, say something, and then erase themselves."""

from collections.abc import Sequence
from contextlib import closing

from sqlalchemy import select

from app.platform.db import engines
from bench.soak.errand import Errand
from tests.support import schema
from tests.support.clients import Browser, Client, Site

_REST = 2.0


class Erasures(Errand):
    def __init__(self, sites: Sequence[Site], seed: int, room: str) -> None:
        super().__init__(sites, seed)
        self._room, self._visits = room, 0
        self._leaving: Browser | None = None
        self._erased: list[str] = []

    def step(self, site: Site) -> None:
        if self._leaving:
            self._leaving.site = site
            # 401 means that an earlier request got through, and its answer was lost.
            assert self._leaving.request("DELETE", "/api/me").status_code in (204, 401)
            self._erased.append(self._leaving.name)
            self._leaving = None
            self.stopping.wait(_REST)
            return
        self._visits += 1
        visitor = Browser(site, f"Visitor {self._visits:06}")
        visitor.post(f"/api/rooms/{self._room}/watch", name=visitor.name).raise_for_status()
        self._leaving = visitor
        with closing(Client(site.url, self._room, headers=visitor.headers)) as client:
            client.do("chat", text=f"{visitor.name} was here")

    def finished(self) -> int:
        return len(self._erased)

    def audit(self, database_url: str) -> str:
        """No table holds the name or the words of anyone who was told that they are erased."""
        self.stop()
        staying = "Visitor who stays"
        self.sites[0].post(f"/api/rooms/{self._room}/watch", name=staying).raise_for_status()
        engine = engines.connect(database_url)
        with engine.connect() as db:
            rows = [db.execute(select(table)).all() for table in schema.metadata.sorted_tables]
        engine.dispose()
        stored = "\n".join(
            text for each in rows for row in each if "Visitor" in (text := str(tuple(row)))
        )
        assert staying in stored, "the search finds nobody"
        assert not [name for name in self._erased if name in stored], "not erased"
        return f"{len(self._erased)} people are erased"
