"""Trains the networks of `expert` by self-play, in compiled simulators. It is not shipped."""
