"""Looking into a server's database, and damaging it."""

from sqlalchemy import select, update

from app.storage import engines, schema


def everything_stored(site):
    engine = engines.connect(site.server.settings.database_url)
    with engine.connect() as db:
        stored = str([db.execute(select(table)).all() for table in schema.lasting()])
    engine.dispose()
    return stored


def damage(site, table, room, **where):
    site.server.stop()
    engine = engines.connect(site.server.database_url)
    with engine.begin() as db:
        assert db.execute(update(table).filter_by(room=room, **where).values(body='{"v":')).rowcount
    engine.dispose()
    site.server.start()
