"""The saved state and the history of games, in SQLite."""
