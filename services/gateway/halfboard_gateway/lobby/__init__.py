"""Finding an opponent, and sitting down."""
