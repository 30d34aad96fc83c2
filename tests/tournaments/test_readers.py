"""What reading a tournament costs."""

from app.tournaments import views
from app.tournaments.ledger import Ledger
from tests.tournaments.test_tournaments import Evening


def test_a_tournament_that_nobody_follows_is_worked_out_once_for_each_change(site, monkeypatch):
    evening, calls = Evening(site), []
    tables = evening.start()

    def counted(owner, name):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.append(name) or work(*given))

    def read():
        paths = ("", "/standings.csv", "/standings.csv?lang=fr", "/boards", "/rounds/1")
        return [site.get(evening.path + path).raise_for_status().text for path in paths]

    site.server.deliver()
    before = read()
    counted(Ledger, "get")
    counted(views, "standings")
    assert (read(), calls) == (before, [])
    assert before[1] != before[2]
    evening.green_wins(tables)
    site.server.deliver()
    assert all(now != then for now, then in zip(read(), before, strict=True))
