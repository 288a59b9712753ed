"""The shapes that cross the wire to clients."""
