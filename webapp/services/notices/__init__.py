"""Notices: what to tell whom, when, and through which channel."""
