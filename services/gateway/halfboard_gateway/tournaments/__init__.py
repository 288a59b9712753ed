"""The tournament service's routes, and the rooms of tournaments."""
