"""`halfboard hosts`: running an installation on three machines, from the operator's computer."""
