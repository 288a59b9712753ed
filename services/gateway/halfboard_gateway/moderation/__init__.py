"""Reports from players, what moderators do about them, and the record of it."""
