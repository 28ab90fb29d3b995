"""A running game: moves, turns, clocks, orders, stand-ins, bots, and what a player sees."""
