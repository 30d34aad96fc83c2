"""Bringing a database to this release's tables."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from app.features import FEATURES
from app.platform import resources
from app.platform.db.engines import reason
from app.platform.settings import SetupError

_LOCK = 0x7AB1EE


def configuration() -> Config:
    config = Config()
    location = str(resources.folder("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def _require_unicode(db: Connection) -> None:
    encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding != "UTF8":
        raise SetupError(
            f"This database's encoding is {encoding}, which can't hold every name. Make one with "
            "`createdb --encoding=UTF8 --template=template0 NAME`, and move to it with pg_dump."
        )


def migrate(engine: Engine) -> None:
    """All or nothing, and one process at a time. Raises `SetupError`."""
    config = configuration()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    try:
        with engine.begin() as db:
            if db.dialect.name == "postgresql":
                _require_unicode(db)
                db.exec_driver_sql("SET LOCAL statement_timeout = 0")
                db.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
            else:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            if not known.issuperset(MigrationContext.configure(db).get_current_heads()):
                raise SetupError(
                    "This database was written by a newer release of Tablée. "
                    "Upgrade Tablée, or restore a backup from before that release."
                )
            config.attributes["connection"] = db
            command.upgrade(config, "head")
            for backfill in filter(None, (feature.backfill for feature in FEATURES)):
                backfill(db)
    except DBAPIError as error:
        raise SetupError(
            f"Can't open the database: {reason(error)}\n"
            "Check TABLEE_DATABASE_URL, and that the database is running."
        ) from None
