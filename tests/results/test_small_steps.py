"""No step of a merge or of the tidying does more work in a large database than in a small one."""

from sqlalchemy import insert, select

from app.people.service import People
from app.platform.db import engines
from tests.profiles.test_profiles import game_between
from tests.support import schema
from tests.support.clients import Browser

DAY = 86_400


def copy_games(site, room, times):
    engine = engines.connect(site.server.database_url)
    with engine.begin() as db:
        rows = db.execute(select(schema.results).filter_by(room=room)).mappings().all()
        copies = [{**row, "room": f"{room}{n}", "ended": n} for n in range(times) for row in rows]
        db.execute(insert(schema.results), copies)
    engine.dispose()


def test_the_writer_works_as_little_at_a_time_with_3000_games_as_with_200(own_site):
    site, costs = own_site(keep_profile_days=30, keep_days=10), []
    here, steps = site.server.site, [0]
    database = here[People].store.database

    def count(*_):
        steps[-1] += 1

    def counted(write):
        def run(change):
            def within(db):
                driver = db.connection.driver_connection
                driver.set_progress_handler(count, 100)
                try:
                    return change(db)
                finally:
                    driver.set_progress_handler(None, 0)
                    steps.append(0)

            return write(within)

        return run

    database.write = counted(database.write)
    for size in (200, 3000):
        phone, laptop = Browser(site), Browser(site)
        for browser in (phone, laptop):
            copy_games(site, game_between(browser, Browser(site, "Li"))[0].room, size)
        site.close_sockets()
        steps[:] = [0]
        phone.share_with(laptop)
        assert (
            sum(tally["ahead"] for tally in phone.get("/api/me/record")["opponents"])
            == 2 * size + 2
        )
        for _ in range(3):
            site.server.advance(20 * DAY)
        assert phone.games == []
        costs.append(max(steps))
    assert 0 < costs[1] <= 1.5 * costs[0]
