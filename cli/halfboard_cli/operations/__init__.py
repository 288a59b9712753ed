"""The commands that migrate, back up, restore and rebuild an installation's data."""
