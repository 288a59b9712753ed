"""What several services keep in NATS, and how a feature declares what it stores."""
