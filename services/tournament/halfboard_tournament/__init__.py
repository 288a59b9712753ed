"""The tournament service: entries, pairings and standings, each tournament a log of its own."""
