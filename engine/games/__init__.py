"""One package of rules for each game."""
