import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.migrate import migrate
from app.platform.db import engines
from app.platform.settings import SetupError
from tests.support import schema


@pytest.fixture
def engine(new_database):
    migrated = engines.connect(new_database())
    migrate(migrated)
    yield migrated
    migrated.dispose()


def test_the_migrations_give_the_tables_that_the_code_uses(engine):
    migrate(engine)
    with engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []


def test_a_database_from_a_newer_release_is_refused(engine):
    with engine.begin() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer release"):
        migrate(engine)


def test_commits_are_durable(engine):
    settings = {
        "sqlite": {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2},
        "postgresql": {"SHOW synchronous_commit": "on", "SHOW fsync": "on"},
    }[engine.dialect.name]
    with engine.connect() as db:
        assert {query: db.exec_driver_sql(query).scalar() for query in settings} == settings


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_urls_are_taken_as_hosts_hand_them_out(scheme):
    url = engines.parse(f" {scheme}://me:p%40ss@127.0.0.1/tablee?sslmode=require\n")
    assert (url.drivername, url.password) == ("postgresql+psycopg", "p@ss")
    assert url.query["sslmode"] == "require"
