"""The routes, the socket and the pages of rooms."""
