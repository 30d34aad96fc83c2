"""What a game implements besides `engine.game`, and the parts that it is built from."""
