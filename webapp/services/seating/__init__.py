"""Before a game starts: opening a table, its seats, invitations and the lobby."""
