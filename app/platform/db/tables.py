"""What all tables share. A change to any table needs a new migration.

A table with a `profile` column hangs from a human: see `app.people.holding`. Any other says in its
`info` what it holds about people, and what takes that away.
"""

from sqlalchemy import Column, Index, MetaData, Table, Text, text

metadata = MetaData()


def about(people: str, **info: object) -> dict[str, object]:
    return {"people": people, **info}


def sparse(name: str, where: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    info=about("nothing"),
)


def lasting() -> list[Table]:
    """The tables that matter beyond the life of a process, each after those that it refers to."""
    return [table for table in metadata.sorted_tables if "fleeting" not in table.info]
