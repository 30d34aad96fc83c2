"""What each viewer is shown of a room. No asyncio and no I/O."""
