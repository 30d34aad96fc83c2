"""Every feature's tables, by name."""

import app.features  # noqa: F401
from app.people.tables import owned
from app.platform.db.tables import lasting, metadata

__all__ = ["lasting", "metadata", "owned"]
globals().update(metadata.tables)
