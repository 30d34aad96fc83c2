"""Values that all processes share."""

import hmac
import secrets

from sqlalchemy import Connection, select

from app.platform.db.database import add
from app.platform.db.tables import facts


def fact(db: Connection, name: str, default: str) -> str:
    """The first to ask for it stores it."""
    add(db, facts, {"name": name, "value": default})
    return str(db.scalar(select(facts.c.value).where(facts.c.name == name)))


def disguised(db: Connection, address: str) -> str:
    """The same for one address, without being it. It is short, so that many addresses share it."""
    salt = fact(db, "address_salt", secrets.token_hex(16))
    return hmac.new(salt.encode(), address.encode(), "sha256").hexdigest()[:4]
