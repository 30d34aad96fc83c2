"""A room as a value, and the commands that change it. No asyncio and no I/O."""
