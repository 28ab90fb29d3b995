"""Accounts: their names, passwords and sign-ins, and the links that mail carries."""
