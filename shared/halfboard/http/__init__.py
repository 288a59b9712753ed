"""What the gateway and a board's own server have in common."""
