"""Chat in games and tournaments."""
