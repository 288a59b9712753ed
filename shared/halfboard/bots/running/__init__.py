"""Running bots in other processes, so that none can stall an event loop or another game."""
