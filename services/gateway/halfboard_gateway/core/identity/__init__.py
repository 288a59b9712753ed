"""Players, accounts, tokens and linked boards."""
