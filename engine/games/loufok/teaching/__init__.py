"""What explains Loufok to a player: the guide, hints' reasons, the coach and the lessons."""
