"""After a game ends: history, review, debriefs, records, uploads and practice."""
