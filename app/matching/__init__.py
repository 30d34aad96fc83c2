"""Play now: a seat with whoever is waiting."""
