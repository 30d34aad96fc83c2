"""Rooms in memory: their sockets, their bots, the scheduler and the other processes."""
