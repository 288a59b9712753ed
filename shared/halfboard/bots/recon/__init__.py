"""The bots that keep a belief: Recon, and its weaker version Scout."""
