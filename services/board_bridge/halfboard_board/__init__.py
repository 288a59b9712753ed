"""The board bridge: playing and reviewing on a self-moving board."""
