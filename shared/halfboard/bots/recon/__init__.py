"""The bots that keep a belief: Recon, and its careless twin Scout."""
