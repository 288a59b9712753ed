"""The part of the site's API that the screen uses, and the routes that control the machine."""
