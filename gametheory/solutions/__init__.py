"""Solution concepts: ways to share a game's worth among its players."""
