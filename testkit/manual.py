"""The code that the docs tell a reader to save."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def example(name, page="bots.md"):
    """Return the code that the page says to save under this name."""
    text = (DOCS / page).read_text()
    return re.search(rf"`{name}`.*?```python\n(.*?)```", text, re.DOTALL)[1]
