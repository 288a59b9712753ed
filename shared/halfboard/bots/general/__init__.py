"""General, the strongest bot for blind chess and Fog of War."""
