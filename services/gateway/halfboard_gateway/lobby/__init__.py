"""Finding an opponent, and seating players in games."""
