"""Real games over loopback WebSockets, on Tablée, a bare relay and boardgame.io."""
