"""Looking into a server's database, and damaging it."""

from sqlalchemy import select, update

from app.platform.db import engines
from tests.support import schema

DAMAGED = '{"v":'


def everything_stored(site):
    engine = engines.connect(site.server.settings.database_url)
    with engine.connect() as db:
        stored = str([db.execute(select(table)).all() for table in schema.lasting()])
    engine.dispose()
    return stored


def rewrite(site, table, room, body, **where):
    """Gives the body that was there."""
    engine = engines.connect(site.server.database_url)
    with engine.begin() as db:
        before = db.scalars(select(table.c.body).filter_by(room=room, **where)).all()
        db.execute(update(table).filter_by(room=room, **where).values(body=body))
    engine.dispose()
    return before[0]


def damage(site, table, room, **where):
    site.server.stop()
    rewrite(site, table, room, DAMAGED, **where)
    site.server.start()
