"""The tables of notices."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from app.people.tables import profile_column
from app.platform.db.tables import about, metadata

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("browser", Text, ForeignKey("browsers.key", ondelete="CASCADE"), nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Index("subscriptions_by_browser", "browser"),
    info=about("endpoints, which go with their browser"),
)


mailings = Table(
    "mailings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("expires", BigInteger, nullable=False),
    info=about("hashes of addresses, which shield their owners from unwanted mail"),
)


outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),
    profile_column(),
    Column("room", Text, ForeignKey("rooms.id", ondelete="CASCADE")),
    Column("endpoint", Text),
    Column("body", Text, nullable=False),
    Column("first_due", BigInteger, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("outbox_by_due", "due"),
    Index("outbox_by_room", "room"),
    Index("outbox_by_profile", "profile"),
)
