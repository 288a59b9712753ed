"""A game's WebSocket: commands in, and each viewer's frames out."""
