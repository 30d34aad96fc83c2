"""`python -m app.cli` is `tablee`."""

from app.cli import cli

cli(prog_name="tablee")
