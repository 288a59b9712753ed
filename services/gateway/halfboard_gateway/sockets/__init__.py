"""The WebSockets: a game's, with commands in and frames out, and a player's own."""
