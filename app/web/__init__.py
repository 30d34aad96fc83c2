"""Routes, pages, the socket, and their limits."""
