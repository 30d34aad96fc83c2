"""The tables of people."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Table, Text

from app.platform.db.tables import about, metadata, sparse


def profile_column(primary_key: bool = False) -> Column[str]:
    profile = ForeignKey("profiles.id", ondelete="CASCADE")
    return Column("profile", Text, profile, primary_key=primary_key, nullable=False)


profiles = Table(
    "profiles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Column("merged_into", Text),
    Index("profiles_by_visit", "seen"),
    sparse("profiles_merged", "merged_into IS NOT NULL", "merged_into"),
    info=about("the identity itself, which `People` deletes last", counted=True),
)


# A seat of `profile` was taken from the devices of `former`.
partings = Table(
    "partings",
    metadata,
    profile_column(primary_key=True),
    Column("former", Text, ForeignKey("profiles.id", ondelete="CASCADE"), primary_key=True),
    Index("partings_by_former", "former"),
)


browsers = Table(
    "browsers",
    metadata,
    Column("key", Text, primary_key=True),
    profile_column(),
    Column("label", Text, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Index("browsers_by_profile", "profile"),
)


links = Table(
    "links",
    metadata,
    Column("key", Text, primary_key=True),
    profile_column(),
    Column("mailbox", Text),
    Column("expires", BigInteger, nullable=False),
    Column("used_by", Text),
    Index("links_by_profile", "profile"),
)


mailboxes = Table(
    "mailboxes",
    metadata,
    profile_column(primary_key=True),
    Column("address", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("stop", Text, nullable=False),
    Column("turns", Boolean, nullable=False),
    Index("mailboxes_by_address", "address", unique=True),
    Index("mailboxes_by_stop", "stop"),
)


blocks = Table(
    "blocks",
    metadata,
    Column("key", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False),
    info=about("addresses and hashes of credentials, which erasing must not lift"),
)


def owned() -> list[Table]:
    """The tables whose rows hang from a profile."""
    return [table for table in metadata.sorted_tables if "profile" in table.c]
