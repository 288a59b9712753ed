"""What every feature of the gateway builds on: identity, limits, rooms and sockets."""
