"""What each viewer may know of a game."""
