"""Mining puzzles from self-play."""
