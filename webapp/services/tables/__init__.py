"""Finding and locking a table, its public facts, and its chat and notes."""
