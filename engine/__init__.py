"""The rules of the games: pure, with no clock, no I/O and no chance of their own.

Internal. The stable interfaces are listed in docs/reference.md.
"""
