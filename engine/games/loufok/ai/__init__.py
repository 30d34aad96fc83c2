"""How bots play Loufok: by weighted features, and by a network for `expert`."""
