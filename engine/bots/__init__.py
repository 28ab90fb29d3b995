"""Computer players. Each is handed what its seat knows, never a state."""
