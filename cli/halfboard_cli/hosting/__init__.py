"""Running the services."""
