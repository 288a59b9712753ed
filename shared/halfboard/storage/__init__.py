"""SQL connections and migrations. The tables belong to the services."""
