"""How bots play Groove: by weighted features, and by a network for `expert`."""
