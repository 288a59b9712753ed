"""As much of the site's API as the pages use, and the machine's own."""
