"""Circles: their members, dealing them into tables, and their standings."""
